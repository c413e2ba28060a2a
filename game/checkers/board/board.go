// Package board is the mechanics of English draughts: positions, legal moves, their
// notation and the automatic draws.
//
// Squares are numbered as in PDN, here with Black at the top:
//
//	   1   2   3   4
//	 5   6   7   8
//	   9  10  11  12
//	13  14  15  16
//	  17  18  19  20
//	21  22  23  24
//	  25  26  27  28
//	29  30  31  32
package board

import (
	"iter"
	"math/bits"
)

// Colour is a side. Black moves first.
type Colour uint8

// The colours.
const (
	Black Colour = iota
	White
)

// Other is the opposing colour.
func (c Colour) Other() Colour { return c ^ 1 }

func (c Colour) String() string { return [...]string{"Black", "White"}[c] }

// Square is a dark square, from 1 to 32.
type Square uint8

// Row counts from 0 at Black's end.
func (s Square) Row() int { return int(s-1) / 4 }

// Column counts from 0 on White's left.
func (s Square) Column() int { return int(s-1)%4*2 + 1 - s.Row()%2 }

// At returns the square at a row and column, or false if that place is light.
func At(row, column int) (Square, bool) { return Square(row*4 + column/2 + 1), (row+column)%2 == 1 }

func (s Square) bit() uint8 { return uint8(s - 1 + (s-1)/8) }

func squareAt(bit uint8) Square { return Square(bit - bit/9 + 1) }

// Set is a bitboard. One bit is left unused after every eighth square, which makes each
// diagonal step a shift by 4 or 5 on every row, and a step off the side land on no square.
type Set uint64

const (
	allSquares Set = (1<<35 - 1) &^ (1<<8 | 1<<17 | 1<<26)
	blackHome  Set = 0xf
	whiteHome  Set = 0xf << 31
)

// SetOf returns the set of some squares.
func SetOf(squares ...Square) Set {
	var set Set
	for _, s := range squares {
		set |= 1 << s.bit()
	}
	return set
}

// Has tells whether a square is in the set.
func (s Set) Has(square Square) bool { return s>>square.bit()&1 != 0 }

// Len is the number of squares.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First is the lowest square of a set that is not empty.
func (s Set) First() Square { return squareAt(s.firstBit()) }

func (s Set) firstBit() uint8 { return uint8(bits.TrailingZeros64(uint64(s))) }

// All yields the squares in rising order.
func (s Set) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Ahead is every square one step forward of the set, for a colour.
func (s Set) Ahead(c Colour) Set {
	if c == Black {
		return (s<<4 | s<<5) & allSquares
	}
	return (s>>4 | s>>5) & allSquares
}

// Pieces is the number that each side starts with.
const Pieces = 12

// Position is where the pieces stand and who is to move. Kings is a part of the other two sets.
type Position struct {
	Black, White, Kings Set
	Turn                Colour
}

// Start is the opening position.
func Start() Position {
	const twelve = allSquares & (1<<13 - 1)
	return Position{Black: twelve, White: allSquares &^ (1<<22 - 1)}
}

// Of returns a colour's pieces.
func (p Position) Of(c Colour) Set {
	if c == Black {
		return p.Black
	}
	return p.White
}

// Empty returns the squares without a piece.
func (p Position) Empty() Set { return allSquares &^ (p.Black | p.White) }

// Passed is the position with the other side to move.
func (p Position) Passed() Position {
	p.Turn ^= 1
	return p
}

// Piece is what stands on a square.
type Piece struct {
	Colour Colour
	King   bool
}

// On returns the piece on a square, if there is one.
func (p Position) On(s Square) (Piece, bool) {
	piece := Piece{King: p.Kings.Has(s)}
	if p.White.Has(s) {
		piece.Colour = White
	}
	return piece, !p.Empty().Has(s)
}

// Play returns the position after one of its legal moves.
func (p Position) Play(m Move) Position {
	from, to := Set(1)<<(m.from&63), Set(1)<<(m.to&63)
	// A man never moves onto its own back row, so either back row means a king.
	if from&p.Kings|to&(blackHome|whiteHome) != 0 {
		p.Kings = p.Kings&^from | to
	}
	p.Kings &^= m.Taken
	if p.Turn == Black {
		return Position{p.Black ^ from ^ to, p.White &^ m.Taken, p.Kings, White}
	}
	return Position{p.Black &^ m.Taken, p.White ^ from ^ to, p.Kings, Black}
}

// Crowns tells whether a move makes a king.
func (p Position) Crowns(m Move) bool {
	return p.Kings>>m.from&1 == 0 && (blackHome|whiteHome)>>m.to&1 != 0
}

// Reversible tells whether a move neither captures nor moves a man.
func (p Position) Reversible(m Move) bool { return m.Taken == 0 && p.Kings>>(m.from&63)&1 != 0 }
