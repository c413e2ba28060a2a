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
	"slapjack/game/queue"
	"slapjack/game/table/journal"
)

// Store is where tables are saved.
type Store interface {
	journal.Store
	// LoadSlowTable returns a sleeping table, or nil if there is none with the code.
	LoadSlowTable(ctx context.Context, code string) ([]byte, error)
	// DueSlowTables lists some whose time has come, and stores the uptime if any table goes by it.
	DueSlowTables(ctx context.Context, uptime time.Duration) ([]string, error)
	Uptime(context.Context) (time.Duration, error)
}

// Config is what a Lobby needs.
type Config struct {
	Games []*game.Rules
	// Formats are tried in order on each saved table.
	Formats []Reader
	Store   Store
	Log     *slog.Logger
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
	config Config
	log    *slog.Logger
	writer *journal.Writer
	awake  awakeTime
	// epoch is when the server would have started, had it never been down.
	epoch time.Time
	vault vault
	moves atomic.Int64

	quit              context.CancelFunc
	running, thinking sync.WaitGroup

	mu        sync.RWMutex
	tables    map[Code]*Table
	byBrowser Index[Browser, *Table]
	byPlayer  Index[game.PlayerID, *Table]
}

// Open restores the tables that were live when the server last stopped.
func Open(ctx context.Context, c Config) (*Lobby, error) {
	if c.NewSeed == nil {
		c.NewSeed = game.NewSeed
	}
	if c.Cores == nil {
		c.Cores = queue.NewCores()
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	l := &Lobby{
		config: c, log: c.Log, writer: journal.NewWriter(c.Store, c.Log), awake: awakeTime{source: c.Now},
		tables: map[Code]*Table{}, byBrowser: Index[Browser, *Table]{}, byPlayer: Index[game.PlayerID, *Table]{},
	}
	uptime, err := c.Store.Uptime(ctx)
	if err != nil {
		return nil, err
	}
	l.epoch = l.Now().Add(-uptime)
	if err := l.restore(ctx); err != nil {
		return nil, err
	}
	running, quit := context.WithCancel(context.WithoutCancel(ctx))
	l.quit = quit
	l.running.Go(func() { l.writer.Run(running) })
	l.running.Go(func() { l.tend(running) })
	l.running.Go(func() { l.awake.pulse(running) })
	return l, nil
}

// Now is the time by which all tables go.
func (l *Lobby) Now() time.Time { return l.awake.now() }

// Uptime is how long the site has been up, in all.
func (l *Lobby) Uptime() time.Duration { return l.Now().Sub(l.epoch) }

// Close stops every table and saves it as it stands, until ctx ends. Results that it cannot save go to the log.
func (l *Lobby) Close(ctx context.Context) error {
	stopAll := func() {
		for _, t := range l.All() {
			t.locked(func(g *Game) {
				if !t.closed {
					g.freeze()
					t.queueSave()
					t.stop()
				}
			})
		}
	}
	stopAll()
	l.quit()
	l.running.Wait()
	stopAll() // any that were being woken
	l.thinking.Wait()
	return l.writer.Finish(ctx)
}

// Lay makes a table of a format, and deals its first game. Whoever asks for it need not be in the plan.
func (l *Lobby) Lay(rules *game.Rules, format Format, options game.Options, plan Plan) (*Table, error) {
	if !plan.fits(rules, options.Opponent) {
		return nil, ErrBadPlan
	}
	t := l.newTable(rules, format, record{Layout: recordLayout, Tape: game.Tape{Options: options}})
	err := ErrClosed // if the rules panic
	t.locked(func(g *Game) {
		if !l.admit(t) {
			err = ErrServerFull
			return
		}
		g.LastUsed = g.Now
		g.follow(plan)
		t.settle()
		err = nil
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (l *Lobby) newTable(rules *game.Rules, format Format, r record) *Table {
	t := &Table{lobby: l, game: Game{record: r, Rules: rules, Format: format, Epoch: l.epoch, newSeed: l.config.NewSeed}}
	t.sleeper, _ = format.(Sleeper)
	t.found.Store(int64(l.Uptime()))
	return t
}

// admit gives a new table its code, unless the server is full.
func (l *Lobby) admit(t *Table) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.config.MaxTables > 0 && len(l.tables) >= l.config.MaxTables {
		return false
	}
	for t.game.Code == "" || l.tables[t.game.Code] != nil {
		t.game.Code = NewCode()
	}
	l.tables[t.game.Code] = t
	return true
}

// MakeRoom lets a browser sit at one more live table. At its limit, it leaves the oldest of its
// tables that has no game under way and that it is not looking at.
func (l *Lobby) MakeRoom(browser Browser) error {
	live := slices.DeleteFunc(l.Tables(browser), func(t *Table) bool { return t.sleeper != nil })
	if l.config.MaxOwned == 0 || len(live) < l.config.MaxOwned {
		return nil
	}
	for _, t := range live {
		released := true
		t.Tell(func(g *Game) { released = g.release(browser) })
		if released {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.byBrowser.Remove(browser, t)
			return nil
		}
	}
	return ErrTooManyOwned
}

// MakeRoomAt is MakeRoom for a table that there is, and that may need none.
func (l *Lobby) MakeRoomAt(browser Browser, t *Table) error {
	if t.sleeper != nil || l.Sits(browser, t) {
		return nil
	}
	return l.MakeRoom(browser)
}

// Find returns the table with a code, and wakes it if it is asleep.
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
	if ok && t.sleeper != nil {
		t.found.Store(int64(l.Uptime()))
	}
	return t, ok
}

// All lists every table that is in memory.
func (l *Lobby) All() []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Values(l.tables))
}

// forget is called with the lock of a table that has closed. A sleeper stays listed until its
// removal is stored, or its row would be woken.
func (l *Lobby) forget(t *Table) {
	l.reindex(t, occupants{})
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.sleeper == nil {
		delete(l.tables, t.Code())
	}
}

// Stats counts what the lobby has and has done.
type Stats struct {
	Tables int
	Moves  int64
	journal.Backlog
}

// Stats returns the current counts.
func (l *Lobby) Stats() Stats {
	stats := Stats{Moves: l.moves.Load(), Backlog: l.writer.Backlog()}
	l.mu.RLock()
	defer l.mu.RUnlock()
	stats.Tables = len(l.tables)
	return stats
}
