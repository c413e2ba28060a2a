package blackjack

import (
	"fmt"

	"slapjack/game"
	"slapjack/game/phrase"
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
	// These leave out the table at which the coach shows the best play first.
	unaidedDecisions game.Measure = "unaided-decisions"
	unaidedBestPlays game.Measure = "unaided-best-plays"
)

func (s *state) finish(ending game.Ending) {
	net, review := s.chips-StartingChips, s.coach.review
	outcome, standing := game.Draw, phrase.Say("blackjack.level")
	switch {
	case net > 0:
		outcome, standing = game.Win, phrase.Say("blackjack.ahead", phrase.Count(net))
	case net < 0:
		outcome, standing = game.Loss, phrase.Say("blackjack.down", phrase.Count(-net))
	}
	rounds := phrase.Say("blackjack.rounds", phrase.Count(s.rounds))
	why := phrase.Say("blackjack.cashed-out", game.Who(1), phrase.Part("Standing", standing), phrase.Part("Rounds", rounds))
	switch {
	case s.chips < MinBet:
		ending, why = outOfChips, phrase.Say("blackjack.broke", game.Who(1), phrase.Part("Rounds", rounds))
	case s.rounds == 0 && !s.options.Predates(countsOnceBegun):
		ending = game.Unplayed
		outcome = game.None
		why = phrase.Say("blackjack.never-bet", game.Who(1))
	case s.rounds == 0 && ending == game.Left:
		outcome, why = game.None, phrase.Say("blackjack.never-bet", game.Who(1))
	case ending == game.Left:
		why = phrase.Say("blackjack.walked-away", game.Who(1), phrase.Part("Standing", standing), phrase.Part("Rounds", rounds))
	}

	result := game.Alike(1, outcome, ending, why)
	result.Assisted = s.table.Help == BeforeDecisions
	score, signed := &result.Scores[0], fmt.Sprintf("%+d", net)
	score.Brief = phrase.Say("blackjack.brief", phrase.Part("Rounds", rounds), phrase.Verbatim("Net", signed))
	if percent, ok := review.Accuracy(); ok {
		score.Brief = phrase.Say("blackjack.brief-judged", phrase.Part("Rounds", rounds), phrase.Verbatim("Net", signed), phrase.Number("Percent", percent))
	}
	score.Measures = map[game.Measure]int{roundsPlayed: s.rounds, netChips: net, decisionsMade: review.Decisions, bestPlays: review.Best}
	if !result.Assisted && !s.options.Predates(ranksAccuracy) {
		score.Measures[unaidedDecisions], score.Measures[unaidedBestPlays] = review.Decisions, review.Best
	}
	s.stage = Ended
	s.Finish(result, phrase.Message{})
	// Against the house there is no winner to announce.
	s.News = why
}

// Flawless tells whether a sitting's score is without a mistake.
func Flawless(score game.Score) bool {
	return score.Measures[bestPlays] == score.Measures[decisionsMade]
}
