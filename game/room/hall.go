package room

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"slapjack/game"
	"slapjack/game/table"
)

// MostRooms is how many rooms a server holds at once, and MostHosted how many one browser may host.
const (
	MostRooms  = 1000
	MostHosted = 5
)

// Config is what a Hall needs.
type Config struct {
	Lobby *table.Lobby
	Games []*game.Rules
	Store Store
	Log   *slog.Logger
	// Unlimited lifts MostHosted.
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

	// mu is never held while taking a room's lock.
	mu    sync.Mutex
	rooms map[table.Code]*Room
}

// Open restores the rooms that were open when the server last stopped, and runs them until ctx
// ends. One that cannot be read stays in the store for the next start.
func Open(ctx context.Context, c Config) *Hall {
	h := &Hall{lobby: c.Lobby, games: c.Games, store: c.Store, log: c.Log, unlimited: c.Unlimited, serving: ctx, rooms: map[table.Code]*Room{}}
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
		for _, g := range r.Games {
			known[g.table] = true
		}
	}
	// A table that was stored ahead of its room is one that nobody was sent to.
	for _, t := range h.lobby.All() {
		if !known[t] && t.Report().Home != "" {
			t.Withdraw()
		}
	}
	for _, r := range h.All() {
		h.running.Go(r.run)
	}
	return h
}

// Wait returns once the rooms have stopped, after the end of Open's ctx.
func (h *Hall) Wait() { h.running.Wait() }

func (h *Hall) newRoom() *Room {
	// A version that starts from the time is above any from before a restart.
	return &Room{hall: h, ticked: h.lobby.Now(), version: time.Now().UnixMicro()}
}

func (h *Hall) rules(id game.ID) *game.Rules {
	if i := slices.IndexFunc(h.games, func(rules *game.Rules) bool { return rules.ID == id }); i >= 0 {
		return h.games[i]
	}
	return nil
}

// Make opens a room. A host without a name is its shared screen, and takes no seat.
func (h *Hall) Make(host Person, name Name) (*Room, error) {
	hosted := h.where(func(r *Room) bool { m := r.at(host.Browser); return m != nil && m.Host && !m.Left && !r.Ended })
	if len(hosted) >= MostHosted && !h.unlimited {
		return nil, ErrTooManyOwned
	}
	r := h.newRoom()
	r.EveningID, r.Key = rand.Text(), rand.Text()
	m := r.admit(host)
	m.Name, m.Host, m.Screen = name, true, name.Text == ""
	if err := h.add(r); err != nil {
		return nil, err
	}
	r.save()
	h.running.Go(r.run)
	return r, nil
}

func (h *Hall) add(r *Room) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.rooms) >= MostRooms {
		return ErrTooManyRooms
	}
	for taken := true; taken; {
		r.record.Code = table.NewCode()
		_, taken = h.lobby.Find(r.Code())
		taken = taken || h.rooms[r.Code()] != nil
	}
	h.rooms[r.Code()] = r
	return nil
}

func (h *Hall) forget(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, r.Code())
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

func (h *Hall) where(test func(*Room) bool) []*Room {
	return slices.DeleteFunc(h.All(), func(r *Room) (fails bool) {
		r.locked(func() { fails = r.closed || !test(r) })
		return fails
	})
}

// Of lists the rooms that a browser is in, and whose evening is not over.
func (h *Hall) Of(browser table.Browser) []*Room {
	return h.where(func(r *Room) bool { m := r.at(browser); return m != nil && !m.Left && !r.Ended })
}

// SentFrom finds the room that sent a browser to a table.
func (h *Hall) SentFrom(browser table.Browser, to table.Code) (table.Code, bool) {
	for _, r := range h.where(func(r *Room) bool { m := r.at(browser); return m != nil && slices.Contains(m.Tables, to) }) {
		return r.Code(), true
	}
	return "", false
}

// Players lists everyone who is in a room.
func (h *Hall) Players() (ids []game.PlayerID) {
	for _, r := range h.All() {
		r.locked(func() {
			for _, m := range r.Members {
				ids = append(ids, m.Player.ID)
			}
		})
	}
	return ids
}

func (h *Hall) roomsOf(id game.PlayerID) []*Room {
	return h.where(func(r *Room) bool { return r.ofPlayer(id) != nil })
}

// Seated tells whether a player is in any room.
func (h *Hall) Seated(id game.PlayerID) bool { return len(h.roomsOf(id)) > 0 }

// Refresh tells a player's rooms who they now are, and which browsers may act for them.
func (h *Hall) Refresh(p table.Player, devices []table.Browser) {
	for _, r := range h.roomsOf(p.ID) {
		r.refresh(p.ID, p, append([]table.Browser{}, devices...))
	}
}

// Inherit gives an account the places of a guest whose games it has taken along.
func (h *Hall) Inherit(guest game.PlayerID, account table.Player) {
	for _, r := range h.roomsOf(guest) {
		r.refresh(guest, account, nil)
	}
}

// Follow gives an account that has signed in at a browser the places of the guest who was there.
func (h *Hall) Follow(browser table.Browser, account table.Player) {
	for _, r := range h.Of(browser) {
		var guest table.Player
		r.locked(func() {
			if m := r.at(browser); m != nil {
				guest = m.Player
			}
		})
		if !guest.Account {
			r.refresh(guest.ID, account, nil)
		}
	}
}

// Rename is the site's host changing what a player is called in all their rooms, where the name is free.
func (h *Hall) Rename(id game.PlayerID, to Name) {
	for _, r := range h.roomsOf(id) {
		r.tell(func() {
			if m := r.ofPlayer(id); m != nil && m.listed() && r.rename(m, to) == nil {
				r.touch()
			}
		})
	}
}

// Expel takes a player out of all their rooms.
func (h *Hall) Expel(id game.PlayerID) {
	for _, r := range h.roomsOf(id) {
		r.tell(func() {
			if m := r.ofPlayer(id); m != nil {
				r.unseat(m)
				r.passOn(m)
				r.drop(m)
			}
		})
	}
}
