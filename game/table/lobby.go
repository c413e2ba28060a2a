package table

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
	"slapjack/game/queue"
)

// Config is what a Lobby needs.
type Config struct {
	Games []*game.Rules
	Store Store
	Log   *slog.Logger
	// MaxTables and MaxOwned bound the live tables of the server and of one browser; 0 is no bound.
	MaxTables, MaxOwned int
	// Cores is where slow bots wait to think. It defaults to a queue of their own.
	Cores *queue.Cores
	// NewSeed defaults to game.NewSeed.
	NewSeed func() game.Seed
	// Now defaults to time.Now.
	Now func() time.Time
}

// Lobby holds every live table.
type Lobby struct {
	cores               *queue.Cores
	log                 *slog.Logger
	newSeed             func() game.Seed
	maxTables, maxOwned int
	saver               *saver
	vault               vault
	awake               awakeTime
	quit                chan struct{}
	running, tending    sync.WaitGroup
	moves               atomic.Int64

	// mu is never held while taking a table's lock.
	mu        sync.RWMutex
	tables    map[Code]*Table
	byBrowser index[Browser]
	byPlayer  index[game.PlayerID]
}

// Open restores the tables that were live when the server last stopped.
func Open(ctx context.Context, c Config) (*Lobby, error) {
	l := &Lobby{
		cores: cmp.Or(c.Cores, queue.NewCores()), log: c.Log, newSeed: c.NewSeed, maxTables: c.MaxTables, maxOwned: c.MaxOwned,
		saver: newSaver(c.Store, c.Log), quit: make(chan struct{}),
		tables: map[Code]*Table{}, byBrowser: index[Browser]{}, byPlayer: index[game.PlayerID]{},
	}
	if l.newSeed == nil {
		l.newSeed = game.NewSeed
	}
	if l.awake.source = c.Now; c.Now == nil {
		l.awake.source = time.Now
	}
	if err := l.openVault(ctx, c); err != nil {
		return nil, err
	}
	if err := l.restore(ctx, c); err != nil {
		return nil, err
	}
	l.running.Go(func() { l.saver.run(l.quit) })
	l.tending.Go(l.tend)
	l.running.Go(func() { l.awake.pulse(l.quit) })
	return l, nil
}

// Now is the time by which all tables go.
func (l *Lobby) Now() time.Time { return l.now() }

func (l *Lobby) now() time.Time { return l.awake.now() }

// Close stops every table and saves it as it stands. Results that it cannot save go to the log.
func (l *Lobby) Close(ctx context.Context) error {
	close(l.quit)
	l.tending.Wait()
	for _, t := range l.All() {
		t.locked(func() {
			if t.Result == nil && t.clock.running() {
				// The clock is saved no further than the next step, which has yet to happen.
				t.Tape.Clock = t.gameTime()
				if at, _, ok := t.nextStep(); ok {
					t.Tape.Clock = min(t.Tape.Clock, at)
				}
			}
			t.saveProgress()
			t.stop()
		})
	}
	l.running.Wait()
	return l.saver.finish(ctx)
}

// Set makes a table to a plan. Whoever asks for it need not be in the plan.
func (l *Lobby) Set(rules *game.Rules, choices map[string]string, plan Plan) (*Table, error) {
	if !plan.fits(rules) {
		return nil, ErrBadPlan
	}
	return l.set(rules, game.Options{Opponent: plan.Opponent(), Choices: choices}, plan)
}

func (l *Lobby) set(rules *game.Rules, options game.Options, plan Plan) (*Table, error) {
	for _, place := range plan {
		if err := l.makeRoom(place.Browser, nil); err != nil {
			return nil, err
		}
	}
	return l.lay(rules, record{Tape: game.Tape{Options: options}}, plan)
}

func (l *Lobby) lay(rules *game.Rules, r record, plan Plan) (*Table, error) {
	r.Format = recordFormat
	t := &Table{lobby: l, rules: rules, lastUsed: l.now(), record: r}
	err := ErrClosed
	t.locked(func() {
		if refused := l.admit(t); refused != nil {
			err = refused
			return
		}
		t.follow(plan)
		t.deal()
		t.waitAfresh()
		for _, place := range plan {
			if t.Terms == nil && !place.Absent {
				t.see(place.Browser)
			}
		}
		t.settle()
		err = nil
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (l *Lobby) admit(t *Table) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.maxTables > 0 && len(l.tables) >= l.maxTables {
		return ErrServerFull
	}
	for t.record.Code == "" || l.tables[t.record.Code] != nil {
		t.record.Code = NewCode()
	}
	l.tables[t.record.Code] = t
	t.found.Store(int64(l.Uptime()))
	return nil
}

// makeRoom lets a browser sit at one more table. At its limit, it leaves the oldest of its
// tables that has no game under way and that it is not looking at.
func (l *Lobby) makeRoom(browser Browser, joining *Table) error {
	tables := slices.DeleteFunc(l.Tables(browser), (*Table).ByDays)
	if l.maxOwned == 0 || joining != nil && joining.ByDays() || len(tables) < l.maxOwned || slices.Contains(tables, joining) {
		return nil
	}
	for _, t := range tables {
		if t.release(browser) {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.byBrowser.remove(browser, t)
			return nil
		}
	}
	return ErrTooManyOwned
}

// Find returns the table with a code. It loads a game by days that is not in memory.
func (l *Lobby) Find(code Code) (*Table, bool) {
	if t, awake := l.findAwake(code); awake {
		return t, true
	}
	return l.wake(code)
}

func (l *Lobby) findAwake(code Code) (*Table, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	t, ok := l.tables[code]
	if ok && t.ByDays() {
		t.found.Store(int64(l.Uptime()))
	}
	return t, ok
}

// All lists every live table.
func (l *Lobby) All() []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Values(l.tables))
}

// forget is called with the table's lock held.
func (l *Lobby) forget(t *Table) {
	l.reindex(t, occupants{})
	l.mu.Lock()
	defer l.mu.Unlock()
	if !t.ByDays() {
		delete(l.tables, t.record.Code)
	}
}

// Stats counts what the lobby has and has done.
type Stats struct {
	Tables             int
	Moves, FailedSaves int64
	// Unsaved counts the results that are waiting to be stored.
	Unsaved int
	// Failing is true from a failed save until the next good one, and while a result is overdue.
	Failing bool
}

// Stats returns the current counts.
func (l *Lobby) Stats() Stats {
	unsaved, overdue := l.saver.backlog()
	l.mu.RLock()
	defer l.mu.RUnlock()
	return Stats{Tables: len(l.tables), Moves: l.moves.Load(), FailedSaves: l.saver.failures.Load(), Unsaved: unsaved, Failing: overdue || l.saver.failing.Load()}
}
