package room

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table/journal"
	"slapjack/game/table/match"
)

// Store is where rooms are saved.
type Store interface {
	SaveRoom(context.Context, game.SavedRoom) error
	LoadRooms(context.Context) ([][]byte, error)
	// Scores returns those of a finished game, or none if no such game is stored.
	Scores(ctx context.Context, gameID string) ([]game.Score, error)
}

// clockSavedEvery bounds the time that a crash gives back to an arena.
const clockSavedEvery = 5 * time.Second

// saving is how far a room's changes have come on their way to the database.
type saving struct {
	// due says that there are changes, which are not queued yet.
	due bool
	// queued and writing each close when the save that they stand for has been tried. They are nil
	// while there is no such save.
	queued, writing chan struct{}
	// asked is when the latest save was queued, and at the room's Clock in the last one written.
	asked time.Time
	at    time.Duration
}

func (s *saving) idle() bool { return !s.due && s.queued == nil && s.writing == nil }

// patience is how much longer it is worth waiting for a save.
func (s *saving) patience() time.Duration {
	if s.idle() {
		return 0
	}
	return journal.Patience - time.Since(s.asked)
}

func (r *Room) queueSave() {
	s := &r.saving
	clockDue := r.Arena != nil && !r.Arena.Over && r.Clock-s.at >= clockSavedEvery
	if s.queued == nil && (s.due || clockDue) {
		s.queued, s.asked = make(chan struct{}), time.Now()
		r.hall.saver.enqueue(r)
	}
	s.due = false
}

// AwaitSave returns once the room's changes so far are stored, or the database has shown itself slow or failing.
func (r *Room) AwaitSave() {
	var tried chan struct{}
	var patience time.Duration
	r.locked(func() { tried, patience = cmp.Or(r.saving.queued, r.saving.writing), r.saving.patience() })
	if tried == nil || r.hall.saver.failing.Load() {
		return
	}
	select {
	case <-tried:
	case <-time.After(patience):
	}
}

// save stores a room that was queued, and then tells its watchers.
func (r *Room) save(ctx context.Context) error {
	var saved game.SavedRoom
	var laid []*pairing
	s := &r.saving
	r.locked(func() {
		s.writing, s.queued = s.queued, nil
		s.at = r.Clock
		laid = slices.DeleteFunc(slices.Clone(r.Games), func(g *pairing) bool { return g.table == nil })
		saved = r.saved()
	})
	err := r.hall.store.SaveRoom(ctx, saved)
	r.locked(func() {
		s.due = s.due || err != nil // the room's next tick queues it again
		for _, g := range laid {
			if err == nil && !g.known {
				g.known, r.changed = true, true
			}
		}
		r.publish()
		close(s.writing)
		s.writing = nil
	})
	return err
}

func (r *Room) saved() game.SavedRoom {
	saved := game.SavedRoom{Code: string(r.Code()), Group: r.Group(), LoansLast: r.Ended && !r.Class}
	if !r.closed {
		saved.State = journal.Encode(&r.record)
	}
	if !r.playing() {
		saved.Evening = r.evening()
	}
	for _, m := range r.all(func(m *member) bool { return m.Lent && m.home() != "" }) {
		saved.Loans = append(saved.Loans, game.Loan{Player: m.Player.ID, Browser: string(m.home())})
	}
	return saved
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
		g.table, g.known = h.lobby.Find(g.Table)
		if g.known {
			g.report = match.ReportOf(g.table)
			continue
		}
		scores, err := h.store.Scores(ctx, g.GameID)
		if err != nil {
			return nil, err
		}
		if scores != nil {
			r.count(g, match.Report{Result: &game.Result{Scores: scores}})
		}
	}
	return r, nil
}
