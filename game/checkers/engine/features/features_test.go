package features

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slapjack/game/checkers/board"
)

func TestABlockHasOneStateForEachArrangement(t *testing.T) {
	squares, seen := []board.Square{1, 2, 5, 6, 9, 10, 13, 14}, map[int]bool{}
	for n := range blockStates {
		var men [3]board.Set
		for _, s := range squares {
			men[n%3] |= board.SetOf(s)
			n /= 3
		}
		if state := block(men[1], 0) + 2*block(men[2], 0); state < blockStates {
			seen[state] = true
		}
	}
	if len(seen) != blockStates {
		t.Errorf("%d states", len(seen))
	}
}

// Analysis accepts any position, however unlike a game's.
func TestAnyPositionFitsTheSheet(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		p := board.Position{Turn: board.Colour(rng.IntN(2))}
		black, white, crowned := rng.IntN(13), 1+rng.IntN(12), rng.IntN(5)
		for i, n := range rng.Perm(32)[:black+white] {
			square := board.SetOf(board.Square(n + 1))
			if i < black {
				p.Black |= square
			} else {
				p.White |= square
			}
			if i < black && n >= 28 || i >= black && n < 4 || rng.IntN(4) < crowned {
				p.Kings |= square
			}
		}
		var s Sheet
		s.Describe(p)
		if most := slices.Max(append(s.Mover.All(), s.Waiter.All()...)); int(most) >= Count {
			t.Fatalf("%s has feature %d", p.FEN(), most)
		}
	}
}

func TestShortestRun(t *testing.T) {
	for fen, want := range map[string]int{"B:WK1:B26": 1, "B:WK1:B17,22": 2, "B:W30,31:B22": 0, "B:WK1:B10": 0} {
		p, err := board.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := (&view{p.Black, p.White, p.Kings, p.Empty()}).shortestRun(); got != want {
			t.Errorf("%s: %d, not %d", fen, got, want)
		}
	}
}

func TestWeightsSurviveTheirFile(t *testing.T) {
	var w, read Weights
	w.Features[0], w.Features[Count-1] = Weight{1, -2}, Weight{-300, 400}
	w.Network.In[Inputs-1][0], w.Network.Out[Neurons-1] = -5, 6
	data, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	if err := read.UnmarshalBinary(data); err != nil || read != w {
		t.Errorf("they changed: %v", err)
	}
	if read.UnmarshalBinary(append(data, 0, 0, 0, 0)) == nil {
		t.Error("weights for other features were accepted")
	}
}
