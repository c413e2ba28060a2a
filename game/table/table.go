// Package table runs live games: seats, the clock, bots, watchers and saving.
// It knows no particular game.
//
// A table has no goroutine. People, its one timer and its thinking bots take turns through
// its lock, and none of them waits for a browser or the database while holding it.
package table

import (
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/game"
)

// Errors that callers turn into answers.
var (
	ErrClosed       = errors.New("the table has closed")
	ErrNotYourSeat  = errors.New("that seat is not yours")
	ErrNoFreeSeat   = errors.New("no seat is free")
	ErrUnderway     = errors.New("a game is under way")
	ErrServerFull   = errors.New("the server has no room for another table")
	ErrTooManyOwned = errors.New("the browser sits at too many tables")
)

// Table is one live game and the people at it.
type Table struct {
	lobby *Lobby
	rules *game.Rules
	// found is the Uptime at which a game by days was last asked for.
	found atomic.Int64

	// mu is taken by locked and by nothing else. It guards all that follows.
	mu sync.Mutex
	record
	state  game.State
	moves  int
	clock  clock
	paused bool
	timer  *time.Timer
	wakeAt time.Time

	umpire umpire
	screen screen

	watches []*Watch
	// indexed is what the lobby finds the table by.
	indexed occupants

	lastUsed time.Time
	ended    time.Time
	changed  bool
	closed   bool
	saving   saving
}

// Code returns the code by which the table is found.
func (t *Table) Code() Code { return t.record.Code }

// Game tells which game is played at the table.
func (t *Table) Game() game.ID { return t.rules.ID }

// locked runs f as the table's owner, even if it has closed. A panic closes it.
func (t *Table) locked(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			t.crash(cause)
		}
	}()
	f()
}

// read runs f on an open table, with everything that was due done first. It changes nothing.
func (t *Table) read(f func() error) error {
	err := ErrClosed
	t.locked(func() {
		// Nothing falls due before the timer does.
		if !t.wakeAt.After(t.lobby.now()) {
			t.settle()
		}
		if !t.closed {
			err = f()
		}
	})
	return err
}

// do is read for an f that changes the table, and then does whatever follows from that.
func (t *Table) do(f func() error) error {
	return t.read(func() error {
		err := f()
		t.settle()
		return err
	})
}

// tell is do for a change that a closed table has no need of.
func (t *Table) tell(f func()) {
	_ = t.do(func() error {
		f()
		return nil
	})
}

// settle does what is due, tells the watchers, and sets the timer.
func (t *Table) settle() {
	if !t.closed {
		t.catchUp()
	}
	if !t.closed {
		t.publish()
		t.schedule()
	}
}

func (t *Table) crash(cause any) {
	t.lobby.log.Error("a table failed and was closed", "game", t.rules.ID, "cause", cause, "stack", string(debug.Stack()))
	t.close()
}

// close ends the table for good. What it still has to save stays queued.
func (t *Table) close() {
	t.stop()
	t.saving.remove = true
	t.saveWhole()
	t.lobby.forget(t)
}

// stop ends everything that the table has running.
func (t *Table) stop() {
	t.closed = true
	t.dropPlans()
	if t.timer != nil {
		t.timer.Stop()
	}
	for _, w := range t.watches {
		w.changed()
	}
}
