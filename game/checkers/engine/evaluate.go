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
var weights = sync.OnceValue(func() *features.Weights {
	w := new(features.Weights)
	if err := w.UnmarshalBinary(fitted); err != nil {
		panic(err)
	}
	return w
})

func material(pieces, kings board.Set) Score { return Score(features.Material(pieces, kings)) }

// evaluate judges a position in which the side to move has no capture.
func evaluate(p board.Position) Score {
	var sheet features.Sheet
	sheet.Describe(p)
	return min(max(Score(weights().Score(&sheet)), 1-Sure), Sure-1)
}
