package table

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
)

// Config is what a Lobby needs.
type Config struct {
	Games []*game.Rules
	Store Store
	Log   *slog.Logger
	// MaxTables and MaxOwned bound the live tables of the server and of one browser; 0 is no bound.
	MaxTables, MaxOwned int
	// NewSeed defaults to game.NewSeed.
	NewSeed func() game.Seed
}

// Lobby holds every live table.
type Lobby struct {
	// Thinker is shared with whatever else computes at length.
	Thinker *Thinker

	log                 *slog.Logger
	newSeed             func() game.Seed
	maxTables, maxOwned int
	saver               *saver
	running             sync.WaitGroup
	moves               atomic.Int64

	// mu is never held while taking a table's lock.
	mu     sync.RWMutex
	tables map[Code]*Table
	owned  map[Browser][]*Table
}

// Open restores the tables that were live when the server last stopped.
func Open(ctx context.Context, c Config) (*Lobby, error) {
	l := &Lobby{
		Thinker: NewThinker(), log: c.Log, newSeed: c.NewSeed, maxTables: c.MaxTables, maxOwned: c.MaxOwned,
		tables: map[Code]*Table{}, owned: map[Browser][]*Table{},
	}
	if l.newSeed == nil {
		l.newSeed = game.NewSeed
	}
	l.saver = newSaver(c.Store, c.Log)
	if err := l.restore(ctx, c); err != nil {
		return nil, err
	}
	l.running.Go(l.saver.run)
	return l, nil
}

// Close stops every table and saves it as it stands.
func (l *Lobby) Close(ctx context.Context) error {
	for _, t := range l.all() {
		t.mu.Lock()
		if t.Result == nil && t.clock.running() {
			// The clock is saved no further than the next step, which has yet to happen.
			t.Tape.Clock = t.clock.now()
			if at, _, ok := t.nextStep(); ok {
				t.Tape.Clock = min(t.Tape.Clock, at)
			}
		}
		t.saveProgress()
		t.stop()
		t.mu.Unlock()
	}
	close(l.saver.quit)
	l.running.Wait()
	return l.saver.flush(ctx, false)
}

// Create makes a table, and seats the party at the first device's seats.
func (l *Lobby) Create(rules *game.Rules, options game.Options, p Party) (*Table, error) {
	if err := l.makeRoom(p.Browser, nil); err != nil {
		return nil, err
	}
	t := &Table{lobby: l, rules: rules, lastUsed: time.Now()}
	t.Tape.Options = options
	for chair, d := range options.Devices {
		switch d {
		case game.BotDevice:
			t.Seats = append(t.Seats, &seat{})
		case 1:
			t.Seats = append(t.Seats, &seat{Browser: p.Browser, Chair: chair, Player: p.Players[chair]})
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := l.admit(t); err != nil {
		return nil, err
	}
	l.index(t, p.Browser)
	t.see(p.Browser)
	t.deal()
	t.settle()
	return t, nil
}

func (l *Lobby) admit(t *Table) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.maxTables > 0 && len(l.tables) >= l.maxTables {
		return ErrServerFull
	}
	for t.record.Code == "" || l.tables[t.record.Code] != nil {
		t.record.Code = newCode()
	}
	l.tables[t.record.Code] = t
	return nil
}

// makeRoom lets a browser sit at one more table. At its limit, it leaves the oldest of its
// tables that has no game under way and that it is not looking at.
func (l *Lobby) makeRoom(browser Browser, joining *Table) error {
	tables := l.Tables(browser)
	if l.maxOwned == 0 || len(tables) < l.maxOwned || slices.Contains(tables, joining) {
		return nil
	}
	for _, t := range tables {
		if t.release(browser) {
			l.unindex(t, browser)
			return nil
		}
	}
	return ErrTooManyOwned
}

// Find returns the live table with a code.
func (l *Lobby) Find(code Code) (*Table, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	t, ok := l.tables[code]
	return t, ok
}

// Tables lists the tables at which a browser has a seat, oldest first.
func (l *Lobby) Tables(browser Browser) []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Clone(l.owned[browser])
}

// Sits tells whether a browser has a seat at a table.
func (l *Lobby) Sits(browser Browser, t *Table) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Contains(l.owned[browser], t)
}

// Game tells which game is played at the table.
func (t *Table) Game() game.ID { return t.rules.ID }

// Stats counts what the lobby has and has done.
type Stats struct {
	Tables             int
	Moves, FailedSaves int64
	// Failing is true from a failed save until the next good one.
	Failing bool
}

// Stats returns the current counts.
func (l *Lobby) Stats() Stats {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return Stats{Tables: len(l.tables), Moves: l.moves.Load(), FailedSaves: l.saver.failures.Load(), Failing: l.saver.failing.Load()}
}

func (l *Lobby) all() []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Values(l.tables))
}

func (l *Lobby) index(t *Table, browser Browser) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Contains(l.owned[browser], t) {
		l.owned[browser] = append(l.owned[browser], t)
	}
}

func (l *Lobby) unindex(t *Table, browser Browser) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.owned[browser] = slices.DeleteFunc(l.owned[browser], func(o *Table) bool { return o == t })
	if len(l.owned[browser]) == 0 {
		delete(l.owned, browser)
	}
}

// forget is called with the table's lock held.
func (l *Lobby) forget(t *Table) {
	for _, d := range t.devices {
		l.unindex(t, d.browser)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.tables, t.record.Code)
}
