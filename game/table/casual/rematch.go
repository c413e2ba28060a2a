package casual

import (
	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

func askAgain(g *table.Game, s *seats.Seat) (refusal phrase.Message) {
	if g.Result == nil {
		return phrase.Say("table.not-over")
	}
	s.Again, s.Left = true, false
	g.Changed()
	g.Save()
	dealIfAgreed(g)
	return refusal
}

// dealIfAgreed deals once every device that is still at the table has asked.
func dealIfAgreed(g *table.Game) {
	asking := func(s *seats.Seat) bool { return s.Again && !s.Left }
	undecided := func(s *seats.Seat) bool {
		deviceAsks := g.Any(func(other *seats.Seat) bool { return asking(other) && other.Browser == s.Browser })
		return s.IsPerson() && !s.Vacated() && !deviceAsks
	}
	if !g.Any(asking) || g.Online() && g.Any(undecided) {
		return
	}
	if g.Online() {
		freeVacated(g)
	}
	g.DealAgain()
}

// AskAgainFor is a player's asking to play again, in their absence.
func AskAgainFor(t *table.Table, id game.PlayerID) {
	t.Tell(func(g *table.Game) {
		s := g.SeatOf(id)
		if s != nil {
			askAgain(g, s)
		}
	})
}
