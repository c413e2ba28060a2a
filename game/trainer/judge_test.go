package trainer

import (
	"errors"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"slapjack/game/slapjack"
)

func TestJudging(t *testing.T) {
	const jack, double, other = slapjack.Jack, slapjack.Double, slapjack.NoCombo
	dealt := []Card{{Shown: time.Second}, {Shown: time.Second, Near: double}, {Shown: time.Second, Good: jack}}
	for answers, want := range map[string]slapjack.Breakdown{
		"-,-,350":  {jack: slaps(1, 350)},
		"-,-,1000": {jack: slaps(1, 1000)},
		"-,-,99":   {jack: {Good: 1}},
		"0,400,-":  {other: {Bad: 1}, double: {Bad: 1}, jack: {Missed: 1}},
		"x,x,x":    {},
	} {
		if got, err := Judge(dealt, answers); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q: %v, %v", answers, got, err)
		}
	}
	for _, answers := range []string{"", "-,-", "-,-,-,-", "-,-,", "-,-,1001", "-,-,-1", "-,-,3.5", "-,-,soon", "-,-,99999999999999999999"} {
		if _, err := Judge(dealt, answers); !errors.Is(err, BadAnswers) {
			t.Errorf("%q: %v", answers, err)
		}
	}
}

func TestEveryGoodCardAndEverySlapCountsOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for n, s := range everySetup() {
		dealt := seeded(s, nil, n).Cards()
		var answers []string
		var good, slapped int
		for _, c := range dealt {
			answer := []string{Passed, Skipped, strconv.Itoa(rng.IntN(500))}[rng.IntN(3)]
			answers = append(answers, answer)
			if answer != Skipped && c.Good != slapjack.NoCombo {
				good++
			}
			if answer != Skipped && answer != Passed {
				slapped++
			}
		}
		b, err := Judge(dealt, strings.Join(answers, ","))
		if sum := b.Total(); err != nil || sum.Good+sum.Missed != good || sum.Good+sum.Bad != slapped {
			t.Errorf("%v: %+v, %v from %d good cards and %d slaps", s, sum, err, good, slapped)
		}
	}
}
