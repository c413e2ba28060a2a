package table

import (
	"time"

	"slapjack/game"
	"slapjack/game/table/journal"
)

// owed is what a game has done that its table has yet to queue for saving.
type owed struct {
	progress, whole, now bool
	results              []game.Record
}

// Save has the whole table written with the next save. A move needs none: it goes into the journal.
func (g *Game) Save() { g.owed.whole = true }

// SaveNow is Save at once. Whoever looks at the table meanwhile waits for it, briefly.
func (g *Game) SaveNow() { g.owed.whole, g.owed.now = true, true }

// mark is a point in a table's life: a game, and a length of its log.
type mark struct {
	gameID string
	logged int
}

func (r *record) mark() mark { return mark{r.GameID, len(r.Tape.Log)} }

// saving is what a table has queued, and how far that has come.
type saving struct {
	queued, whole, remove bool
	results               []game.Record
	// unsaved counts the results, and underway the whole parcels, that the writer has not finished with.
	unsaved, underway int
	// journaled is how many bytes of the log have been packed.
	journaled int
	// stored is where the last whole parcel that reached the database stood.
	stored mark
	// setAside is the id of the last game whose result the database would not take.
	setAside string

	// attempt closes when the first try at the latest SaveNow ends. That was at asked, and awaited
	// lasts until it is packed.
	attempt chan struct{}
	asked   time.Time
	awaited bool
}

func (t *Table) queueSave() {
	owes, s := t.game.owed, &t.saving
	if !owes.progress && !owes.whole {
		return
	}
	t.game.owed = owed{}
	s.whole = s.whole || owes.whole
	s.results = append(s.results, owes.results...)
	s.unsaved += len(owes.results)
	if !s.queued {
		s.queued = true
		t.lobby.writer.Enqueue(journaled{t})
	}
	if !owes.now {
		return
	}
	s.asked, s.awaited = time.Now(), true
	if s.attempt == nil {
		s.attempt = make(chan struct{})
	}
	t.lobby.writer.Hurry(journaled{t}, owes.results)
}

func (t *Table) storage() Storage {
	switch {
	case t.saving.unsaved > 0:
		return ResultUnsaved
	case t.saving.setAside == t.game.GameID:
		return SetAside
	case t.sleeper != nil && t.saving.stored != t.game.mark():
		return ChangeUnsaved
	default:
		return Stored
	}
}

// readSaved is read, once any SaveNow has been tried or has taken too long.
func (t *Table) readSaved(f func(*Game) error) error {
	for {
		var attempt <-chan struct{}
		var patience time.Duration
		err := t.read(func(g *Game) error {
			if t.saving.attempt != nil {
				attempt, patience = t.saving.attempt, journal.Patience-time.Since(t.saving.asked)
			}
			if patience > 0 {
				return nil
			}
			return f(g)
		})
		if patience <= 0 {
			return err
		}
		select {
		case <-attempt:
		case <-time.After(patience):
		}
	}
}

// AwaitSave returns once any result, or other SaveNow, has been tried or has taken too long.
func (t *Table) AwaitSave() { _ = t.readSaved(func(*Game) error { return nil }) } // a closed table shows nothing

// Keep stores a new table before anyone is sent to it. If it cannot, it closes the table.
func (t *Table) Keep() error {
	t.Tell((*Game).SaveNow)
	err := t.readSaved(func(*Game) error {
		if t.saving.stored == (mark{}) {
			return ErrNotStored
		}
		return nil
	})
	if err != nil {
		t.Shut()
	}
	return err
}

// journaled is a table as the journal's writer sees it.
type journaled struct{ *Table }

func (t journaled) Rewrite() {
	t.locked(func(g *Game) {
		g.Save()
		t.queueSave()
	})
}

func (t journaled) Pack() (p journal.Parcel, queued bool) {
	t.locked(func(g *Game) {
		s := &t.saving
		queued = s.queued
		if !queued {
			return
		}
		p = journal.Parcel{Table: t, Results: s.results, Whole: s.whole || t.sleeper != nil, Awaited: s.awaited}
		p.Progress = journal.Progress{Code: string(g.Code), GameID: g.GameID, Version: g.Version, Clock: g.Tape.Clock, Batches: g.takeUnsaved()}
		if p.Whole {
			t.packWhole(&p)
		} else {
			p.Progress.Offset, p.Progress.Moves = s.journaled, string(g.Tape.Log[s.journaled:])
		}
		s.queued, s.whole, s.awaited = false, false, false
		s.journaled, s.results = len(g.Tape.Log), nil
	})
	return p, queued
}

func (t journaled) packWhole(p *journal.Parcel) {
	g := &t.game
	t.saving.underway++
	p.Progress.Offset = len(g.Tape.Log)
	if !t.saving.remove {
		p.State = g.encode(g.Format)
	}
	if t.sleeper != nil {
		p.Slow, p.Uptime = new(t.sleeper.Summary(g)), g.Now.Sub(g.Epoch)
	}
}

func (t journaled) Delivered(p journal.Parcel, receipt journal.Receipt) {
	t.locked(func(g *Game) {
		defer t.attempted(p)
		s, before := &t.saving, t.storage()
		if !receipt.SetAside[p.Progress.Code] {
			s.stored = mark{p.Progress.GameID, p.Progress.Offset}
		}
		s.unsaved -= len(p.Results)
		earned := receipt.Honours[g.GameID]
		if receipt.SetAside[g.GameID] {
			s.setAside = g.GameID
		} else if earned != nil && !t.closed {
			g.Honours = earned
			g.Save()
			t.queueSave()
		}
		// Those who waited for a change have not seen the table without it.
		waitedFor := before == ChangeUnsaved && p.Awaited && time.Since(s.asked) < journal.Patience
		if t.storage() != before && !waitedFor {
			g.Changed()
			t.publish(Sender{})
		}
	})
}

// Returned queues the parcel's contents again. A sleeper's moves are taken back instead, since its
// players are about to close the page for days, and a restart would lose them.
func (t journaled) Returned(p journal.Parcel) {
	t.locked(func(g *Game) {
		defer t.attempted(p)
		s := &t.saving
		s.results = append(p.Results, s.results...)
		if t.sleeper != nil && !t.closed && g.Result == nil && g.GameID == s.stored.gameID && len(g.Tape.Log) > s.stored.logged {
			g.takeBack(s.stored.logged)
			t.publish(Sender{})
		}
		g.Save()
		t.queueSave()
	})
}

// attempted lets readers see what they waited for, unless something newer is waiting for its own first try.
func (t journaled) attempted(p journal.Parcel) {
	s := &t.saving
	if p.Whole {
		s.underway--
	}
	if p.Awaited && !s.awaited && s.attempt != nil {
		close(s.attempt)
		s.attempt = nil
	}
}
