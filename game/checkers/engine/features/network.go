package features

import (
	"math/bits"

	"slapjack/game/checkers/board"
)

// The network judges what no one feature can: how pieces all over the board bear on each other.
// Each neuron adds up a weight for every piece. If the sum is positive, its square counts.
const (
	// Neurons is the size of the network's one hidden layer.
	Neurons = 128
	// Inputs is one for each kind of piece on each bit of a board.Set.
	Inputs = len(Planes{}) * planeSize
	// Unit is a weight of one, from an input to a neuron or out of one.
	Unit = 256
	// MostInputWeight keeps a neuron's sum within 16 bits on a full board.
	MostInputWeight = 5 * Unit

	planeSize = 35
	// bias is a bit that is no square. It is always set, so its weights are where the sums start.
	bias board.Set = 1 << 8
)

// Network holds the weights into the neurons, and what the square of each one's sum is
// worth in hundredths of a man.
type Network struct {
	In  [Inputs][Neurons]int16
	Out [Neurons]int16
}

// Planes is the network's input: the mover's men and kings, then the waiter's, as the mover sees them.
type Planes [4]board.Set

// AppendInputs adds the number of each input that is on.
func (p Planes) AppendInputs(list []int) []int {
	for plane, set := range p {
		for ; set != 0; set &= set - 1 {
			list = append(list, inputOf(plane, set))
		}
	}
	return list
}

// inputOf numbers the first square of a set.
func inputOf(plane int, set board.Set) int {
	return plane*planeSize + bits.TrailingZeros64(uint64(set))
}
