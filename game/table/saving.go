package table

import (
	"time"

	"slapjack/game"
)

// patienceForResult is how long a result is held back for a slow database.
const patienceForResult = 2 * time.Second

// saving is what a table has not stored yet. A move only adds to the next journal, one row for
// all tables; a table is written whole when anything else about it changes.
type saving struct {
	queued    bool
	whole     bool
	remove    bool
	underway  int // parcels that are being written
	journaled int // bytes of the log that are in a batch

	results []game.Record
	unsaved int // results queued or being written
	// setAside says that the database would not take this game's result.
	setAside bool
	// attempt closes when the first try at the latest saveNow ends. awaited lasts until that is packed.
	awaited  bool
	attempt  chan struct{}
	finished time.Time
}

func (s *saving) firstAttempt() (done <-chan struct{}, patience time.Duration) {
	if s.attempt == nil {
		return nil, 0
	}
	return s.attempt, patienceForResult - time.Since(s.finished)
}

func (t *Table) saveProgress() {
	if !t.saving.queued {
		t.saving.queued = true
		t.lobby.saver.enqueue(t)
	}
}

func (t *Table) saveWhole() {
	t.saving.whole = true
	t.saveProgress()
}

// saveNow has views wait for the save.
func (t *Table) saveNow() {
	s := &t.saving
	if s.finished, s.awaited = time.Now(), true; s.attempt == nil {
		s.attempt = make(chan struct{})
	}
	t.saveWhole()
	t.lobby.saver.wake()
}

func (t *Table) saveResult(r game.Record) {
	t.saving.results = append(t.saving.results, r)
	t.saving.unsaved++
	t.saveNow()
	t.lobby.saver.hurry(t, r)
}

// parcel is all that one table had to save at one moment.
type parcel struct {
	table   *Table
	results []game.Record
	// With whole, state is the table's row, or nil to remove it. Otherwise there is only progress.
	whole    bool
	state    []byte
	progress progress
	slow     *game.SlowTable
	awaited  bool
}

// pack takes what the table has to save, and reports false if that has been taken already.
func (t *Table) pack() (p parcel, queued bool) {
	t.locked(func() {
		s := &t.saving
		if queued = s.queued; !queued {
			return
		}
		p = parcel{table: t, results: s.results, whole: s.whole || t.ByDays(), slow: t.describeSlow(), awaited: s.awaited}
		if batches := t.takeUnsaved(); !p.whole {
			p.progress = progress{
				Code: t.record.Code, GameID: t.GameID, Version: t.Version, Clock: t.Tape.Clock,
				Offset: s.journaled, Moves: string(t.Tape.Log[s.journaled:]), Batches: batches,
			}
		} else if !s.remove {
			p.state = encode(&t.record)
		}
		s.queued, s.whole, s.awaited, s.journaled, s.results = false, false, false, len(t.Tape.Log), nil
		if p.slow != nil {
			s.underway++
		}
	})
	return p, queued
}

// delivered tells a table that its results are stored, but for any that were set aside.
func (p parcel) delivered(setAside map[string]bool, honours map[string][]game.Honours) {
	if t := p.table; len(p.results) > 0 || p.slow != nil {
		t.locked(func() {
			defer p.ended()
			if len(p.results) == 0 {
				return
			}
			t.saving.unsaved -= len(p.results)
			t.saving.setAside = t.saving.setAside || setAside[t.GameID]
			if earned := honours[t.GameID]; earned != nil && !t.saving.setAside && !t.closed {
				t.Honours = earned
				t.saveWhole()
			}
			t.changed = true
			t.publish()
		})
	}
}

// returned gives a table back what could not be stored.
func (p parcel) returned() {
	t := p.table
	t.locked(func() {
		p.ended()
		t.saving.results = append(p.results, t.saving.results...)
		t.saveWhole()
	})
}

// ended lets views show what was awaited, unless something newer is waiting for its own first try.
func (p parcel) ended() {
	s := &p.table.saving
	if p.slow != nil {
		s.underway--
	}
	if p.awaited && !s.awaited && s.attempt != nil {
		close(s.attempt)
		s.attempt = nil
	}
}
