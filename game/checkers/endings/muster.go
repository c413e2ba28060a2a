package endings

import (
	"iter"

	"slapjack/game/checkers/board"
)

// longestMarch is the number of rows that a man crosses to be crowned.
const longestMarch = 7

// muster lists every army that an ending can have.
type muster struct {
	// byMarch is indexed by an army's size, and by the rows that its men have yet to cross.
	byMarch [MostPieces][longestMarch*MostPieces + 1][]army
	byRank  [MostPieces][]army
}

func newMuster() *muster {
	m := new(muster)
	for size := range m.byRank {
		m.byRank[size] = make([]army, choices[size][codes])
	}
	m.enlist(army{}, 0, 0)
	return m
}

// enlist adds an army, and all that can be made of it with pieces from a code upwards.
func (m *muster) enlist(a army, march, firstCode int) {
	size, rank := a.rank()
	m.byMarch[size][march] = append(m.byMarch[size][march], a)
	m.byRank[size][rank] = a
	for code := firstCode; code < codes && size+1 < MostPieces; code++ {
		if code < menCodes {
			s := board.Square(code + 1)
			m.enlist(army{a.men | board.SetOf(s), a.kings}, march+longestMarch-s.Row(), code+1)
			continue
		}
		s := board.Square(code - menCodes + 1)
		if !a.men.Has(s) {
			m.enlist(army{a.men, a.kings | board.SetOf(s)}, march, code+1)
		}
	}
}

// stage yields the positions with so many pieces, whose men have so many rows to cross in all.
// Only kings' steps lead from one of them to another.
func (m *muster) stage(size, march int) iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		for movers := 1; movers < size; movers++ {
			for moverMarch := range march + 1 {
				for _, mover := range m.byMarch[movers][moverMarch] {
					for _, other := range m.byMarch[size-movers][march-moverMarch] {
						p, ok := facing(mover, other)
						if ok && !yield(p) {
							return
						}
					}
				}
			}
		}
	}
}

// pair is a position in six bytes, to keep the queues small.
type pair struct {
	movers, others       uint8
	moverRank, otherRank uint16
}

func pairOf(p board.Position) pair {
	movers, moverRank := armyOf(p, p.Turn).rank()
	others, otherRank := armyOf(p, p.Turn.Other()).rank()
	return pair{uint8(movers), uint8(others), uint16(moverRank), uint16(otherRank)}
}

// position unpacks a pair, with Black to move.
func (m *muster) position(at pair) board.Position {
	p, _ := facing(m.byRank[at.movers][at.moverRank], m.byRank[at.others][at.otherRank])
	return p
}
