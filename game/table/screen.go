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

// aim turns a press on a pad into a move on what the shared screen showed at that moment.
func (t *Table) aim(p Press, now time.Duration) game.Move {
	racing, races := t.state.(game.Racing)
	if !races || p.At.IsZero() {
		return p.Move
	}
	made := now - min(max(0, t.lobby.now().Sub(p.At)), now)
	if t.lobby.now().Sub(t.screen.heard) > screenTrusted {
		return racing.Aim(p.Move, made, made)
	}
	return racing.Aim(p.Move, made-t.screen.lag, made)
}
