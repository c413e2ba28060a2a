package table

import (
	"time"

	"slapjack/game"
)

const (
	// MostScreenLag leaves a pad as much again within the delay that a race forgives.
	MostScreenLag = 150 * time.Millisecond
	// screenTrusted is how long a screen's word on its delay holds.
	screenTrusted = 30 * time.Second
)

// screen is what a table knows of the shared screen that its pads look at.
type screen struct {
	lag   time.Duration
	heard time.Time
}

// NoteScreen records how long after a change a shared screen shows it.
func (t *Table) NoteScreen(lag time.Duration) {
	t.locked(func() { t.screen = screen{min(lag, MostScreenLag), t.lobby.now()} })
}

// timed returns a press as a move, and the game's time for it. A slap counts from when it arrived,
// however long it then waited in the server.
func (t *Table) timed(p Press, now time.Duration) (game.Move, time.Duration) {
	racing, races := t.state.(game.Racing)
	if !races || p.Verb != game.Slap {
		return p.Move, now
	}
	arrived := now
	if p.arrived.After(t.clock.since) {
		arrived = min(now, t.clock.at(p.arrived))
	}
	switch {
	case !p.At.IsZero():
		p.Move = t.aimAtScreen(racing, p, now)
	case arrived < now:
		p.Move = racing.Aim(p.Move, arrived, arrived)
	}
	// The log's times never fall.
	return p.Move, max(arrived, t.Tape.Clock)
}

// aimAtScreen turns a press on a pad into a move on what the shared screen showed at that moment.
func (t *Table) aimAtScreen(racing game.Racing, p Press, now time.Duration) game.Move {
	made := now - min(max(0, t.lobby.now().Sub(p.At)), now)
	if t.lobby.now().Sub(t.screen.heard) > screenTrusted {
		return racing.Aim(p.Move, made, made)
	}
	return racing.Aim(p.Move, made-t.screen.lag, made)
}
