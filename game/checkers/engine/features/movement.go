package features

import "slapjack/game/checkers/board"

// The squares whose row has its first, second or third bit set, and the crowning row.
const (
	oddRows    board.Set = 0xf0 | 0xf0<<9 | 0xf0<<18 | 0xf0<<27
	outerPairs board.Set = 0xff<<9 | 0xff<<27
	farHalf    board.Set = 0xff<<18 | 0xff<<27
	farRow     board.Set = 0xf0 << 27
)

func around(s board.Set) board.Set { return s.Ahead(board.Black) | s.Ahead(board.White) }

// advance is the number of rows that our men have come, in all.
func (v *view) advance() int {
	men := v.ours &^ v.kings
	return (men & oddRows).Len() + 2*(men&outerPairs).Len() + 4*(men&farHalf).Len()
}

func stepsOnto(men, squares board.Set) int {
	return min((men<<4&squares).Len()+(men<<5&squares).Len(), 15)
}

// exposed is where a piece of ours could be jumped, if it came alone: the square that it left
// may be where the jumper lands.
func (v *view) exposed() board.Set {
	kings := v.theirs & v.kings
	return v.theirs>>4&(v.empty<<4|v.ours<<4&^(v.ours<<5)) | v.theirs>>5&(v.empty<<5|v.ours<<5&^(v.ours<<4)) |
		kings<<4&(v.empty>>4) | kings<<5&(v.empty>>5)
}

// shortestRun is the steps that a man in the far half needs to be crowned without passing
// next to a piece that faces it, or 0 if none can.
func (v *view) shortestRun() int {
	open := v.empty &^ v.theirs.Ahead(board.White)
	runners := v.ours &^ v.kings & farHalf
	for rows := 1; runners != 0; rows++ {
		runners = runners.Ahead(board.Black) & open
		if runners&farRow != 0 {
			return rows
		}
	}
	return 0
}
