// Package table runs live games. It knows no particular game, and no particular kind of table.
//
// A Game is what lies on a table: its seats, and the game being played. A Format says what kind of
// table that is. A Table puts a lock and a timer round the two, and tells watchers, bots and the
// journal what has happened. It has no goroutine.
//
// # Locks
//
// The whole program takes locks in this order, and never the other way round:
//
//  1. one room's
//  2. one table's
//  3. one of those that everyone shares: the hall's, the lobby's, the journal's, the queue's or the clock's
//
// Nothing waits for the database or a browser while it holds any of them, and nothing calls out while
// it holds one of the third kind. The only callback under the first two is a watcher's signal, which never waits.
package table

import (
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
	"slapjack/game/table/seats"
)

// Errors that callers turn into answers.
var (
	ErrClosed       = errors.New("the table has closed")
	ErrNotYourSeat  = errors.New("that seat is not yours")
	ErrNoFreeSeat   = errors.New("no seat is free")
	ErrUnderway     = errors.New("a game is under way")
	ErrServerFull   = errors.New("the server has no room for another table")
	ErrTooManyOwned = errors.New("the browser sits at too many tables")
	ErrNotStored    = errors.New("the table could not be stored")
)

// What callers of a table need of the package seats.
type (
	// Browser is one cookie jar.
	Browser = seats.Browser
	// Player is whom a seat's games are credited to.
	Player = seats.Player
	// Sitter is a player at a browser.
	Sitter = seats.Sitter
)

// Table is one live game and the people at it.
type Table struct {
	lobby *Lobby
	// sleeper is the format, if it is one.
	sleeper Sleeper
	// found is the Uptime at which a sleeper was last asked for.
	found atomic.Int64
	// attached is for Attached.
	attached atomic.Value

	// mu is taken by locked and by nothing else. It guards all that follows.
	mu     sync.Mutex
	game   Game
	timer  *time.Timer
	wakeAt time.Time
	// indexed is what the lobby finds the table by.
	indexed occupants
	watches []*Watch
	saving  saving
	closed  bool
}

// Code returns the code by which the table is found.
func (t *Table) Code() Code { return t.game.Code }

// Game tells which game is played at the table.
func (t *Table) Game() game.ID { return t.game.Rules.ID }

// Terms tells what kind of table it is.
func (t *Table) Terms() Terms { return t.game.Format.Terms() }

// Attached returns what the table's viewers keep for as long as it is in memory. All must ask for the same type.
func Attached[T any](t *Table) *T {
	if t.attached.Load() == nil {
		t.attached.CompareAndSwap(nil, new(T))
	}
	return t.attached.Load().(*T)
}

// locked runs f as the table's owner, even if it has closed. A panic closes it.
func (t *Table) locked(f func(*Game)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			t.crash(cause)
		}
	}()
	t.game.Now = t.lobby.Now()
	f(&t.game)
}

// read runs f on an open table, with everything that was due done first. f must change nothing.
func (t *Table) read(f func(*Game) error) error {
	err := ErrClosed
	t.locked(func(g *Game) {
		// Nothing falls due before the timer does.
		if !t.wakeAt.After(g.Now) {
			t.settle()
		}
		if !t.closed {
			err = f(g)
		}
	})
	return err
}

// Do runs f on an open table's game, between doing what was due and doing what follows from f.
func (t *Table) Do(f func(*Game) error) error {
	return t.read(func(g *Game) error {
		err := f(g)
		t.settle()
		return err
	})
}

// Tell is Do for a change that a closed table has no need of.
func (t *Table) Tell(f func(*Game)) {
	_ = t.Do(func(g *Game) error {
		f(g)
		return nil
	})
}

// Inspect shows f the game as it stands, even if the table has closed. f must change nothing.
// done says that nothing more will happen to this game, and that any result is stored.
func (t *Table) Inspect(f func(g *Game, done bool)) {
	t.locked(func(g *Game) { f(g, (g.Result != nil || t.closed) && t.saving.unsaved == 0) })
}

// Shut calls off the game, and closes the table.
func (t *Table) Shut() {
	t.Tell(func(g *Game) {
		g.CallOff()
		g.closing = true
	})
}

// settle does what is due, and then all that the game has asked for.
func (t *Table) settle() {
	if t.closed {
		return
	}
	g := &t.game
	if !g.closing {
		g.catchUp()
	}
	if g.closing {
		t.close()
		return
	}
	if g.reseated {
		g.reseated = false
		t.lobby.reindex(t, g.occupants())
	}
	t.queueSave()
	t.startThinking()
	t.publish(Sender{})
	t.schedule()
}

// schedule sets the timer for whatever falls due next. A timer that fires early just sets itself
// again, which is cheaper than moving it on every move.
func (t *Table) schedule() {
	next := t.game.nextDue()
	if !t.wakeAt.IsZero() && !t.wakeAt.After(next) {
		return
	}
	t.wakeAt = next
	wait := next.Sub(t.game.Now)
	if t.timer == nil {
		t.timer = time.AfterFunc(wait, t.wake)
	} else {
		t.timer.Reset(wait)
	}
}

func (t *Table) wake() {
	t.locked(func(*Game) {
		t.wakeAt = time.Time{}
		t.settle()
	})
}

func (t *Table) crash(cause any) {
	t.lobby.log.Error("a table failed and was closed", "game", t.Game(), "cause", cause, "stack", string(debug.Stack()))
	t.close()
}

// close ends the table for good. What it still has to save stays queued.
func (t *Table) close() {
	t.stop()
	t.saving.remove = true
	t.game.Save()
	t.queueSave()
	t.lobby.forget(t)
}

// stop ends everything that the table has running.
func (t *Table) stop() {
	t.closed = true
	t.game.bots.dropPlans()
	if t.timer != nil {
		t.timer.Stop()
	}
	for _, w := range t.watches {
		w.changed()
	}
}
