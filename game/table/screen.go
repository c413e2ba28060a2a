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

func (s screen) lagAt(now time.Time) time.Duration {
	if now.Sub(s.heard) > screenTrusted {
		return 0
	}
	return s.lag
}

// NoteScreen records how long after a change a shared screen shows it.
func (t *Table) NoteScreen(lag time.Duration) {
	t.locked(func(g *Game) { g.screen = screen{min(lag, MostScreenLag), g.Now} })
}

// timed returns a press as a move, and the game's time for it. A slap counts from when it arrived,
// however long it then waited in the server.
func (g *Game) timed(p Press) (game.Move, time.Duration) {
	now := g.clock.at(g.Now)
	racing, races := g.state.(game.Racing)
	if !races || p.Verb != game.Slap {
		return p.Move, now
	}
	arrived := now
	if p.arrived.After(g.clock.since) {
		arrived = min(now, g.clock.at(p.arrived))
	}
	switch {
	case !p.At.IsZero():
		// A press on a pad is a move on what the shared screen showed at that moment.
		made := now - min(max(0, g.Now.Sub(p.At)), now)
		p.Move = racing.Aim(p.Move, made-g.screen.lagAt(g.Now), made)
	case arrived < now:
		p.Move = racing.Aim(p.Move, arrived, arrived)
	}
	// The log's times never fall.
	return p.Move, max(arrived, g.Tape.Clock)
}
