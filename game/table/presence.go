package table

import (
	"cmp"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table/seats"
)

const (
	// ClaimAfter is how long a rival must be away before the win can be claimed, unless the
	// game's rules are less patient.
	ClaimAfter = 2 * time.Minute
	// requestGrace is how long a request counts as presence, for browsers without a stream.
	requestGrace = 10 * time.Second
	// streamGrace hides the gap that a reload makes between two streams.
	streamGrace = time.Second
)

// UsualPatience is how long a live game of some rules waits for someone who is away.
func UsualPatience(rules *game.Rules) time.Duration { return cmp.Or(rules.Patience, ClaimAfter) }

// See notes a request, and reports whether the browser has a seat.
func (g *Game) See(browser Browser) (seated bool) {
	for _, s := range g.Seats {
		if g.MayMove(browser, s) {
			seated = true
			s.Presence.Until = g.Now.Add(requestGrace)
			g.noteSaw(s)
		}
	}
	return seated
}

func (g *Game) noteSaw(s *seats.Seat) {
	if !s.Saw {
		s.Saw = true
		g.Save()
	}
}

// Streaming tells whether any of a seat's devices has a stream open.
func (g *Game) Streaming(s *seats.Seat) bool {
	return slices.ContainsFunc(g.streams, func(browser Browser) bool { return g.MayMove(browser, s) })
}

func (g *Game) openStream(browser Browser) {
	g.streams = append(g.streams, browser)
	for _, s := range g.Seats {
		if g.MayMove(browser, s) {
			g.noteSaw(s)
		}
	}
}

// closeStream is told whether the browser hung up. Otherwise the stream was ended for its silence,
// and its page needs longer to open another.
func (g *Game) closeStream(browser Browser, hungUp bool) {
	i := slices.Index(g.streams, browser)
	if i >= 0 {
		g.streams = slices.Delete(g.streams, i, i+1)
	}
	for _, s := range g.Seats {
		switch {
		case !g.MayMove(browser, s):
		case hungUp:
			g.noteSaw(s) // only a live line can hang up
			s.Presence.Until = g.Now.Add(streamGrace)
		default:
			s.Presence.Until = g.Now.Add(requestGrace)
		}
	}
}

// WaitAfresh gives everyone who is away their whole patience again.
func (g *Game) WaitAfresh() {
	for _, s := range g.Seats {
		s.Presence.WaitAfresh(g.Now)
	}
}

func (g *Game) notePresence() {
	patience := g.Format.Absence(g).Patience
	for _, s := range g.Seats {
		if s.IsBot() {
			continue
		}
		if s.Presence.Update(g.Now, g.Streaming(s), patience) && g.Online() {
			g.Changed()
		}
		if s.Again && !s.Presence.Here {
			s.Again = false
			g.Changed()
			g.Save()
		}
	}
}

// tellPresence plays Away and Back for the games that want to know.
func (g *Game) tellPresence() {
	if !g.Online() || g.Format.Absence(g).Patience == seats.Endless {
		return
	}
	for i, s := range g.Seats {
		verb := game.Away
		if s.Presence.Here {
			verb = game.Back
		}
		if !s.Playing() || s.Presence.Told == verb || g.Stage() != Underway {
			continue
		}
		s.Presence.Told = verb
		if g.Rules.Verbs[verb] != nil {
			g.Impose(game.Seat(i+1), verb)
		}
	}
}
