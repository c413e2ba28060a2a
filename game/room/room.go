// Package room keeps people together across tables: a roster, who plays whom, and the standings.
//
// A room gives points for a game only after the game's result is in the database. It sends players
// to a table only after the room itself has been saved with that table in it. So after a crash it
// finds every game that anyone played, and counts each once. The package table has the order of locks.
package room

import (
	"errors"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"slapjack/game"
	"slapjack/game/table"
)

// Errors that callers turn into answers.
var (
	ErrClosed       = errors.New("the room has closed")
	ErrEnded        = errors.New("the evening is over")
	ErrLocked       = errors.New("the room is locked")
	ErrRemoved      = errors.New("the player was removed")
	ErrFull         = errors.New("the room is full")
	ErrNameTaken    = errors.New("a member has that name")
	ErrFaceTaken    = errors.New("another device has that face")
	ErrDeviceFull   = errors.New("the device has all the players that it can")
	ErrNotMember    = errors.New("the browser is not in the room")
	ErrNotHost      = errors.New("the browser is not the host's")
	ErrNoSuchMember = errors.New("no member has that name")
	ErrRemovingSelf = errors.New("a host cannot remove themselves")
	ErrWrongKey     = errors.New("the key is not the room's")
	ErrTooManySteer = errors.New("too many devices steer the room")
	ErrPlaying      = errors.New("games are being played")
	ErrNoPlayers    = errors.New("nobody is ready to play")
	ErrGroupHasRoom = errors.New("the group has a room open")
	ErrTooManyRooms = errors.New("the server has no room for another room")
	ErrTooManyOwned = errors.New("the browser hosts too many rooms")
)

const (
	// IdleLimit is how long a room stays open with no game, and nothing done in it.
	IdleLimit = 2 * time.Hour
	// shownEnded is that for a room whose evening was ended, or that everyone has left.
	shownEnded = 30 * time.Minute
)

// record is the part of a room that survives a restart.
type record struct {
	Code table.Code
	// Opener is the browser that made the room. The room counts as one of its own until it ends.
	Opener table.Browser `json:",omitempty"`
	// Group is the family or class that the room belongs to, if any.
	Group game.GroupID `json:",omitempty"`
	Class bool         `json:",omitempty"`
	// Kept is the family that a room of no group has become.
	Kept game.GroupID `json:",omitempty"`
	// EveningID is the address of the standings in history. Key makes a host.
	EveningID, Key string
	// Clock is the room's own time, which stands still while the server does. Used is when, by that
	// clock, something was last done in the room.
	Clock, Used time.Duration
	Members     []*member
	Admitted    MemberID
	Bars        []bar `json:",omitempty"`
	Locked      bool  `json:",omitempty"`
	Ended       bool  `json:",omitempty"`
	// Guests may come in by the code, on a site that is for members.
	Guests bool `json:",omitempty"`

	// Language is the code of the one that shared screens speak.
	Language string `json:",omitempty"`
	// Bill is what is being played, or was last. Rounds counts those so far.
	Bill   Bill
	Rounds int
	// Winners won at a table of the last round. Proposed is the game whose rules are being shown, if any.
	Winners  []MemberID `json:",omitempty"`
	Proposed game.ID    `json:",omitempty"`
	Games    []*pairing `json:",omitempty"`
	Arena    *arena     `json:",omitempty"`
}

// Room is one evening's people.
type Room struct {
	hall *Hall

	// mu is taken by locked and by nothing else. It guards all that follows.
	mu sync.Mutex
	record
	ticked          time.Time
	version         int64
	changed, closed bool
	saving          saving
	// indexed is what the hall finds the room by.
	indexed occupants
	// pace bounds how fast the room makes tables.
	pace *rate.Limiter

	standIn *member
	watches []*Watch
	screen  screen
}

// Code returns the code by which the room is found.
func (r *Room) Code() table.Code { return r.record.Code }

// locked runs f as the room's owner. A panic closes the room.
func (r *Room) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			r.hall.log.Error("a room failed and was closed", "cause", cause, "stack", string(debug.Stack()))
			r.closed = true
			r.touch()
		}
	}()
	f()
}

// change runs f on an open room, between doing what was due and doing what follows from f.
func (r *Room) change(f func() error) error {
	err := ErrClosed
	r.locked(func() {
		defer r.settle()
		r.advance()
		if r.closed {
			return
		}
		err = f()
		if r.changed {
			r.advance()
		}
	})
	return err
}

// do is change for a request, whose answer waits briefly until the room is stored.
func (r *Room) do(f func() error) error {
	defer r.AwaitSave()
	return r.change(f)
}

// tell is change for news that a closed room has no need of. It never waits for the database.
func (r *Room) tell(f func()) {
	_ = r.change(func() error {
		f()
		return nil
	})
}

// settle has any change stored, and then shown.
func (r *Room) settle() {
	if r.saving.due {
		r.hall.reindex(r, r.occupants())
	}
	r.queueSave()
	if r.saving.patience() <= 0 || r.hall.saver.failing.Load() {
		r.publish()
	}
}

// touch follows any change to the record.
func (r *Room) touch() { r.changed, r.saving.due = true, true }

// used is touch for a change that also puts off the room's closing.
func (r *Room) used() {
	r.Used = r.Clock
	r.touch()
}

// advance does everything that has fallen due.
func (r *Room) advance() {
	if r.closed || r.hall.serving.Err() != nil {
		return
	}
	now := r.hall.lobby.Now()
	r.Clock += now.Sub(r.ticked)
	r.ticked = now
	r.collect()
	r.notePresence()
	r.liftBars()
	if r.Arena != nil {
		r.runArena()
	}
	_ = r.layTables() // a game that the lobby has no room for waits for the next tick
	r.feature()
	if !r.playing() && r.Clock-r.Used >= r.idleLimit() {
		r.close()
	}
}

func (r *Room) idleLimit() time.Duration {
	if r.Ended || r.find(func(m *member) bool { return !m.Left }) == nil {
		return shownEnded
	}
	return IdleLimit
}

// end makes the evening's standings final. A class takes its faces back from every device.
func (r *Room) end() {
	r.stopPlay()
	r.Ended, r.Arena = true, nil
	r.Bars, r.Proposed = nil, ""
	for _, m := range r.Members {
		if m.Lent && r.Class {
			m.Devices = nil
		}
	}
	r.touch()
}

func (r *Room) close() {
	r.end()
	r.closed = true
}

// run keeps the room's time until it has closed and that is stored, or the server stops.
func (r *Room) run() {
	for {
		wait, done := time.Second, false
		r.locked(func() {
			r.advance()
			if r.playing() {
				wait = time.Second / 5
			}
		})
		r.locked(func() {
			r.settle()
			done = r.closed && r.saving.idle()
		})
		if done {
			r.hall.forget(r)
			return
		}
		select {
		case <-r.hall.serving.Done():
			return
		case <-time.After(wait):
		}
	}
}
