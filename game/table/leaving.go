package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// Leave gives up a seat. The format, or else the game, decides what that does to the result.
func (g *Game) Leave(s *seats.Seat) {
	n := g.NumberOf(s)
	if n == game.Nobody {
		return
	}
	g.runUntilNow()
	s.Left = true
	if g.match().Winner == game.Nobody {
		g.ForgetMatch()
	}
	g.Changed()
	g.Save()
	if g.Result == nil && !g.Format.Leave(g, s) {
		g.Impose(n, game.Leave)
	}
}

// walkOut is a person's own leave, for everyone who plays at their device. It gives no win to a
// rival who went first.
func (g *Game) walkOut(s *seats.Seat) {
	dealt := g.Tape.Options
	device := dealt.Device(g.NumberOf(s))
	beside := g.All(func(other *seats.Seat) bool {
		return other != s && other.Browser == s.Browser && dealt.Device(g.NumberOf(other)) == device
	})
	if g.Begun {
		g.claim(s)
	}
	g.Leave(s)
	for _, other := range beside {
		if !other.Left {
			g.Leave(other)
		}
	}
}

// absentRivals lists those whom a seat is waiting for, if they can be claimed against.
func (g *Game) absentRivals(of *seats.Seat) []*seats.Seat {
	if !g.Online() || g.Result != nil || of.Left || !g.Format.Absence(g).Claimable {
		return nil
	}
	return g.All(func(s *seats.Seat) bool { return s.Browser != of.Browser && s.Playing() && !s.Presence.Here })
}

func stillAwaited(s *seats.Seat) bool { return !s.Presence.Gone }

// claim plays leave for every rival who is gone.
func (g *Game) claim(s *seats.Seat) (refusal phrase.Message) {
	gone := slices.DeleteFunc(g.absentRivals(s), stillAwaited)
	for _, rival := range gone {
		g.Leave(rival)
	}
	patience := g.Format.Absence(g).Patience
	switch {
	case len(gone) > 0, g.Result != nil:
		return refusal
	case patience == seats.Endless:
		return game.NotInThisGame.Why
	default:
		return phrase.Say("table.too-soon-to-claim", phrase.Number("Seconds", int(patience/time.Second)))
	}
}

// dismiss takes out a player who may no longer play. They did not choose to go, so a game for two
// is called off rather than lost.
func (g *Game) dismiss(s *seats.Seat) {
	if len(g.Seats) == 2 && g.Stage() >= Awaiting {
		g.CallOff()
	}
	g.Leave(s)
}

// release gives up a browser's seat if it has no use for it, and closes the table if nobody else has.
func (g *Game) release(browser Browser) (released bool) {
	n := g.First(func(s *seats.Seat) bool { return g.MayMove(browser, s) })
	if n == game.Nobody {
		return true
	}
	s := g.At(n)
	if !s.Left && (g.Stage() == Underway || g.Streaming(s)) {
		return false
	}
	g.walkOut(s)
	g.closing = g.Deserted()
	return true
}

// abandon plays leave for each seat until there is a result, and closes the table.
// Whoever has been away longest leaves first; among those present, whoever is to move.
func (g *Game) abandon() {
	g.closing = true
	if g.Stage() != Underway {
		return
	}
	if g.Rules.RealTime && len(g.played()) == 0 {
		g.Halt(game.Unplayed, phrase.Say("table.nobody-played"))
	}
	turn := g.Standing().Turn
	lastSeen := func(s *seats.Seat) time.Time {
		switch {
		case !s.Presence.Here:
			return s.Presence.Since
		case g.NumberOf(s) == turn:
			return g.Now
		default:
			return g.Now.Add(time.Hour)
		}
	}
	people := g.All((*seats.Seat).Playing)
	slices.SortStableFunc(people, func(a, b *seats.Seat) int { return lastSeen(a).Compare(lastSeen(b)) })
	for _, s := range people {
		g.Leave(s)
	}
}
