package blackjack

import (
	"fmt"

	"slapjack/game"
)

const (
	cashedOut  game.Ending = "cashout"
	outOfChips game.Ending = "broke"
)

const (
	roundsPlayed  game.Measure = "rounds"
	netChips      game.Measure = "net"
	decisionsMade game.Measure = "decisions"
	bestPlays     game.Measure = "best-plays"
)

func (s *state) finish(ending game.Ending) {
	net, review := s.chips-StartingChips, s.coach.summary()
	outcome, standing := game.Draw, "level"
	s.sound = ""
	switch {
	case net > 0:
		outcome, standing, s.sound = game.Win, fmt.Sprintf("%d chips ahead", net), game.SoundWin
	case net < 0:
		outcome, standing = game.Loss, fmt.Sprintf("%d chips down", -net)
	}
	rounds := game.Count(s.rounds, "round", "rounds")
	reason := fmt.Sprintf("{1} cashed out %s after %s.", standing, rounds)
	switch {
	case s.chips < MinBet:
		ending, reason = outOfChips, fmt.Sprintf("{1} ran out of chips after %s.", rounds)
	case ending == game.Left && s.rounds == 0:
		outcome, reason = game.None, "{1} left before the first bet."
	case ending == game.Left:
		reason = fmt.Sprintf("{1} walked away %s after %s.", standing, rounds)
	}

	result := game.Shared(1, outcome, ending, game.Text(reason))
	result.Assisted = s.table.Help == BeforeDecisions
	score := &result.Scores[0]
	score.Detail = fmt.Sprintf("%s, %+d chips", rounds, net)
	if percent, ok := review.Accuracy(); ok {
		score.Detail += fmt.Sprintf(", %d%% best play", percent)
	}
	score.Measures = map[game.Measure]int{roundsPlayed: s.rounds, netChips: net, decisionsMade: review.Decisions, bestPlays: review.Best}
	s.result, s.stage, s.news = &result, Ended, reason
	s.beat++
}

func (s *state) Result() (game.Result, bool) {
	if s.result == nil {
		return game.Result{}, false
	}
	return *s.result, true
}
