package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// Halt ends a game over the head of its rules, with no winner.
func (g *Game) Halt(ending game.Ending, why phrase.Message) {
	g.finish(game.Alike(g.Tape.Options.Seats(), game.None, ending, why))
}

// CallOff ends the game with no winner, whoever has given up, unless it is over.
func (g *Game) CallOff() {
	if g.Result != nil {
		return
	}
	for _, s := range g.Seats {
		s.Quit = nil
	}
	ending := game.Unplayed
	if g.Begun {
		ending = game.Stopped
	}
	g.Halt(ending, phrase.Say("table.called-off"))
}

// Forfeit makes a seat lose on time, or for not being there.
func (g *Game) Forfeit(n game.Seat, q seats.Quit) {
	g.NoteQuit(g.At(n), q)
	g.Save()
	g.Impose(n, game.Resign)
}

// OutOfTime is how a seat forfeits that has not moved in time.
func OutOfTime(n game.Seat) seats.Quit {
	return seats.Quit{Ending: game.TimedOut, Why: phrase.Say("table.out-of-time", game.Who(n))}
}

// CountQuits makes losers of the seats that have a Quit, where the rules would let the game pass.
func (g *Game) CountQuits(result game.Result) game.Result {
	first := g.FirstQuit()
	stayed := func(s *seats.Seat) bool { return s.Quit == nil }
	switch {
	case first == nil, len(g.Seats) == 1, result.Ending == game.Unplayed && !g.Any(stayed):
		return result
	case result.Scores[0].Placing() > 0:
		if len(g.Seats) == 2 {
			result.Ending, result.Why = first.Ending, first.Why
		}
		return result
	}
	g.Begun = true
	return game.Ranked(len(g.Seats), func(n game.Seat) int {
		if stayed(g.At(n)) {
			return 0
		}
		return game.Gone(g.At(n).Quit.Order)
	}, first.Ending, first.Why)
}

func (g *Game) finish(result game.Result) {
	g.bots.dropPlans()
	result = g.Format.Count(g, result)
	played := g.played()
	if g.playedItself(result, played) {
		result = game.Alike(len(result.Scores), game.None, game.Unplayed, phrase.Say("table.nobody-played"))
	}
	g.Result, g.Ended = &result, g.Now
	g.Unrated = g.Unrated || len(played) < len(g.Seats)
	g.Changed()
	g.Save()
	g.Format.Follow(g, Event{Kind: HasEnded})
	if !g.recorded() {
		return
	}
	for i, s := range g.Seats {
		if result.Scores[i].Outcome == game.Win {
			s.Player.Wins++
			s.Won++
		}
	}
	g.countDuel(result.Winner())
	g.keepAsPrevious()
	g.owed.results = append(g.owed.results, g.history())
	g.SaveNow()
}

// played lists the people who have made a move of the game itself.
func (g *Game) played() (people []game.Seat) {
	for seat, verb := range g.Tape.Log.Verbs() {
		if verb != game.Start && g.kindOf(verb) == MovedOn && g.At(seat).IsPerson() && !slices.Contains(people, seat) {
			people = append(people, seat)
		}
	}
	return people
}

// playedItself is true of a win for a person that the clock alone brought about.
func (g *Game) playedItself(result game.Result, played []game.Seat) bool {
	winner := result.Winner()
	if !g.Rules.RealTime || len(played) > 0 || winner == game.Nobody || g.At(winner).IsBot() {
		return false
	}
	return result.Ending != game.Resigned && result.Ending != game.Left && result.Ending != game.TimedOut
}

// recorded tells whether the game that has ended goes into history.
func (g *Game) recorded() bool {
	practice := g.Rules.Practice != nil && g.Rules.Practice(g.Tape.Options)
	return g.Begun && g.Result.Ending != game.Unplayed && !practice
}

func (g *Game) history() game.Record {
	r := game.Record{ID: g.GameID, Tape: g.Tape, Result: *g.Result, Ended: time.Now(), Length: g.Tape.Clock - g.Began, Unrated: g.Unrated, Figures: g.Rules.Figures}
	r.MatchWinner = g.match().Winner
	r.Evening = g.Format.Terms().Evening
	for _, s := range g.Seats {
		r.Players = append(r.Players, s.Player.ID)
		r.Numbers = append(r.Numbers, s.Number)
		r.Aliases = append(r.Aliases, s.Alias)
	}
	return r
}
