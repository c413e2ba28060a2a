package features

import "slapjack/game/checkers/board"

const (
	manWorth, kingWorth = 100, 135
	// tradeWorth scales a lead by its share of what is left, so whoever is ahead exchanges.
	tradeWorth = 500
	// endgame is the number of pieces from which the stronger side's kings go hunting.
	endgame = 10
	// routWorth stands in for the fitted part of the score in a rout, so that the way there stays inviting.
	routWorth = 100
)

// Material is the worth of some pieces, in hundredths of a man.
func Material(pieces, kings board.Set) int {
	return manWorth*pieces.Len() + (kingWorth-manWorth)*(pieces&kings).Len()
}

// base is the part of the score that is not fitted. Games teach little about positions that
// are won whatever is played, yet those must still be brought to an end.
func (v *view) base() int {
	have, face := Material(v.ours, v.kings), Material(v.theirs, v.kings)
	score := have - face + int(tradeWorth*int32(have-face)/int32(have+face))
	lead := v.lead()
	switch {
	case (v.ours | v.theirs).Len() > endgame:
	case lead == ahead:
		score += hunt(v.ours&v.kings, v.theirs, v.kings)
	case lead == behind:
		score -= hunt(v.theirs&v.kings, v.ours, v.kings)
	}
	return score
}

// rout is 1 if our kings outnumber their last piece or two, -1 if it is the other way round,
// and otherwise 0. No game for fitting gets that far, so the weights would only blur the hunt.
func (v *view) rout() int {
	switch {
	case v.theirs.Len() <= 2 && (v.ours&v.kings).Len() > v.theirs.Len():
		return 1
	case v.ours.Len() <= 2 && (v.theirs&v.kings).Len() > v.ours.Len():
		return -1
	default:
		return 0
	}
}

// damping shrinks the score of a level ending with a king each, which is nearly always drawn.
func (v *view) damping() int {
	if v.ours.Len() <= 3 && v.lead() == level && v.ours&v.kings != 0 && v.theirs&v.kings != 0 {
		return 2
	}
	return 1
}

var doubleCorners = board.SetOf(1, 5, 28, 32)

// distances holds the number of steps that a king needs between any two squares.
var distances = func() (d [33][33]int8) {
	for a := board.Square(1); a <= 32; a++ {
		for b := board.Square(1); b <= 32; b++ {
			rows, columns := a.Row()-b.Row(), a.Column()-b.Column()
			d[a][b] = int8(max(rows, -rows, columns, -columns))
		}
	}
	return d
}()

// hunt draws the stronger side's kings towards their prey, and the prey towards the double
// corners. Without it, a win that lies beyond the search would never come nearer.
func hunt(hunters, prey, kings board.Set) int {
	apart := 0
	for ; hunters != 0; hunters &= hunters - 1 {
		from := &distances[hunters.First()]
		for rest := prey; rest != 0; rest &= rest - 1 {
			apart += int(max(from[rest.First()], 2) - 2)
		}
	}
	return -4*apart/max(1, prey.Len()) - 10*(prey&kings&doubleCorners).Len()
}
