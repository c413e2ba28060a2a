package trainer

import (
	"math/rand/v2"
	"testing"

	"slapjack/game/slapjack"
)

func slaps(n, millis int) slapjack.Tally {
	return slapjack.Tally{Good: n, Timed: n, Millis: n * millis}
}

func TestWeights(t *testing.T) {
	for name, c := range map[string]struct {
		sandwich    slapjack.Tally
		least, most int
	}{
		"as fast as the rest": {slaps(20, 400), ordinary, ordinary},
		"never met":           {slapjack.Tally{}, ordinary, ordinary},
		"only guessed":        {slapjack.Tally{Good: 9}, ordinary, ordinary},
		"slower":              {slaps(20, 600), 140, 170},
		"faster":              {slaps(20, 300), 60, 80},
		"one slip":            {slaps(20, 400).Plus(slapjack.Tally{Missed: 1}), 105, 120},
		"always missed":       {slapjack.Tally{Missed: 20}, heaviest, heaviest},
		"often mistaken":      {slaps(20, 400).Plus(slapjack.Tally{Bad: 10}), 150, heaviest},
	} {
		// Runs are not in the round, so they must not count.
		lately := slapjack.Breakdown{slapjack.Jack: slaps(20, 400), slapjack.Double: slaps(20, 400), slapjack.Sandwich: c.sandwich, slapjack.Run: {Missed: 99}}
		if w := Weigh(Classic().Patterns, lately); len(w) != 3 || w[slapjack.Sandwich] < c.least || w[slapjack.Sandwich] > c.most {
			t.Errorf("%s: %v", name, w)
		}
	}
}

func TestBeingSlowerNeverLowersAWeight(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, s := range everySetup() {
		lately := slapjack.Breakdown{}
		for _, c := range s.Patterns {
			lately[c] = slaps(1+rng.IntN(40), 100+rng.IntN(1400)).Plus(slapjack.Tally{Missed: rng.IntN(9), Bad: rng.IntN(9)})
		}
		before, slowed := Weigh(s.Patterns, lately), s.Patterns[rng.IntN(len(s.Patterns))]
		lately.Add(slowed, slapjack.Tally{Millis: rng.IntN(5000)})
		for c, weight := range Weigh(s.Patterns, lately) {
			if weight < lightest || weight > heaviest || c == slowed && weight < before[c] || c != slowed && weight > before[c] {
				t.Errorf("%s went from %d to %d when %s was slowed: %v", c.Name(), before[c], weight, slowed.Name(), lately)
			}
		}
	}
}
