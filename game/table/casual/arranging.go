package casual

import (
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

// hasRoom tells whether there is an open place, or space for one more.
func hasRoom(g *table.Game) bool {
	return slices.Contains(g.Vacancies, seats.Open) || g.Places() < g.Rules.MostSeats
}

// arrange plays one of the starter's changes to the seats.
func arrange(g *table.Game, by *seats.Seat, m game.Move) phrase.Message {
	switch {
	case !g.Rules.Allows(m.Verb):
		return game.NotInThisGame.Why
	case !g.Arranging():
		return phrase.Say("table.seats-fixed")
	case !atStartersDevice(g, by):
		return phrase.Say("table.only-host", game.Who(max(1, g.Starter())))
	case m.Verb == game.AddBot:
		return addBot(g, game.Level(m.Args[0]))
	}
	n, _ := m.Number(0)
	if n < 1 || n > len(g.Seats) {
		return phrase.Say("table.no-such-seat")
	}
	s := g.At(game.Seat(n))
	if m.Verb == game.Free {
		return free(g, s, m.Args[1:])
	}
	millis, _ := m.Number(1)
	return giveHeadStart(g, s, millis)
}

func addBot(g *table.Game, level game.Level) (refusal phrase.Message) {
	if !hasRoom(g) {
		return phrase.Say("table.full")
	}
	g.TakeVacancy(seats.Open)
	g.AddBot(level)
	dealToNewLineup(g)
	return refusal
}

// free may be told the seat's emblem, so as not to free whoever has moved up into it.
func free(g *table.Game, s *seats.Seat, emblem []string) (refusal phrase.Message) {
	switch {
	case len(emblem) > 0 && emblem[0] != s.Emblem:
		return phrase.Say("table.moved-on")
	case s == g.At(g.Starter()):
		return phrase.Say("table.host-stays")
	case !g.Online() && len(g.Seats) == 2:
		return phrase.Say("table.needs-two")
	}
	g.Unseat(func(other *seats.Seat) bool { return other == s }, phrase.Say("table.seat-freed"))
	if !g.Online() {
		g.Vacancies = nil
	}
	dealToNewLineup(g)
	return refusal
}

func giveHeadStart(g *table.Game, s *seats.Seat, millis int) (refusal phrase.Message) {
	if millis > seats.LongestHeadStart || s.IsBot() {
		return phrase.Say("table.bad-head-start")
	}
	s.HeadStart = millis
	g.Deal()
	return refusal
}

func dealToNewLineup(g *table.Game) {
	g.ForgetScore()
	g.Deal()
}

// Swap exchanges the two players at one keyboard, between games.
func Swap(t *table.Table, browser table.Browser) error {
	return t.Do(func(g *table.Game) error {
		if !g.Holds(browser, 1) || !g.Holds(browser, 2) {
			return table.ErrNotYourSeat
		}
		if g.Stage() == table.Underway || g.Format.Terms().ForPoints {
			return table.ErrUnderway
		}
		g.Seats[0], g.Seats[1] = g.Seats[1], g.Seats[0]
		if g.Result != nil {
			g.DealAgain()
		} else if g.Tape.Options.HeadStarts != nil {
			g.Deal()
		}
		g.Reseated()
		return nil
	})
}
