package trainer

import (
	"strconv"
	"strings"
	"time"

	"slapjack/game/slapjack"
)

// The answers to a card, besides the milliseconds after which it was slapped.
const (
	// Passed is a card that had its time and was not slapped.
	Passed = "-"
	// Skipped is a card that a pause cut short or left out. It counts for nothing.
	Skipped = "x"
)

// Judge tallies a round. Its answers are one for each card, with commas between. Only the browser
// knows the times, so they may be lies; nobody else sees them.
func Judge(dealt []Card, answers string) (slapjack.Breakdown, error) {
	if strings.Count(answers, ",") != len(dealt)-1 {
		return nil, BadAnswers
	}
	b := slapjack.Breakdown{}
	for i, answer := range strings.Split(answers, ",") {
		card := dealt[i]
		good := card.Good != slapjack.NoCombo
		millis, err := strconv.ParseUint(answer, 10, 16)
		reaction := time.Duration(millis) * time.Millisecond
		switch {
		case answer == Skipped, answer == Passed && !good:
		case answer == Passed:
			b.Add(card.Good, slapjack.Tally{Missed: 1})
		case err != nil || reaction > card.Shown:
			return nil, BadAnswers
		case good:
			b.Add(card.Good, slapjack.GoodSlap(reaction))
		default:
			b.Add(card.Near, slapjack.Tally{Bad: 1})
		}
	}
	return b, nil
}
