package room

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/match"
)

const (
	// MostRooms is how many rooms a server holds at once.
	MostRooms = 1000
	// MostHosted is how many one browser may have opened or be hosting.
	MostHosted = 5
	// tablesAMinute is three times what a full room needs for the shortest games.
	tablesAMinute = 200
)

// Config is what a Hall needs.
type Config struct {
	Lobby *table.Lobby
	Games []*game.Rules
	Store Store
	Log   *slog.Logger
	// Unlimited lifts MostHosted, and the pace at which a room makes tables.
	Unlimited bool
}

// Hall holds every open room.
type Hall struct {
	lobby     *table.Lobby
	games     []*game.Rules
	store     Store
	log       *slog.Logger
	unlimited bool
	serving   context.Context //nolint:containedctx // rooms outlive their requests, and stop with this
	running   sync.WaitGroup
	saver     *saver

	mu    sync.Mutex
	rooms map[table.Code]*Room
	// byHost finds the rooms that count towards a browser's MostHosted.
	byBrowser, byHost table.Index[table.Browser, *Room]
	byPlayer          table.Index[game.PlayerID, *Room]
	byGroup           table.Index[game.GroupID, *Room]
}

// Open restores the rooms that were open when the server last stopped, and runs them until ctx
// ends. One that cannot be read stays in the store for the next start.
func Open(ctx context.Context, c Config) *Hall {
	h := &Hall{
		lobby: c.Lobby, games: c.Games, store: c.Store, log: c.Log, unlimited: c.Unlimited, serving: ctx, saver: &saver{log: c.Log},
		rooms: map[table.Code]*Room{}, byPlayer: table.Index[game.PlayerID, *Room]{}, byGroup: table.Index[game.GroupID, *Room]{},
		byBrowser: table.Index[table.Browser, *Room]{}, byHost: table.Index[table.Browser, *Room]{},
	}
	h.saver.ctx, h.saver.giveUp = context.WithCancel(context.WithoutCancel(ctx))
	saved, err := c.Store.LoadRooms(ctx)
	if err != nil {
		h.log.Error("the saved rooms cannot be read", "error", err)
	}
	known := map[*table.Table]bool{}
	for _, state := range saved {
		r, err := h.restore(ctx, state)
		if err != nil {
			h.log.Error("a saved room cannot be read, and is left as it is", "error", err)
			continue
		}
		h.rooms[r.Code()] = r
		h.reindex(r, r.occupants())
		for _, g := range r.Games {
			known[g.table] = true
		}
	}
	// A table that was stored ahead of its room is one that nobody was sent to.
	for _, t := range h.lobby.All() {
		if !known[t] && t.Terms().Room != "" {
			match.Withdraw(t)
		}
	}
	for _, r := range h.All() {
		h.running.Go(r.run)
	}
	return h
}

// Wait returns once the rooms have stopped and been saved, after the end of Open's ctx.
func (h *Hall) Wait() {
	h.running.Wait()
	h.saver.finish()
}

func (h *Hall) newRoom() *Room {
	pace := rate.NewLimiter(rate.Every(time.Minute/tablesAMinute), tablesAMinute)
	if h.unlimited {
		pace.SetLimit(rate.Inf)
	}
	// A version that starts from the time is above any from before a restart.
	return &Room{hall: h, ticked: h.lobby.Now(), version: time.Now().UnixMicro(), pace: pace}
}

func (h *Hall) rules(id game.ID) *game.Rules {
	i := slices.IndexFunc(h.games, func(rules *game.Rules) bool { return rules.ID == id })
	if i >= 0 {
		return h.games[i]
	}
	return nil
}

// Opening is what a room is opened with.
type Opening struct {
	Host Person
	// Name is the host's. Without one, their device is the shared screen, and takes no seat.
	Name     Name
	Language string
	// Group is the family or class that the room is for, if any.
	Group game.GroupID
	Class bool
}

// Make opens a room.
func (h *Hall) Make(o Opening) (*Room, error) {
	r := h.newRoom()
	r.record = record{Opener: o.Host.Browser, Group: o.Group, Class: o.Class, EveningID: rand.Text(), Key: rand.Text(), Language: o.Language}
	m := r.admit(o.Host)
	m.Name, m.Host = o.Name, true
	m.Screen = o.Name.Text == ""
	for {
		r.record.Code = table.NewCode()
		if _, taken := h.lobby.Find(r.Code()); taken {
			continue
		}
		added, err := h.add(r)
		if err != nil {
			return nil, err
		}
		if added {
			break
		}
	}
	r.locked(r.settle)
	h.running.Go(r.run)
	r.AwaitSave()
	return r, nil
}

// add reports false if another room has the code.
func (h *Hall) add(r *Room) (bool, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case len(h.byGroup[r.Group()]) > 0:
		return false, ErrGroupHasRoom
	case len(h.rooms) >= MostRooms:
		return false, ErrTooManyRooms
	case len(h.byHost[r.Opener]) >= MostHosted && !h.unlimited:
		return false, ErrTooManyOwned
	case h.rooms[r.Code()] != nil:
		return false, nil
	}
	h.rooms[r.Code()] = r
	h.move(r, r.occupants())
	return true, nil
}

func (h *Hall) forget(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, r.Code())
	h.move(r, occupants{})
}

// Find returns the room with a code.
func (h *Hall) Find(code table.Code) (*Room, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, ok := h.rooms[code]
	return r, ok
}

// All lists every room.
func (h *Hall) All() []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.rooms))
}
