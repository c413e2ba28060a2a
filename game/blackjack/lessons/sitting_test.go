package lessons

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
)

func TestADrillKeepsAnyHandFromATable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		s := solver.Situation{Up: cards.Rank(1 + rng.IntN(13)), AfterSplit: rng.IntN(2) == 0}
		var values solver.Hand
		for range 2 + rng.IntN(5) {
			rank := cards.Rank(1 + rng.IntN(13))
			s.Hand, values = append(s.Hand, rank), append(values, solver.Value(rank))
		}
		d := NewDrill(game.Hard, s)
		back := d.Situation()
		if !slices.Equal(slices.Sorted(slices.Values(back.Hand)), slices.Sorted(slices.Values(values))) ||
			back.AfterSplit != s.AfterSplit || s.AfterSplit && back.Hand[0] != values[0] || NewDrill(game.Hard, back) != d {
			t.Fatalf("%#v comes back as %#v", s, back)
		}
	}
}

func TestASittingIsTakenInOnce(t *testing.T) {
	long := NewDrill(game.Medium, solver.Situation{Hand: solver.Hand{2, 3, 4}, Up: 10})
	sittings := []Sitting{{Key: 4, Misplayed: []Drill{long, long}}}
	var p Progress
	if p.Asks(long) {
		t.Error("three cards are asked of a player who never held them")
	}
	p.Sat(sittings)
	if len(p.Reviews) != 1 || !p.Asks(long) {
		t.Fatalf("%+v", p)
	}
	p.Drilled(long, true)
	p.Sat(sittings)
	if p.Reviews[0].Passed != 1 {
		t.Errorf("the sitting counts again: %+v", p)
	}
	p.Sat([]Sitting{{Key: 5, Misplayed: []Drill{long}}})
	if !slices.Equal(p.Reviews, []Review{{Drill: long, Due: 1}}) {
		t.Errorf("a new mistake does not start the hand again: %+v", p)
	}
}
