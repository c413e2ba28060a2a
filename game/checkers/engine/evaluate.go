package engine

import (
	_ "embed"
	"sync"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine/features"
)

// fitted is written by cmd/tools/tune.
//
//go:embed weights.bin
var fitted []byte

// weights waits to be used, so that the tuner can run while the file does not fit the features.
var weights = sync.OnceValue(func() *features.Packed {
	w := new(features.Weights)
	if err := w.UnmarshalBinary(fitted); err != nil {
		panic(err)
	}
	return w.Pack()
})

func material(pieces, kings board.Set) Score { return Score(features.Material(pieces, kings)) }

// evaluate judges a position in which the side to move has no capture.
func evaluate(p board.Position) Score {
	judge := weights().Judge()
	return estimate(&judge, p)
}

// estimate is evaluate for a caller that has a series of similar positions.
func estimate(judge *features.Judge, p board.Position) Score {
	return min(max(Score(judge.Score(p)), 1-Sure), Sure-1)
}
