package features

import "slapjack/game/checkers/board"

// A block is four rows by four columns: eight squares, each with our man, theirs, or neither.
const (
	blockStates = 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3
	// blockMask is the block in our left-hand corner.
	blockMask = 0x6633
)

// blockCorners shifts blockMask across our half, and over two thirds of the middle rows. The
// other side's blocks cover the rest.
var blockCorners = [...]uint{0, 1, 2, 9, 10}

// ternary reads a byte's bits as digits in base three.
var ternary = func() (t [256]uint16) {
	for i := 1; i < len(t); i++ {
		t[i] = 3*t[i/2] + uint16(i%2)
	}
	return t
}()

func block(s board.Set, corner uint) int {
	s = s >> corner & blockMask
	return int(ternary[uint8(s|s>>7)])
}

// companyStates counts the ways to fill the four squares next to a king.
const companyStates = 3 * 3 * 3 * 3

// neighbours numbers the part of a set that is next to one bit of the board.
func neighbours(s board.Set, place int) int {
	s = s << 5 >> place
	return int(ternary[s&3|s>>7&12])
}

// describeShapes adds how the men stand. Pairs of rows speak for a block that is too rare to
// have earned a weight.
func (v *view) describeShapes(l *List) {
	ours, theirs := v.ours&^v.kings, v.theirs&^v.kings
	for i, corner := range blockCorners {
		l.add(blocks, i*blockStates+block(ours, corner)+2*block(theirs, corner))
	}
	for i := range 4 {
		l.add(rowPairs, i*256+int(uint8(ours>>(9*i))))
	}
}
