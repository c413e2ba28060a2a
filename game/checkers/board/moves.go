package board

import "slices"

// Move is a step or a whole jump. Two routes between the same squares are two moves.
type Move struct {
	Taken Set
	// route holds an index into strides for each hop of a jump, two bits each, the last hop lowest.
	route    uint32
	from, to uint8
}

// strides are the four diagonal steps in bits: two towards Black's end, then two towards White's.
var strides = [4]int{-5, -4, 4, 5}

// From is where the piece starts.
func (m Move) From() Square { return squareAt(m.from) }

// To is where the piece ends.
func (m Move) To() Square { return squareAt(m.to) }

// Slots is one more than the highest Slot.
const Slots = 35 * 35

// Slot numbers a move by its two ends, for tables of moves.
func (m Move) Slot() int { return int(m.from)*35 + int(m.to) }

// Path lists the starting square and every landing square.
func (m Move) Path() Path { return m.appendPath(make(Path, 0, 2+m.Taken.Len())) }

func (m Move) appendPath(path Path) Path {
	path = append(path, m.From())
	if m.Taken == 0 {
		return append(path, m.To())
	}
	at := int(m.from)
	for hop := m.Taken.Len() - 1; hop >= 0; hop-- {
		at += 2 * strides[m.route>>(2*hop)&3]
		path = append(path, squareAt(uint8(at)))
	}
	return path
}

// forces splits the side to move by where its pieces may go: down is towards square 32.
func (p Position) forces() (down, up, foes Set) {
	if p.Turn == Black {
		return p.Black, p.Black & p.Kings, p.White
	}
	return p.White & p.Kings, p.White, p.Black
}

// Jumpers returns the pieces of the side to move that can capture.
func (p Position) Jumpers() Set {
	down, up, foes := p.forces()
	return jumpers(down, up, foes, p.Empty())
}

func jumpers(down, up, foes, empty Set) Set {
	return down&((empty>>4&foes)>>4|(empty>>5&foes)>>5) | up&((empty<<4&foes)<<4|(empty<<5&foes)<<5)
}

// Steps counts the plain moves that the side to move would have if it need not capture.
func (p Position) Steps() int {
	down, up, _ := p.forces()
	empty := p.Empty()
	// Steps down never reach the lowest four bits, nor steps up the highest, so a pair fits one word.
	return ((down<<4&empty)<<29 | up>>4&empty).Len() + ((down<<5&empty)<<29 | up>>5&empty).Len()
}

// AppendMoves adds the legal moves to a list. It allocates only if the list runs out of room.
func (p Position) AppendMoves(list []Move) []Move {
	down, up, foes := p.forces()
	empty := p.Empty()
	able := jumpers(down, up, foes, empty)
	if able != 0 {
		for ; able != 0; able &= able - 1 {
			from, piece := able.firstBit(), able&-able
			j := jumper{foes: foes, empty: empty | piece, down: down&piece != 0, up: up&piece != 0}
			list = j.extend(list, Move{from: from, to: from})
		}
		return list
	}
	list = appendSteps(list, down<<4&empty, 4)
	list = appendSteps(list, down<<5&empty, 5)
	list = appendSteps(list, up>>4&empty, -4)
	return appendSteps(list, up>>5&empty, -5)
}

func appendSteps(list []Move, targets Set, stride int8) []Move {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.firstBit()
		list = append(list, Move{from: to - uint8(stride), to: to})
	}
	return list
}

// jumper is one piece in the middle of a capture. Its own starting square counts as empty.
// A man stays a man until the move is over, so reaching the far row ends its jump.
type jumper struct {
	foes, empty Set
	down, up    bool
}

// extend adds every way to finish a jump.
func (j *jumper) extend(list []Move, m Move) []Move {
	at := Set(1) << (m.to & 63)
	foes := j.foes &^ m.Taken
	before := len(list)
	if j.up {
		over := at >> 5 & foes
		if over>>5&j.empty != 0 {
			list = j.extend(list, Move{m.Taken | over, m.route << 2, m.from, m.to - 10})
		}
		over = at >> 4 & foes
		if over>>4&j.empty != 0 {
			list = j.extend(list, Move{m.Taken | over, m.route<<2 | 1, m.from, m.to - 8})
		}
	}
	if j.down {
		over := at << 4 & foes
		if over<<4&j.empty != 0 {
			list = j.extend(list, Move{m.Taken | over, m.route<<2 | 2, m.from, m.to + 8})
		}
		over = at << 5 & foes
		if over<<5&j.empty != 0 {
			list = j.extend(list, Move{m.Taken | over, m.route<<2 | 3, m.from, m.to + 10})
		}
	}
	if len(list) == before {
		list = append(list, m)
	}
	return list
}

// Moves returns the legal moves, in the order of their squares.
func (p Position) Moves() []Move {
	moves := p.AppendMoves(nil)
	slices.SortFunc(moves, func(a, b Move) int { return slices.Compare(a.Path(), b.Path()) })
	return moves
}

// Stuck tells whether the side to move has no legal move, and so has lost.
func (p Position) Stuck() bool { return p.Steps() == 0 && p.Jumpers() == 0 }
