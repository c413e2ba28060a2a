package table

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
)

// Store is where tables are saved.
type Store interface {
	// SaveBatch stores all of a batch or none of it, and no result twice. If it fails over one
	// result or table, a *game.Rejection has that one set aside.
	SaveBatch(context.Context, game.Batch) error
	// LoadTables returns the saved tables, and the journals in order.
	LoadTables(context.Context) (tables, journals [][]byte, err error)
}

const (
	saveEvery       = 500 * time.Millisecond
	checkpointEvery = time.Minute
	// One transaction takes this many results and whole tables, so that none holds the writer long.
	resultsAtOnce = 40
	tablesAtOnce  = 100
)

// saver stores what the tables have queued.
type saver struct {
	store    Store
	log      *slog.Logger
	urgent   chan struct{}
	failures atomic.Int64
	failing  atomic.Bool

	mu sync.Mutex
	// finished has the queued tables that hold a result, and goes first.
	queue, finished []*Table
	unsaved         map[string]game.Record

	// Only flush uses these. inJournal holds the tables that need the journal to be restored.
	inJournal  map[*Table]struct{}
	unreadable []game.Aside
}

func newSaver(store Store, log *slog.Logger) *saver {
	return &saver{store: store, log: log, urgent: make(chan struct{}, 1), unsaved: map[string]game.Record{}, inJournal: map[*Table]struct{}{}}
}

func (s *saver) enqueue(tables ...*Table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, tables...)
}

func (s *saver) hurry(t *Table, r game.Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finished, s.unsaved[r.ID] = append(s.finished, t), r
	s.wake()
}

func (s *saver) wake() {
	select {
	case s.urgent <- struct{}{}:
	default:
	}
}

func (s *saver) take(list *[]*Table) (taken []*Table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken, *list = *list, nil
	return taken
}

// backlog counts the unsaved results, and tells whether a table has had to say so of one.
func (s *saver) backlog() (unsaved int, overdue bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.unsaved {
		overdue = overdue || time.Since(r.Ended) >= patienceForResult
	}
	return len(s.unsaved), overdue
}

func (s *saver) run(quit <-chan struct{}) {
	tick := time.NewTicker(saveEvery)
	defer tick.Stop()
	lastCheckpoint := time.Now()
	for {
		select {
		case <-quit:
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

// finish is the last flush. The log is all that will be left of a result that it cannot store.
func (s *saver) finish(ctx context.Context) error {
	err := s.flush(ctx, false)
	if err == nil || len(s.unsaved) == 0 {
		return err
	}
	for _, r := range slices.SortedFunc(maps.Values(s.unsaved), func(a, b game.Record) int { return a.Ended.Compare(b.Ended) }) {
		var outcomes []game.Outcome
		for _, score := range r.Result.Scores {
			outcomes = append(outcomes, score.Outcome)
		}
		s.log.Error("a result is lost", "id", r.ID, "game", r.Tape.Game, "opponent", r.Tape.Options.Opponent, "ended", r.Ended,
			"players", r.Players, "outcomes", outcomes, "reason", r.Result.Why.String(), "moves", string(r.Tape.Log))
	}
	return fmt.Errorf("%s lost, and written to the log: %w", game.Count(len(s.unsaved), "result is", "results are"), err)
}

// flush writes everything that is queued, results first. What fails is queued again.
func (s *saver) flush(ctx context.Context, checkpoint bool) error {
	if checkpoint {
		for t := range s.inJournal {
			t.locked(t.saveWhole)
		}
	}
	// The journal goes with the last transaction, after a checkpoint has dropped the old ones.
	waiting := s.take(&s.queue)
	journal := make([]parcel, 0, len(waiting))
	for {
		var whole []parcel
		waiting = append(s.take(&s.finished), waiting...)
		for results := 0; len(waiting) > 0 && results < resultsAtOnce && len(whole) < tablesAtOnce; waiting = waiting[1:] {
			if p, queued := waiting[0].pack(); queued && p.whole {
				whole, results = append(whole, p), results+len(p.results)
			} else if queued {
				journal = append(journal, p)
			}
		}
		if len(waiting) == 0 {
			return s.deliver(ctx, append(whole, journal...), checkpoint)
		}
		if err := s.deliver(ctx, whole, false); err != nil {
			for _, p := range journal {
				p.returned()
			}
			s.enqueue(waiting...)
			return err
		}
	}
}

// deliver stores some parcels in one transaction, and tells their tables how that went.
func (s *saver) deliver(ctx context.Context, parcels []parcel, checkpoint bool) error {
	if len(parcels) == 0 && !checkpoint {
		return nil
	}
	batch := s.batchOf(parcels)
	batch.Checkpoint, batch.SetAside = checkpoint, s.unreadable
	setAside, err := s.save(ctx, batch)
	if err != nil {
		s.failures.Add(1)
		for _, p := range parcels {
			p.returned()
		}
		return fmt.Errorf("saving %d tables: %w", len(parcels), err)
	}
	s.unreadable = nil
	s.mu.Lock()
	for _, r := range batch.Results {
		delete(s.unsaved, r.ID)
	}
	s.mu.Unlock()
	for _, p := range parcels {
		p.delivered(setAside, batch.Honours)
	}
	return nil
}

func (s *saver) batchOf(parcels []parcel) game.Batch {
	batch := game.Batch{Tables: map[string][]byte{}, Slow: map[string]game.SlowTable{}, Honours: map[string][]game.Honours{}}
	journal := make([]progress, 0, len(parcels))
	for _, p := range parcels {
		batch.Results = append(batch.Results, p.results...)
		if p.slow != nil {
			batch.Slow[string(p.table.Code())], batch.Uptime = *p.slow, p.table.lobby.Uptime()
		}
		if p.whole {
			batch.Tables[string(p.table.Code())] = p.state
			delete(s.inJournal, p.table)
		} else {
			journal = append(journal, p.progress)
			s.inJournal[p.table] = struct{}{}
		}
	}
	if len(journal) > 0 {
		batch.Journal = encode(journal)
	}
	return batch
}

// save stores a batch, after setting aside each part that the database rejects. It returns their keys.
func (s *saver) save(ctx context.Context, b game.Batch) (setAside map[string]bool, err error) {
	setAside = map[string]bool{}
	for {
		err := s.store.SaveBatch(ctx, b)
		r, rejected := errors.AsType[*game.Rejection](err)
		if !rejected || setAside[r.Key] {
			return setAside, err
		}
		s.log.Error("the database rejected a "+string(r.Kind)+", which is set aside to be tried again", "key", r.Key, "error", r.Err)
		setAside[r.Key] = true
		data := b.Tables[r.Key]
		delete(b.Tables, r.Key)
		if i := slices.IndexFunc(b.Results, func(result game.Record) bool { return result.ID == r.Key }); i >= 0 {
			data, b.Results = encode(b.Results[i]), slices.Concat(b.Results[:i], b.Results[i+1:])
		}
		if data != nil {
			b.SetAside = append(b.SetAside, game.Aside{Kind: r.Kind, Key: r.Key, Data: data, Cause: r.Err.Error()})
		}
	}
}
