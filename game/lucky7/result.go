package lucky7

import (
	"fmt"
	"slices"
	"time"

	"slapjack/game"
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

// finishIfWon ends the game if the seat that has just scored has won.
func (s *state) finishIfWon(seat game.Seat) {
	win := func(ending game.Ending, deed string) {
		s.finish(game.Won(s.options.Seats(), seat, ending, seat.Name()+game.Text(deed)))
	}
	switch p := s.players[seat]; {
	case p.out: // the slap was made just before giving up
	case p.threeSevens > 0:
		win(byThreeSevens, " slapped three 7s.")
	case p.score >= WinningScore:
		win(byPoints, fmt.Sprintf(" reached %d points, with %d.", WinningScore, p.score))
	case p.sevens >= WinningSevens:
		win(bySevenSevens, " won seven of the eight 7s.")
	}
}

func (s *state) highestScore() game.Result {
	in := s.seatsIn()
	best := s.players[in[0]].score
	for _, seat := range in {
		best = max(best, s.players[seat].score)
	}
	leaders := slices.DeleteFunc(in, func(seat game.Seat) bool { return s.players[seat].score < best })
	points := game.Text(game.Count(best, "point", "points"))
	if len(leaders) == 1 {
		return game.Won(s.options.Seats(), leaders[0], byLastCard, "The cards ran out with "+leaders[0].Name()+" ahead, on "+points+".")
	}
	r := game.Shared(s.options.Seats(), game.Loss, byLastCard, "The cards ran out with the lead shared, on "+points+".")
	for _, seat := range leaders {
		r.Scores[seat-1].Outcome = game.Draw
	}
	return r
}

func (s *state) stop(seat game.Seat) error {
	switch {
	case seat != s.host():
		return game.Refusal("Only the host, " + s.host().Name() + ", can stop the dealer.")
	case !s.started:
		return game.Refusal("The dealer has not started. " + s.waitingMessage(seat))
	}
	s.endWith(func() game.Result {
		return game.Shared(s.options.Seats(), game.None, game.Stopped, seat.Name()+" stopped the dealer.")
	})
	return nil
}

func (s *state) giveUp(m game.Move, now time.Duration) error {
	ending, news := game.Left, m.Seat.Name()+" left the table."
	if m.Verb == game.Resign {
		ending, news = game.Resigned, m.Seat.Name()+" resigned."
	}
	switch in := s.seatsIn(); {
	case !s.started && m.Verb == game.Resign && s.options.Opponent == game.Online:
		// It would close the table to those who are still to join.
		return game.Refusal("The game has not started. You can leave the table without a loss.")
	case s.options.Seats() == 2:
		s.endWith(func() game.Result { return game.GiveUp(s.options, m) })
	case len(in) == 2:
		last := in[1-slices.Index(in, m.Seat)]
		s.endWith(func() game.Result { return game.Won(s.options.Seats(), last, ending, news) })
	default:
		s.players[m.Seat].out = true
		if m.Seat == in[0] {
			news += " " + s.host().Name() + " is the host now."
		}
		s.report("", news)
		s.settleRaces(now)
	}
	return nil
}

// endWith pays the slaps that are already made, and unless one of them wins, ends the game
// with the given result.
func (s *state) endWith(result func() game.Result) {
	for s.result == nil {
		if card := s.oldestRace(); card != nil {
			s.pay(card)
		} else {
			s.finish(result())
		}
	}
}

func (s *state) finish(r game.Result) {
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		if p.out {
			score.Outcome = game.Loss
		}
		score.Detail = game.Count(p.score, "point", "points") + ", " + game.Count(p.sevens, "seven", "sevens") +
			", " + game.Count(p.badSlaps, "bad slap", "bad slaps")
		score.Measures = map[game.Measure]int{
			finalScore: p.score, sevensWon: p.sevens, jackpotsWon: p.jackpots, threeSevensWon: p.threeSevens, badSlaps: p.badSlaps,
		}
		score.Reactions = slices.Clone(p.reactions)
	}
	s.result, s.countdown = &r, 0
	sound := game.SoundWin
	if r.Winner() == game.Nobody {
		sound = ""
	}
	s.report(sound, r.Announcement())
}

func (s *state) Result() (game.Result, bool) {
	if s.result == nil {
		return game.Result{}, false
	}
	return *s.result, true
}
