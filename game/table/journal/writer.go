package journal

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
)

const (
	// Patience is how long a table holds back what it shows for a slow database.
	Patience = 2 * time.Second

	saveEvery       = 500 * time.Millisecond
	checkpointEvery = time.Minute
)

// Writer stores what the tables have queued.
type Writer struct {
	store    Store
	log      *slog.Logger
	urgent   chan struct{}
	failures atomic.Int64
	failing  atomic.Bool

	mu sync.Mutex
	// hurried has the queued tables that someone is waiting for, and goes first.
	queue, hurried []Table
	unsaved        map[string]game.Record

	// Only a flush uses these. inJournal holds the tables that need the journal to be restored.
	inJournal  map[Table]struct{}
	unreadable []game.Aside
}

// NewWriter returns a Writer that does nothing until Run.
func NewWriter(store Store, log *slog.Logger) *Writer {
	return &Writer{store: store, log: log, urgent: make(chan struct{}, 1), unsaved: map[string]game.Record{}, inJournal: map[Table]struct{}{}}
}

// Enqueue has some tables packed with the next save.
func (w *Writer) Enqueue(tables ...Table) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue = append(w.queue, tables...)
}

// Hurry has a table that is queued saved at once. The results are those that it has just had.
func (w *Writer) Hurry(t Table, results []game.Record) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hurried = append(w.hurried, t)
	for _, r := range results {
		w.unsaved[r.ID] = r
	}
	select {
	case w.urgent <- struct{}{}:
	default:
	}
}

func (w *Writer) take(list *[]Table) []Table {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := *list
	*list = nil
	return taken
}

// Backlog is how saving stands.
type Backlog struct {
	FailedSaves int64
	// Unsaved counts the results that are waiting to be stored.
	Unsaved int
	// Failing is true from a failed save until the next good one, and while a result is overdue.
	Failing bool
}

// Backlog returns the current counts.
func (w *Writer) Backlog() Backlog {
	w.mu.Lock()
	defer w.mu.Unlock()
	b := Backlog{FailedSaves: w.failures.Load(), Unsaved: len(w.unsaved), Failing: w.failing.Load()}
	for _, r := range w.unsaved {
		b.Failing = b.Failing || time.Since(r.Ended) >= Patience
	}
	return b
}

// Run saves until ctx ends. What it was saving then is queued again, for Finish.
func (w *Writer) Run(ctx context.Context) {
	tick := time.NewTicker(saveEvery)
	defer tick.Stop()
	lastCheckpoint := time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		case <-w.urgent:
		}
		checkpoint := len(w.inJournal) > 0 && time.Since(lastCheckpoint) >= checkpointEvery
		err := w.flush(ctx, checkpoint)
		if ctx.Err() != nil {
			return
		}
		if checkpoint && err == nil {
			lastCheckpoint = time.Now()
		}
		wasFailing := w.failing.Swap(err != nil)
		switch {
		case err != nil && !wasFailing:
			w.log.Error("games cannot be saved; play goes on, and saving is tried again", "error", err)
		case err == nil && wasFailing:
			w.log.Info("games are being saved again")
		}
	}
}

// Checkpoint stores everything that is queued, and drops the journals. It is for use before Run.
func (w *Writer) Checkpoint(ctx context.Context) error { return w.flush(ctx, true) }

// Finish is the last save, after Run. The log is all that will be left of a result that it cannot store.
func (w *Writer) Finish(ctx context.Context) error {
	err := w.flush(ctx, false)
	if err == nil || len(w.unsaved) == 0 {
		return err
	}
	for _, r := range slices.SortedFunc(maps.Values(w.unsaved), func(a, b game.Record) int { return a.Ended.Compare(b.Ended) }) {
		var outcomes []game.Outcome
		for _, score := range r.Result.Scores {
			outcomes = append(outcomes, score.Outcome)
		}
		w.log.Error("a result is lost", "id", r.ID, "game", r.Tape.Game, "opponent", r.Tape.Options.Opponent, "ended", r.Ended,
			"players", r.Players, "outcomes", outcomes, "reason", r.Result.Why.String(), "moves", string(r.Tape.Log))
	}
	return fmt.Errorf("%s lost, and written to the log: %w", game.Count(len(w.unsaved), "result is", "results are"), err)
}
