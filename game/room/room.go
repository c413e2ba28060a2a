// Package room keeps people together across tables: a roster, who plays whom, and the standings.
// It is not for use outside this module.
//
// A room takes the locks of its tables while it holds its own, and never the other way round.
// It counts a result only once that is stored, and sends nobody to a table before the room that
// knows of the table is stored. So a crash can neither lose a point nor count one twice.
package room

import (
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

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
	ErrNotMember    = errors.New("the browser is not in the room")
	ErrNotHost      = errors.New("the browser is not the host's")
	ErrNoSuchMember = errors.New("no member has that name")
	ErrRemovingSelf = errors.New("a host cannot remove themselves")
	ErrWrongKey     = errors.New("the key is not the room's")
	ErrPlaying      = errors.New("games are being played")
	ErrNoPlayers    = errors.New("nobody is ready to play")
	ErrTooManyRooms = errors.New("the server has no room for another room")
	ErrTooManyOwned = errors.New("the browser hosts too many rooms")
)

const (
	// IdleLimit is how long a room stays open with no game, and nothing done in it.
	IdleLimit = 2 * time.Hour
	// shownEnded is how long the standings of an evening that was ended stay up.
	shownEnded = 30 * time.Minute
)

// record is the part of a room that survives a restart.
type record struct {
	Code table.Code
	// EveningID is the address of the standings in history. Key makes a host.
	EveningID, Key string
	// Clock is the room's own time, which stands still while the server does. Used is on it.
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
	Games  []*match `json:",omitempty"`
	Arena  *arena   `json:",omitempty"`
}

// Room is one evening's people.
type Room struct {
	hall *Hall
	// saving is taken before mu, and keeps saves in order. failing spares requests the wait for one.
	saving  sync.Mutex
	failing atomic.Bool

	// mu is taken by locked and by nothing else. It guards all that follows.
	mu sync.Mutex
	record
	ticked  time.Time
	version int64
	// savedAt is the Clock of the last save.
	savedAt                  time.Duration
	changed, unsaved, closed bool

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
			r.closed, r.unsaved, r.changed = true, true, true
		}
	}()
	f()
}

// do runs f on an open room between doing what was due and what follows, and then stores any change.
func (r *Room) do(f func() error) error {
	err := ErrClosed
	r.locked(func() {
		if r.advance(); r.closed {
			return
		}
		if err = f(); r.changed {
			r.advance()
		}
	})
	if !r.failing.Load() {
		r.save()
	}
	return err
}

// tell is do for a change that a closed room has no need of.
func (r *Room) tell(f func()) {
	_ = r.do(func() error {
		f()
		return nil
	})
}

// touch follows any change to the record, and used one that puts off closing.
func (r *Room) touch() { r.changed, r.unsaved = true, true }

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
	r.Clock, r.ticked = r.Clock+now.Sub(r.ticked), now
	r.collect()
	r.notePresence()
	if r.Arena != nil {
		r.runArena()
	}
	_ = r.layTables() // a game that the lobby has no room for waits for the next tick
	r.feature()
	if idle := r.Clock - r.Used; !r.playing() && (idle >= IdleLimit || r.Ended && idle >= shownEnded) {
		r.close()
	}
}

func (r *Room) close() {
	r.stopPlay()
	r.Ended, r.closed = true, true
	r.touch()
}

// run keeps the room's time until it has closed and that is stored, or the server stops.
func (r *Room) run() {
	for wait, done := time.Duration(0), false; !done; {
		select {
		case <-r.hall.serving.Done():
			return
		case <-time.After(wait):
		}
		r.locked(r.advance)
		r.save()
		r.locked(func() {
			if wait, done = time.Second, r.closed && !r.unsaved && !r.failing.Load(); r.playing() {
				wait = time.Second / 5
			}
		})
	}
	r.hall.forget(r)
}
