package trainer

import (
	"math"

	"slapjack/game/slapjack"
)

const (
	// faultMillis is the reaction that a miss or a bad slap is as bad as.
	faultMillis = 1500
	// doubt is how many ordinary slaps each pattern is credited with, so that one slip changes little.
	doubt = 3
	// A pattern comes between half and twice as often as an ordinary one.
	lightest = 50
	ordinary = 100
	heaviest = 200
)

// Weights says how often each of a round's patterns comes, relative to the others.
type Weights map[slapjack.Combo]int

// Weigh favours the patterns that have cost a player most time, against their own mean.
func Weigh(patterns []slapjack.Combo, lately slapjack.Breakdown) Weights {
	var all slapjack.Tally
	for _, c := range patterns {
		all = all.Plus(lately[c])
	}
	weights := Weights{}
	for _, c := range patterns {
		weights[c] = ordinary
		millis, tries := cost(all)
		if tries > 0 {
			mean := millis / tries
			millis, tries = cost(lately[c])
			ratio := (millis/mean + doubt) / (tries + doubt)
			// Squared, since reactions differ by little.
			weights[c] = min(max(int(math.Round(ordinary*ratio*ratio)), lightest), heaviest)
		}
	}
	return weights
}

func cost(t slapjack.Tally) (millis, tries float64) {
	faults := t.Missed + t.Bad
	return float64(t.Millis + faults*faultMillis), float64(t.Timed + faults)
}

func (w Weights) sum() (sum int) {
	for _, weight := range w {
		sum += weight
	}
	return sum
}

// Percent is a pattern's share of the good cards.
func (w Weights) Percent(c slapjack.Combo) int { return (100*w[c] + w.sum()/2) / w.sum() }
