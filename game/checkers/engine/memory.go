package engine

import (
	"math/bits"

	"slapjack/game/checkers/board"
)

// key is a position's hash.
type key uint64

func keyOf(p board.Position) key {
	mix := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		return high ^ low
	}
	pieces := mix(uint64(p.Black)^0x9e3779b97f4a7c15, uint64(p.White)^0xc2b2ae3d27d4eb4f)
	return key(mix(pieces^0x165667b19e3779f9, (uint64(p.Kings)<<1|uint64(p.Turn))^0xd6e8feb86659fd93))
}

// bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// entry is what a search found out about one position, in eight bytes.
type entry struct {
	check uint32
	score int16
	depth int8
	// hint holds the bound in its low two bits, and above them the best move's place in the list.
	hint uint8
}

func (e entry) bound() bound { return bound(e.hint & 3) }
func (e entry) best() int    { return int(e.hint >> 2) }

// mostEntries makes a table of 4 MB.
const mostEntries = 1 << 19

// memory is the transposition table. Each position has a pair of slots: one keeps the deeper
// search, and the other the latest.
type memory struct{ entries []entry }

// reset empties the table. A short search uses only part of it, and so has less to clear.
func (m *memory) reset(nodes int) {
	if m.entries == nil {
		m.entries = make([]entry, mostEntries)
	}
	m.entries = m.entries[:min(mostEntries, 2<<bits.Len(uint(min(nodes, mostEntries))))]
	clear(m.entries)
}

func (m *memory) pair(k key) (*[2]entry, uint32) {
	return (*[2]entry)(m.entries[int(k)&(len(m.entries)-2):]), uint32(k >> 32)
}

// recall returns the entry for a position. With none, its bound is zero.
func (m *memory) recall(k key) entry {
	pair, check := m.pair(k)
	switch check {
	case pair[0].check:
		return pair[0]
	case pair[1].check:
		return pair[1]
	default:
		return entry{}
	}
}

func (m *memory) store(k key, depth int, score Score, b bound, best int) {
	pair, check := m.pair(k)
	slot := &pair[1]
	if pair[0].check == check || depth >= int(pair[0].depth) {
		slot = &pair[0]
	}
	*slot = entry{check, int16(score), int8(depth), uint8(best)<<2 | uint8(b)}
}

// shifted moves the point from which a win's distance is counted by some plies. The table
// counts from the position itself, and the search from the root.
func (s Score) shifted(plies int) Score {
	switch {
	case !s.sure():
		return s
	case s > 0:
		return s + Score(plies)
	default:
		return s - Score(plies)
	}
}
