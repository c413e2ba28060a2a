package features

import (
	"encoding/binary"
	"fmt"

	"slapjack/game/checkers/board"
)

// Grain is the number of units of weight in a hundredth of a man.
const Grain = 8

// FullBoard is the number of pieces at which only early weights count.
const FullBoard = 2 * board.Pieces

// Weight is what a feature is worth on a full board, and what it tends to on an empty one.
type Weight struct{ Early, Late int16 }

// Weights is everything that is fitted.
type Weights struct {
	Features [Count]Weight
	Network  Network
}

// MarshalBinary writes the weights in order, little-endian.
func (w *Weights) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, w)
}

// UnmarshalBinary reads what MarshalBinary wrote for the same features.
func (w *Weights) UnmarshalBinary(data []byte) error {
	want := binary.Size(w)
	if len(data) != want {
		return fmt.Errorf("the weights have %d bytes, and the features need %d: fit them again", len(data), want)
	}
	_, err := binary.Decode(data, binary.LittleEndian, w)
	return err
}
