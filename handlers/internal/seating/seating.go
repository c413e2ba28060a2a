// Package seating keeps the live tables and rooms in step with the players in the database: who sits
// down, and from which browsers each may move.
package seating

import (
	"context"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"slapjack/game"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/store"
)

// Seating tells a lobby about players. What it cannot read, the tables go on without, until it can.
type Seating struct {
	store *store.Store
	lobby *table.Lobby
	rooms *room.Hall
	log   *slog.Logger

	// readings numbers each reading of players, so that an older one cannot overtake a newer one.
	readings atomic.Int64
	// known is a change up to which the tables have been told of all.
	known    atomic.Int64
	starting starting
}

// Start brings the restored tables up to date, and follows changes by any process until ctx ends.
func Start(ctx context.Context, db *store.Store, lobby *table.Lobby, rooms *room.Hall, log *slog.Logger) *Seating {
	s := &Seating{store: db, lobby: lobby, rooms: rooms, log: log, starting: starting{games: map[game.PlayerID]int{}}}
	latest, _ := db.LatestChange(ctx) // from 0, Sync only has more to read
	s.known.Store(int64(latest))
	lobby.OnWake(func(players []game.PlayerID) { s.Refresh(ctx, players...) })
	s.Refresh(ctx, append(lobby.Players(), rooms.Players()...)...)
	go func() {
		tick := time.NewTicker(store.NoticedWithin / 3)
		defer tick.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-tick.C:
				if lobby.Stats().Tables > 0 || len(rooms.All()) > 0 {
					_ = s.sync(ctx) // the next tick tries again
				}
			}
		}
	}()
	return s
}

func (s *Seating) warn(err error) {
	if err != nil {
		s.log.Warn("the tables could not be told about a player", "error", err)
	}
}

// Sync passes on every change to players so far.
func (s *Seating) Sync(ctx context.Context) { s.warn(s.sync(context.WithoutCancel(ctx))) }

func (s *Seating) sync(ctx context.Context) error {
	known := s.known.Load()
	changed, latest, err := s.store.ChangedSince(ctx, store.Change(known))
	if err == nil {
		err = s.refresh(ctx, changed)
	}
	if err == nil {
		s.known.CompareAndSwap(known, int64(latest)) // if another got there first, a few changes are read twice
	}
	return err
}

// Refresh tells the tables where some players sit who they are now, and which browsers may play as them.
func (s *Seating) Refresh(ctx context.Context, players ...game.PlayerID) {
	s.warn(s.refresh(context.WithoutCancel(ctx), slices.Clone(players)))
}

func (s *Seating) refresh(ctx context.Context, players []game.PlayerID) error {
	players = slices.DeleteFunc(players, func(id game.PlayerID) bool { return !s.Seated(id) })
	if len(players) == 0 {
		return nil
	}
	serial := s.readings.Add(1)
	found, err := s.store.Whereabouts(ctx, players)
	for _, p := range found {
		news := table.News{
			Player: PlayerOf(p.Player), SignedIn: browsers(p.SignedIn), Pickers: browsers(p.Pickers),
			Suspended: p.Suspended, Private: p.Private, Serial: serial,
		}
		s.lobby.Refresh(news)
		s.rooms.Refresh(news)
	}
	return err
}

func browsers(ids []string) (list []table.Browser) {
	for _, id := range ids {
		list = append(list, table.Browser(id))
	}
	return list
}

// PlayerOf is a player as tables and rooms know them, but for their wins.
func PlayerOf(p store.Player) table.Player {
	return table.Player{ID: p.ID, Name: p.Name, Badge: p.Badge, Account: p.Account, Deleted: p.Deleted}
}
