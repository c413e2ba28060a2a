// Package features describes a position by the things that the engine has a weight for. The
// engine and its tuner share it, so that what is fitted is what is played.
package features

import (
	"math/bits"

	"slapjack/game/checkers/board"
)

// Feature is one thing that may be true of a side, and its place among the weights.
type Feature uint16

// Each family of features starts where the one before it ends.
const (
	blocks      Feature = 0
	rowPairs            = blocks + Feature(len(blockCorners))*blockStates
	kingPlaces          = rowPairs + 4*256
	kingExits           = kingPlaces + 35*3
	kingCompany         = kingExits + 5*3
	steps               = kingCompany + 35*companyStates
	safeSteps           = steps + 16
	squeezes            = safeSteps + 16
	runaways            = squeezes + 7*7*4
	armies              = runaways + 8*2
	forces              = armies + 13*13
	crowns              = forces + 13*13
	tempi               = crowns + 4*4*3
	theMove             = tempi + 33
	threats             = theMove + 13*2
	// Count is the number of features.
	Count = int(threats + 3)
)

// Room is the most features that one side can have.
const Room = 24 + 3*board.Pieces

// List holds the features of one side.
type List struct {
	items [Room]Feature
	n     int
}

// All returns the features.
func (l *List) All() []Feature { return l.items[:l.n] }

func (l *List) add(family Feature, member int) {
	l.items[l.n] = family + Feature(member)
	l.n++
}

// Sheet describes a position. Its score is the mover's weights less the waiter's, blended by
// the number of pieces, added to Base and to the network's opinion of Planes, and divided by Damping.
type Sheet struct {
	Mover, Waiter         List
	Planes                Planes
	Base, Pieces, Damping int
	// Rout says that the game is as good as over, and Base alone is the score.
	Rout bool
}

// Describe fills the sheet for a position.
func (s *Sheet) Describe(p board.Position) {
	black := view{p.Black, p.White, p.Kings, p.Empty()}
	us, them := black, view{turned(p.White), turned(p.Black), turned(p.Kings), turned(p.Empty())}
	if p.Turn == board.White {
		us, them = them, us
	}
	s.Pieces = (p.Black | p.White).Len()
	s.Planes = Planes{us.ours&^us.kings | bias, us.ours & us.kings, us.theirs &^ us.kings, us.theirs & us.kings}
	rout := us.rout()
	s.Rout = rout != 0
	s.Base = us.base() + rout*routWorth
	s.Damping = us.damping()
	s.Mover.n, s.Waiter.n = 0, 0
	ourSafeSteps := us.describe(&s.Mover, 1)
	theirSafeSteps := them.describe(&s.Waiter, 0)
	// A side that runs out of safe steps must give a man away, unless it has a king to move.
	crowned := 2*min((us.ours&us.kings).Len(), 1) + min((us.theirs&us.kings).Len(), 1)
	s.Mover.add(squeezes, 49*crowned+7*min(ourSafeSteps, 6)+min(theirSafeSteps, 6))
	s.Mover.add(tempi, 16+min(max(us.advance()-them.advance(), -16), 16))
	s.Mover.add(threats, min(p.Passed().Jumpers().Len(), 2))
	if us.lead() == level {
		// The parity of the pieces on alternate rows says who will have to give way.
		s.Mover.add(theMove, s.Pieces+((us.ours|us.theirs)&oddRows).Len()%2)
	}
}

// view is the board as one side sees it, placed as if that side were Black.
type view struct{ ours, theirs, kings, empty board.Set }

func turned(s board.Set) board.Set { return board.Set(bits.Reverse64(uint64(s)) >> 29) }

// A side has fewer pieces than the other, as many, or more.
const (
	behind = iota
	level
	ahead
)

func (v *view) lead() int { return level + min(max(v.ours.Len()-v.theirs.Len(), -1), 1) }

// describe lists the side's features, and returns the number of safe steps that its men have.
func (v *view) describe(l *List, toMove int) int {
	men := v.ours &^ v.kings
	kings := v.ours & v.kings
	lead := v.lead()
	v.describeShapes(l)
	l.add(armies, 13*min(men.Len(), 12)+min(kings.Len(), 12))
	l.add(forces, 13*min(v.ours.Len(), 12)+min(v.theirs.Len(), 12))
	l.add(crowns, 16*lead+4*min(kings.Len(), 3)+min((v.theirs&v.kings).Len(), 3))

	safe := v.empty &^ v.exposed()
	l.add(steps, stepsOnto(men, v.empty))
	safeCount := stepsOnto(men, safe)
	l.add(safeSteps, safeCount)
	for rest := kings; rest != 0; rest &= rest - 1 {
		king := rest & -rest
		place := bits.TrailingZeros64(uint64(king))
		l.add(kingPlaces, 35*lead+place)
		l.add(kingCompany, companyStates*place+neighbours(v.ours, place)+2*neighbours(v.theirs, place))
		l.add(kingExits, 5*lead+(around(king)&safe).Len())
	}
	rows := v.shortestRun()
	if rows > 0 {
		l.add(runaways, 8*toMove+rows)
	}
	return safeCount
}
