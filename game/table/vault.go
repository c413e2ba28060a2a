package table

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
)

// SlowStore is a Store that can keep games by days, which are in memory only while they are looked at.
type SlowStore interface {
	// LoadSlowTable returns nil if there is no such table.
	LoadSlowTable(ctx context.Context, code string) ([]byte, error)
	// DueSlowTables lists some whose time has come, and stores the uptime if any table goes by it.
	DueSlowTables(ctx context.Context, uptime time.Duration) ([]string, error)
	Uptime(context.Context) (time.Duration, error)
}

const (
	// tendEvery bounds the time that a crash gives back to a game by days.
	tendEvery = 30 * time.Second
	// keptAwake is longer than any request holds a table.
	keptAwake = time.Minute
)

// vault is where games by days sleep.
type vault struct {
	store SlowStore
	games []*game.Rules
	// zero is when the server would have started, had it never been down.
	zero time.Time
	// waking keeps two requests from loading one table twice.
	waking sync.Mutex
	onWake atomic.Pointer[func([]game.PlayerID)]
}

func (l *Lobby) openVault(ctx context.Context, c Config) error {
	store, able := c.Store.(SlowStore)
	if !able {
		return nil
	}
	uptime, err := store.Uptime(ctx)
	l.vault.store, l.vault.games, l.vault.zero = store, c.Games, l.now().Add(-uptime)
	return err
}

// Uptime is how long the site has been up, in all.
func (l *Lobby) Uptime() time.Duration { return l.now().Sub(l.vault.zero) }

// OnWake is called with the players of a table that has been loaded, before anyone can find it.
// It should Refresh them.
func (l *Lobby) OnWake(f func([]game.PlayerID)) { l.vault.onWake.Store(&f) }

// wake loads a game by days. One that cannot be read stays as it is in the store.
func (l *Lobby) wake(code Code) (*Table, bool) {
	if l.vault.store == nil || len(code) != codeLength {
		return nil, false
	}
	l.vault.waking.Lock()
	defer l.vault.waking.Unlock()
	if t, awake := l.findAwake(code); awake {
		return t, true
	}
	t, err := l.load(code)
	if err != nil {
		l.log.Error("a game by days cannot be read", "code", code, "error", err)
	}
	if t == nil || err != nil {
		return nil, false
	}
	var players []game.PlayerID
	t.locked(func() {
		t.resume()
		players = t.indexed.players
	})
	if refresh := l.vault.onWake.Load(); refresh != nil {
		(*refresh)(players)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	t.found.Store(int64(l.Uptime()))
	l.tables[code] = t
	return t, true
}

func (l *Lobby) load(code Code) (*Table, error) {
	data, err := l.vault.store.LoadSlowTable(context.Background(), string(code))
	if data == nil {
		return nil, err
	}
	r, err := decodeRecord(data)
	if err != nil {
		return nil, err
	}
	return l.revive(l.vault.games, *r)
}

// tend wakes the games whose time has come, and puts idle ones to sleep.
func (l *Lobby) tend() {
	tick := time.NewTicker(tendEvery)
	defer tick.Stop()
	for l.vault.store != nil {
		select {
		case <-l.quit:
			return
		case <-tick.C:
		}
		due, _ := l.vault.store.DueSlowTables(context.Background(), l.Uptime()) // the next tick tries again
		for _, code := range due {
			if t, found := l.Find(Code(code)); found {
				t.tell(func() {})
			}
		}
		for _, t := range l.All() {
			if t.ByDays() {
				t.locked(t.sleepIfIdle)
			}
		}
	}
}

// sleepIfIdle also lets go of a table that has closed. Until that is stored, it keeps its row from being loaded.
func (t *Table) sleepIfIdle() {
	if len(t.watches) > 0 && !t.closed || t.saving.queued || t.saving.underway > 0 {
		return
	}
	l := t.lobby
	l.mu.Lock()
	idle := t.closed || l.Uptime()-time.Duration(t.found.Load()) >= keptAwake
	if idle {
		delete(l.tables, t.Code())
	}
	l.mu.Unlock()
	if idle {
		t.stop()
		l.reindex(t, occupants{})
	}
}
