package room

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
)

// Store is where rooms are saved.
type Store interface {
	// SaveRoom stores a room, or with no state removes it, together with any standings.
	SaveRoom(ctx context.Context, code string, state []byte, evening *game.Evening) error
	LoadRooms(context.Context) ([][]byte, error)
	// Scores returns those of a finished game, or none if no such game is stored.
	Scores(ctx context.Context, gameID string) ([]game.Score, error)
}

// clockSavedEvery bounds the time that a crash gives back to an arena.
const clockSavedEvery = 5 * time.Second

// save stores the room if it has changed, and only then tells its watchers.
func (r *Room) save() {
	r.saving.Lock()
	defer r.saving.Unlock()
	var due bool
	var state []byte
	var evening *game.Evening
	var tables []*match
	r.locked(func() {
		if due = r.unsaved || r.Arena != nil && !r.Arena.Over && r.Clock-r.savedAt >= clockSavedEvery; !due {
			r.publish()
			return
		}
		r.unsaved, r.savedAt = false, r.Clock
		if tables = slices.DeleteFunc(slices.Clone(r.Games), func(g *match) bool { return g.table == nil }); !r.closed {
			state, _ = json.Marshal(&r.record) // it holds nothing that JSON cannot
		}
		if !r.playing() {
			evening = r.evening()
		}
	})
	if !due {
		return
	}
	err := r.hall.store.SaveRoom(context.Background(), string(r.Code()), state, evening)
	if wasFailing := r.failing.Swap(err != nil); err != nil && !wasFailing {
		r.hall.log.Error("a room cannot be saved; its new games wait, and saving is tried again", "error", err)
	}
	r.locked(func() {
		r.unsaved = r.unsaved || err != nil
		for _, g := range tables {
			if err == nil && !g.known {
				g.known, r.changed = true, true
			}
		}
		r.publish()
	})
}

// restore brings back a saved room. A game whose table is gone has either a stored result, or has
// yet to be played.
func (h *Hall) restore(ctx context.Context, state []byte) (*Room, error) {
	r := h.newRoom()
	if err := json.Unmarshal(state, &r.record); err != nil {
		return nil, err
	}
	if r.record.Code == "" || slices.Contains(r.Members, nil) || slices.Contains(r.Games, nil) || r.Rounds > 0 && h.rules(r.Bill.Game) == nil {
		return nil, errors.New("its code, members and games do not fit together")
	}
	for _, m := range r.Members {
		m.seen = r.Clock
	}
	for _, g := range slices.Clone(r.Games) {
		if g.table, g.known = h.lobby.Find(g.Table); g.known {
			g.report = g.table.Report()
			continue
		}
		scores, err := h.store.Scores(ctx, g.GameID)
		if err != nil {
			return nil, err
		}
		if scores != nil {
			r.settle(g, table.Report{Result: &game.Result{Scores: scores}})
		}
	}
	return r, nil
}
