package table

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
)

// Store is where tables are saved.
type Store interface {
	// SaveBatch stores all of a batch or none of it, and no result twice.
	SaveBatch(context.Context, game.Batch) error
	// LoadTables returns the saved tables, and the journals in order.
	LoadTables(context.Context) (tables, journals [][]byte, err error)
}

const (
	saveEvery       = 500 * time.Millisecond
	checkpointEvery = time.Minute
	// patienceForResult is how long a result is held back for a slow database.
	patienceForResult = 2 * time.Second
)

// saving is what a table has not stored yet. A move only adds to the next batch's journal,
// one row for all tables; a table is written whole when anything else about it changes.
type saving struct {
	queued    bool
	whole     bool
	remove    bool
	journaled int // bytes of the log that are in a batch

	results []game.Record
	unsaved int // results queued or being written
	// attempt closes when the first try at storing the latest result ends.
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

func (t *Table) saveResult(r game.Record) {
	s := &t.saving
	s.results = append(s.results, r)
	s.unsaved++
	s.finished = time.Now()
	if s.attempt == nil {
		s.attempt = make(chan struct{})
	}
	t.saveWhole()
	t.lobby.saver.hurry()
}

// progress is a table's entry in a journal.
type progress struct {
	Code    Code          `json:"c"`
	GameID  string        `json:"g"`
	Version int64         `json:"v"`
	Clock   time.Duration `json:"t"`
	// Moves continues the log from byte Offset.
	Offset int    `json:"o"`
	Moves  string `json:"m"`
}

type saver struct {
	store    Store
	log      *slog.Logger
	urgent   chan struct{}
	quit     chan struct{}
	failures atomic.Int64
	failing  atomic.Bool

	mu    sync.Mutex
	queue []*Table

	// inJournal holds the tables that need the journal to be restored. Only flush uses it.
	inJournal map[*Table]struct{}
}

func newSaver(store Store, log *slog.Logger) *saver {
	return &saver{store: store, log: log, urgent: make(chan struct{}, 1), quit: make(chan struct{}), inJournal: map[*Table]struct{}{}}
}

func (s *saver) enqueue(t *Table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, t)
}

func (s *saver) hurry() {
	select {
	case s.urgent <- struct{}{}:
	default:
	}
}

func (s *saver) run() {
	tick := time.NewTicker(saveEvery)
	defer tick.Stop()
	lastCheckpoint := time.Now()
	for {
		select {
		case <-s.quit:
			return
		case <-tick.C:
		case <-s.urgent:
		}
		checkpoint := len(s.inJournal) > 0 && time.Since(lastCheckpoint) >= checkpointEvery
		err := s.flush(context.Background(), checkpoint)
		if checkpoint && err == nil {
			lastCheckpoint = time.Now()
		}
		switch wasFailing := s.failing.Swap(err != nil); {
		case err != nil && !wasFailing:
			s.log.Error("games cannot be saved; play goes on, and saving is tried again", "error", err)
		case err == nil && wasFailing:
			s.log.Info("games are being saved again")
		}
	}
}

// flush writes everything that is queued. If that fails, all of it is queued again.
func (s *saver) flush(ctx context.Context, checkpoint bool) error {
	if checkpoint {
		for t := range s.inJournal {
			t.mu.Lock()
			t.saveWhole()
			t.mu.Unlock()
		}
	}
	s.mu.Lock()
	tables := s.queue
	s.queue = nil
	s.mu.Unlock()
	if len(tables) == 0 && !checkpoint {
		return nil
	}

	batch := game.Batch{Tables: map[string][]byte{}, Checkpoint: checkpoint}
	journal := make([]progress, 0, len(tables))
	taken := make([][]game.Record, len(tables))
	for i, t := range tables {
		taken[i] = s.collect(t, &batch, &journal)
		batch.Results = append(batch.Results, taken[i]...)
	}
	if len(journal) > 0 {
		batch.Journal = encode(journal)
	}
	err := s.store.SaveBatch(ctx, batch)
	if err != nil {
		s.failures.Add(1)
		err = fmt.Errorf("saving %d tables: %w", len(tables), err)
	}
	for i, t := range tables {
		if err != nil || len(taken[i]) > 0 {
			t.afterSave(taken[i], err == nil)
		}
	}
	return err
}

// collect adds a table to a batch, and returns its results.
func (s *saver) collect(t *Table, batch *game.Batch, journal *[]progress) []game.Record {
	t.mu.Lock()
	defer t.mu.Unlock()
	state := &t.saving
	switch {
	case state.remove:
		batch.Tables[string(t.record.Code)] = nil
		delete(s.inJournal, t)
	case state.whole:
		batch.Tables[string(t.record.Code)] = encode(&t.record)
		delete(s.inJournal, t)
	default:
		*journal = append(*journal, progress{
			Code: t.record.Code, GameID: t.GameID, Version: t.Version, Clock: t.Tape.Clock,
			Offset: state.journaled, Moves: string(t.Tape.Log[state.journaled:]),
		})
		s.inJournal[t] = struct{}{}
	}
	results := state.results
	state.queued, state.whole, state.journaled, state.results = false, false, len(t.Tape.Log), nil
	return results
}

func (t *Table) afterSave(results []game.Record, stored bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := &t.saving
	newer := len(s.results) > 0
	if stored {
		s.unsaved -= len(results)
		t.changed = true
		t.publish()
	} else {
		s.results = append(results, s.results...)
		t.saveWhole()
	}
	if s.attempt != nil && len(results) > 0 && !newer {
		close(s.attempt)
		s.attempt = nil
	}
}

func encode[T *record | []progress](v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // these types hold nothing that JSON cannot
	}
	return data
}
