package endings

import (
	"math/bits"

	"slapjack/game/checkers/board"
)

// A piece, seen as Black's, has one of 60 codes: a man on squares 1 to 28, or a king anywhere.
const (
	menCodes = 28
	codes    = menCodes + 32
)

// choices[k][n] is the number of ways to choose k things out of n.
var choices = func() (c [MostPieces][codes + 1]int) {
	for n := range codes + 1 {
		c[0][n] = 1
		for k := 1; k < MostPieces && n > 0; k++ {
			c[k][n] = c[k][n-1] + c[k-1][n-1]
		}
	}
	return c
}()

// army is one side's pieces, placed as if they were Black's.
type army struct{ men, kings board.Set }

// turned is a set as it looks from the other end of the board.
func turned(s board.Set) board.Set { return board.Set(bits.Reverse64(uint64(s)) >> 29) }

func armyOf(p board.Position, c board.Colour) army {
	a := army{p.Of(c) &^ p.Kings, p.Of(c) & p.Kings}
	if c == board.White {
		return army{turned(a.men), turned(a.kings)}
	}
	return a
}

// facing sets two armies against each other, unless two pieces would share a square.
func facing(mover, other army) (board.Position, bool) {
	p := board.Position{
		Black: mover.men | mover.kings,
		White: turned(other.men | other.kings),
		Kings: mover.kings | turned(other.kings),
	}
	return p, p.Black&p.White == 0
}

// rank numbers an army among those of its size.
func (a army) rank() (size, rank int) {
	for rest := a.men; rest != 0; rest &= rest - 1 {
		size++
		rank += choices[size][rest.First()-1]
	}
	for rest := a.kings; rest != 0; rest &= rest - 1 {
		size++
		rank += choices[size][menCodes+rest.First()-1]
	}
	return size, rank
}

// slot is where a position's value is kept. It shares it with its twin of the other colour.
func (t *Tables) slot(p board.Position) *value {
	movers, moverRank := armyOf(p, p.Turn).rank()
	others, otherRank := armyOf(p, p.Turn.Other()).rank()
	return &t.values[movers][others][moverRank*choices[others][codes]+otherRank]
}
