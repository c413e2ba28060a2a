package lucky7

import (
	"math"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

const (
	byThreeSevens game.Ending = "three sevens"
	byPoints      game.Ending = "77 points"
	bySevenSevens game.Ending = "seven sevens"
	byLastCard    game.Ending = "last card"

	finalScore     game.Measure = "score"
	sevensWon      game.Measure = "sevens"
	jackpotsWon    game.Measure = "jackpots"
	threeSevensWon game.Measure = "three sevens"
	badSlaps       game.Measure = "bad slaps"
)

var figures = []game.Figure{
	{Label: "Highest score", Measure: finalScore, Summary: game.Highest},
	{Label: "Sevens won", Measure: sevensWon},
	{Label: "Jackpots", Measure: jackpotsWon},
	{Label: "Three sevens", Measure: threeSevensWon},
	{Label: "Bad slaps", Measure: badSlaps},
}

// goneAfter is how long before the end a player must have gone away to lose their place.
// It is longer than a reload, or a glance at another app.
const goneAfter = 10 * time.Second

// finishIfWon ends the game if the seat that has just scored has won.
func (s *state) finishIfWon(seat game.Seat) {
	win := func(ending game.Ending, why phrase.Message) {
		s.finish(game.Ranked(s.options.Seats(), func(other game.Seat) int {
			if other == seat {
				return math.MaxInt
			}
			return s.standing(other)
		}, ending, why))
	}
	p := s.players[seat]
	switch {
	case p.out: // the slap was made just before giving up
	case p.threeSevens > 0:
		win(byThreeSevens, phrase.Say("lucky7.three-sevens", game.Who(seat)))
	case p.score >= WinningScore:
		win(byPoints, phrase.Say("lucky7.reached", game.Who(seat), phrase.Number("Target", WinningScore), phrase.Number("Points", p.score)))
	case p.sevens >= WinningSevens:
		win(bySevenSevens, phrase.Say("lucky7.seven-sevens", game.Who(seat)))
	}
}

func points(n int) phrase.Message { return phrase.Say("points", phrase.Count(n)) }

// leaders lists those who share the highest score among the players who are still in.
func (s *state) leaders() (seats []game.Seat, best int) {
	in := s.seatsIn()
	best = s.players[in[0]].score
	for _, seat := range in {
		best = max(best, s.players[seat].score)
	}
	return slices.DeleteFunc(in, func(seat game.Seat) bool { return s.players[seat].score < best }), best
}

func (s *state) putOut(seat game.Seat) {
	s.players[seat].went = s.options.Seats() - len(s.seatsIn())
	s.players[seat].out = true
}

func (s *state) standing(seat game.Seat) int {
	if s.players[seat].out {
		return game.Gone(s.players[seat].went)
	}
	return s.players[seat].score
}

func (s *state) leadersWin(ending game.Ending, why phrase.Message) game.Result {
	return game.Ranked(s.options.Seats(), s.standing, ending, why)
}

func (s *state) cardsRanOut(now time.Duration) game.Result {
	absent := s.dropAbsent(now)
	leaders, best := s.leaders()
	if len(leaders) == 1 {
		return s.leadersWin(byLastCard, phrase.Join(absent, phrase.Say("lucky7.ran-out", game.Who(leaders[0]), phrase.Part("Points", points(best)))))
	}
	return s.leadersWin(byLastCard, phrase.Join(absent, phrase.Say("lucky7.ran-out-level", phrase.Part("Points", points(best)))))
}

// dropAbsent puts out those who have gone, unless every person has.
func (s *state) dropAbsent(now time.Duration) (news phrase.Message) {
	people := slices.DeleteFunc(s.seatsIn(), func(seat game.Seat) bool { return !s.isPerson(seat) })
	gone := slices.DeleteFunc(slices.Clone(people), func(seat game.Seat) bool {
		return !s.players[seat].away || now-s.players[seat].awaySince < goneAfter
	})
	if len(gone) == len(people) {
		return phrase.Message{}
	}
	for _, seat := range gone {
		s.putOut(seat)
		news = phrase.Join(news, phrase.Say("lucky7.was-away", game.Who(seat)))
	}
	return news
}

func (s *state) begun() bool { return len(s.pile) > 0 || s.options.Predates(countsOnceBegun) }

func (s *state) stop(seat game.Seat) error {
	switch {
	case seat != s.host():
		return game.Refuse(phrase.Say("lucky7.only-host-stops", game.Who(s.host())))
	case !s.started:
		return game.Refuse(phrase.Join(phrase.Say("lucky7.not-started"), s.waitingMessage(seat)))
	}
	s.endWith(func() game.Result {
		leaders, _ := s.leaders()
		switch {
		case !s.begun():
			return game.Void(s.options.Seats())
		case s.options.Rated && !slices.Contains(leaders, seat):
			return s.leadersWin(game.Stopped, phrase.Say("lucky7.stopped-behind", game.Who(seat)))
		default:
			return game.Alike(s.options.Seats(), game.None, game.Stopped, phrase.Say("lucky7.stopped", game.Who(seat)))
		}
	})
	return nil
}

func (s *state) giveUp(m game.Move, now time.Duration) error {
	ending, news := game.GivingUp(m)
	host := s.host()
	switch {
	case !s.started && m.Verb == game.Resign && s.options.Opponent == game.Online:
		// It would close the table to those who are still to join.
		return game.Refuse(phrase.Say("lucky7.leave-instead"))
	case game.EndsGame(s.options, m):
		s.endWith(func() game.Result { return game.Concede(s.options, m, s.begun()) })
	case game.GoesOn(s.options, func(seat game.Seat) bool { return seat != m.Seat && !s.players[seat].out }):
		s.putOut(m.Seat)
		if m.Seat == host {
			news = phrase.Join(news, phrase.Say("lucky7.new-host", game.Who(s.host())))
		}
		s.Report("", news)
		s.settleRaces(now)
	case !s.begun():
		s.finish(game.Void(s.options.Seats()))
	default:
		s.endWith(func() game.Result {
			s.putOut(m.Seat)
			return s.leadersWin(ending, news)
		})
	}
	return nil
}

// endWith pays the slaps that are already made, and unless one of them wins, ends the game
// with the given result.
func (s *state) endWith(result func() game.Result) {
	for !s.Over() {
		card := s.oldestRace()
		if card != nil {
			s.pay(card)
		} else {
			s.finish(result())
		}
	}
}

func (s *state) finish(r game.Result) {
	goodCards := len(slices.DeleteFunc(slices.Clone(s.pile), func(c laidCard) bool { return !c.good() }))
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		score.Brief = phrase.Say("lucky7.brief", phrase.Part("Points", points(p.score)), phrase.Count(p.sevens),
			phrase.Part("BadSlaps", phrase.Say("bad-slaps", phrase.Count(p.badSlaps))))
		score.Measures = map[game.Measure]int{
			finalScore: p.score, sevensWon: p.sevens, jackpotsWon: p.jackpots, threeSevensWon: p.threeSevens, badSlaps: p.badSlaps,
		}
		score.Reactions = slices.Clone(p.reactions)
		score.Slaps = game.Slaps{Good: p.goodSlaps, Bad: p.badSlaps, Missed: goodCards - p.goodSlaps}
	}
	s.countdown = 0
	s.Finish(r, phrase.Message{})
}
