package table

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"slapjack/game"
)

const (
	// tendEvery bounds the time that a crash gives back to a sleeping table.
	tendEvery = 30 * time.Second
	// keptAwake is longer than any request holds a table.
	keptAwake = time.Minute
)

// vault wakes the tables of Sleepers.
type vault struct {
	// waking keeps two requests from loading one table twice, and holds up no other table.
	waking singleflight.Group
	onWake atomic.Pointer[func([]game.PlayerID)]
}

// OnWake is called with the players of a table that has been loaded, before it can be found by its
// code. It should Refresh them.
func (l *Lobby) OnWake(f func([]game.PlayerID)) { l.vault.onWake.Store(&f) }

// wake loads a sleeping table. One that cannot be read stays as it is in the store.
func (l *Lobby) wake(code Code) (*Table, bool) {
	if len(code) != codeLength {
		return nil, false
	}
	_, err, _ := l.vault.waking.Do(string(code), func() (any, error) { return nil, l.load(code) })
	if err != nil {
		l.log.Error("a sleeping table cannot be read", "code", code, "error", err)
	}
	return l.findAwake(code)
}

func (l *Lobby) load(code Code) error {
	if _, awake := l.findAwake(code); awake {
		return nil
	}
	data, err := l.config.Store.LoadSlowTable(context.Background(), string(code))
	if data == nil {
		return err
	}
	t, err := l.revive(data, nil)
	if err != nil {
		return err
	}
	players := t.game.occupants().players
	t.locked(t.resume)
	refresh := l.vault.onWake.Load()
	if refresh != nil {
		(*refresh)(players)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tables[code] = t
	return nil
}

// tend wakes the tables whose time has come, and puts idle ones to sleep.
func (l *Lobby) tend(ctx context.Context) {
	tick := time.NewTicker(tendEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		due, _ := l.config.Store.DueSlowTables(ctx, l.Uptime()) // the next tick tries again
		for _, code := range due {
			if t, found := l.Find(Code(code)); found {
				t.wake()
			}
		}
		for _, t := range l.All() {
			if t.sleeper != nil {
				t.locked(func(*Game) { l.sleepIfIdle(t) })
			}
		}
	}
}

// sleepIfIdle also lets go of a table that has closed, once that is stored.
func (l *Lobby) sleepIfIdle(t *Table) {
	watched := len(t.watches) > 0 && !t.closed
	if watched || t.saving.queued || t.saving.underway > 0 {
		return
	}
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
