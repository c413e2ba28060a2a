package trainer

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"slapjack/game/cards"
	"slapjack/game/slapjack"
)

func seeded(s Setup, lately slapjack.Breakdown, n int) Round {
	return Round{Setup: s, Weights: Weigh(s.Patterns, lately), Seed: fmt.Append(nil, n)}
}

// everySetup has each choice of patterns once, with the paces in turn.
func everySetup() (setups []Setup) {
	combos := slapjack.Combos()
	for set := 1; set < 1<<len(combos); set++ {
		s := Setup{Pace: Paces[set%len(Paces)]}
		for i, c := range combos {
			if set>>i&1 == 1 {
				s.Patterns = append(s.Patterns, c)
			}
		}
		setups = append(setups, s)
	}
	return setups
}

func TestEverySetupDealsAFairMinute(t *testing.T) {
	for n, s := range everySetup() {
		dealt, beat := seeded(s, nil, n).Cards(), beats[s.Pace]
		if !slices.Equal(dealt, seeded(s, nil, n).Cards()) || slices.Equal(dealt, seeded(s, nil, n+1).Cards()) {
			t.Fatalf("%v: the seed does not decide the cards", s)
		}
		var pile []cards.Card
		var length time.Duration
		for _, c := range dealt {
			repeated := slices.Contains(pile, c.Face)
			pile, length = append(pile, c.Face), length+c.Shown
			switch {
			case repeated, len(pile) > longestPile:
				t.Fatalf("%v: the pile is %v", s, pile)
			case c.Good != slapjack.ComboOn(pile, s.Patterns), c.Near != slapjack.NoCombo && !s.Has(c.Near):
				t.Fatalf("%v: %v is dealt as %+v", s, pile, c)
			case c.Shown < beat*4/5, c.Shown > beat*6/5:
				t.Fatalf("%v: a card shows for %v", s, c.Shown)
			case c.Good != slapjack.NoCombo:
				pile, length = nil, length+Gap
			}
		}
		if length > Length+Gap || length < Length-beat*6/5 {
			t.Errorf("%v lasts %v", s, length)
		}
	}
}

func TestPatternsComeByTheirWeights(t *testing.T) {
	const rounds = 150
	s := Setup{Patterns: slapjack.Combos(), Pace: Steady}
	lately := slapjack.Breakdown{}
	for _, c := range s.Patterns {
		lately[c] = slaps(30, 400)
	}
	lately[slapjack.Run] = slaps(30, 900)
	good, decoys, all := map[slapjack.Combo]int{}, map[slapjack.Combo]int{}, 0
	for n := range rounds {
		for _, c := range seeded(s, lately, n).Cards() {
			decoys[c.Near]++
			if c.Good != slapjack.NoCombo {
				good[c.Good]++
				all++
			}
		}
	}
	weights := Weigh(s.Patterns, lately)
	for _, c := range s.Patterns {
		got, want := 100*float64(good[c])/float64(all), weights.Percent(c)
		t.Logf("%s: %.1f%% of good cards, for a weight of %d%%; %d decoys", c.Name(), got, want, decoys[c])
		if math.Abs(got-float64(want)) > 3 || decoys[c] == 0 {
			t.Errorf("%s is not dealt by its weight, or has no decoy", c.Name())
		}
	}
	if all < 10*rounds {
		t.Errorf("a round has %.1f good cards", float64(all)/rounds)
	}
}
