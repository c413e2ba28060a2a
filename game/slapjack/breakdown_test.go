package slapjack

import (
	"maps"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
	"slapjack/game/race"
)

func TestNearMisses(t *testing.T) {
	for pile, want := range map[string]Combo{
		"QS": Jack, "7S 8H": Double, "7S KH 8D": Sandwich, "7S 2H KD 7C": Sandwich, "KS 5H QD": Marriage, "JS QH": Marriage,
		"7S 4H": Tens, "5S 6H 8D": Run, "KS AH 2D": Run, "5S KH 9D 6C": Ends, "2S": NoCombo, "3S 9H": NoCombo,
	} {
		if got := NearMiss(cards.List(pile), Combos()); got != want {
			t.Errorf("%s is near %s, not %s", pile, got.Name(), want.Name())
		}
	}
	if got := NearMiss(cards.List("JS QH"), []Combo{Double}); got != Double {
		t.Errorf("a pile is near %s, which is not in play", got.Name())
	}
}

func TestAResultBreaksSlapsDownByPattern(t *testing.T) {
	g := dealt(t, "7S JS 2S 9S 4S", "7H QH 5H KH")
	g.then("1 play", "2 play", "1 play", "1 slap").pauseEnds().then("2 play")
	r, _ := g.then("2 slap").pauseEnds().then("2 resign").Result()
	for i, want := range []Breakdown{
		{Jack: {Good: 1, Timed: 1, Millis: 400}, Double: {Missed: 1}},
		{Jack: {Missed: 1, Bad: 1}, Double: {Missed: 1}},
	} {
		if got := BreakdownOf(r.Scores[i].Measures); !maps.Equal(got, want) {
			t.Errorf("seat %d has %v, want %v", i+1, got, want)
		}
	}
}

func TestABreakdownAddsUpToItsScore(t *testing.T) {
	for n := range 300 {
		house := [][]string{nil, {"slaps", "jack,double,sandwich,marriage,ends,tens,run"}, {"penalty", "burn", "slaps", "ends,sandwich"}}[n%3]
		s, rng := deal(gametest.Options(t, Rules, house...), gametest.Seed(n)), rand.New(rand.NewPCG(uint64(n), 5))
		r, over := s.Result()
		for now := time.Duration(0); !over; r, over = s.Result() {
			now += time.Duration(rng.IntN(900)) * ms
			gametest.RunUntil(s, now)
			v := s.View(game.Nobody).(*View)
			move := game.NewMove(v.Turn, Play)
			if rng.IntN(12) == 0 || v.Turn == game.Nobody || v.Combo != NoCombo && rng.IntN(2) == 0 {
				move = game.NewMove(game.Seat(1+rng.IntN(2)), race.Verb)
			}
			_ = s.Apply(move, now) // a move in a pause is refused, as in real play
		}
		for _, score := range r.Scores {
			sum := BreakdownOf(score.Measures).Total()
			if (game.Slaps{Good: sum.Good, Bad: sum.Bad, Missed: sum.Missed}) != score.Slaps || sum.Timed != len(score.Reactions) {
				t.Errorf("game %d: %+v, but %+v with %d reactions", n, sum, score.Slaps, len(score.Reactions))
			}
		}
	}
}

func TestOlderRulesHaveNoBreakdown(t *testing.T) {
	log, err := os.ReadFile("testdata/version1.log")
	if err != nil {
		t.Fatal(err)
	}
	for version := 1; version <= Rules.Version; version++ {
		s, err := Rules.Replay(game.Tape{Version: version, Options: gametest.Options(t, Rules, "opponent", "online"), Seed: gametest.Seed(16), Log: log, Clock: time.Hour}, nil)
		if err != nil {
			t.Fatal(err)
		}
		r, _ := s.Result()
		if got := r.Scores[0].Measures; maps.Equal(got, map[game.Measure]int{pilesWon: 11, badSlaps: 0}) != (version < breaksDown) {
			t.Errorf("version %d measures %v", version, got)
		}
	}
}
