package engine

import "slapjack/game/checkers/board"

// Score is in hundredths of a man, for the side to move.
type Score int32

const (
	// Man is what one uncrowned piece is worth.
	Man  Score = 100
	king Score = 135
	// won is the score of a win on the spot. Each ply that it takes costs one.
	won      Score = 30_000
	infinite       = won + 1
)

// Decided tells whether the search saw the end of the game, and how many plies away.
func (s Score) Decided() (plies int, ok bool) {
	plies = int(won - max(s, -s))
	return plies, plies <= 2*maxPly
}

func (s Score) decided() bool {
	_, ok := s.Decided()
	return ok
}

var (
	centre        = board.SetOf(10, 11, 14, 15, 18, 19, 22, 23)
	rim           = board.SetOf(1, 2, 3, 4, 5, 12, 13, 20, 21, 28, 29, 30, 31, 32)
	doubleCorners = board.SetOf(1, 5, 28, 32)
)

// outlook is the board as one colour sees it.
type outlook struct {
	// rowBits[i] is the squares whose distance from home has bit i set.
	rowBits [3]board.Set
	// guards are the back-row squares that matter, and bridge is the two that hold it alone.
	guards, bridge board.Set
	// posts are where men stand well. dogHole is where one can be shut in by holeKeeper.
	posts, dogHole, holeKeeper board.Set
	// paths holds, for each square, all that a man there could pass on its way to be crowned.
	paths [33]board.Set
}

var outlooks = [2]outlook{newOutlook(board.Black), newOutlook(board.White)}

func newOutlook(c board.Colour) outlook {
	// Squares are given as Black sees them.
	own := func(squares ...board.Square) (set board.Set) {
		for _, s := range squares {
			if c == board.White {
				s = 33 - s
			}
			set |= board.SetOf(s)
		}
		return set
	}
	o := outlook{guards: own(1, 2, 3), bridge: own(1, 3), posts: own(6, 7, 10, 11, 14, 15, 19), dogHole: own(28), holeKeeper: own(32)}
	for s := board.Square(1); s <= 32; s++ {
		for i := range o.rowBits {
			if s.Row()>>i&1 == 1 {
				o.rowBits[i] |= own(s)
			}
		}
		for reach := board.SetOf(s).Ahead(c); reach != 0; reach = reach.Ahead(c) {
			o.paths[s] |= reach
		}
	}
	return o
}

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

// advanceWorth is the worth of each row that a man has advanced, by the pieces left. On a
// full board, moves in hand are worth more than ground.
var advanceWorth = [2*board.Pieces + 1]Score{3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1}

const (
	stepWorth = 2
	// tradeWorth scales a lead by its share of what is left, so whoever is ahead exchanges.
	tradeWorth = 500
	// endgame is the number of pieces from which the stronger side's kings go hunting.
	endgame = 10
)

func count(s board.Set) Score { return Score(s.Len()) }

func material(pieces, kings board.Set) Score {
	return Man*count(pieces) + (king-Man)*count(pieces&kings)
}

// evaluate judges a position in which the side to move has steps plain moves and no capture.
func evaluate(p board.Position, steps int) Score {
	us, them := p.Turn, p.Turn.Other()
	ours, theirs := p.Of(us), p.Of(them)
	pieces := (ours | theirs).Len()
	have, face := material(ours, p.Kings), material(theirs, p.Kings)

	score := have - face + tradeWorth*(have-face)/(have+face)
	score += stepWorth * Score(steps-p.Passed().Steps())
	score += outlooks[us].placing(ours, theirs, p.Kings, pieces) - outlooks[them].placing(theirs, ours, p.Kings, pieces)
	switch lead := ours.Len() - theirs.Len(); {
	case pieces > endgame:
	case lead > 0:
		score += hunt(ours&p.Kings, theirs, p.Kings)
	case lead < 0:
		score -= hunt(theirs&p.Kings, ours, p.Kings)
	case pieces <= 6 && ours&p.Kings != 0 && theirs&p.Kings != 0:
		// Level endings with a king each are nearly always drawn.
		score /= 3
	}
	return score
}

// placing scores where one side's pieces stand.
func (o *outlook) placing(ours, theirs, kings board.Set, pieces int) Score {
	men := ours &^ kings
	rows := count(men&o.rowBits[0]) + 2*count(men&o.rowBits[1]) + 4*count(men&o.rowBits[2])
	score := rows*advanceWorth[pieces] + 4*count(men&o.posts)
	if men&o.dogHole != 0 && theirs&o.holeKeeper != 0 {
		score -= 10
	}
	if theirs&^kings != 0 {
		backRank := 8 * count(men&o.guards)
		if men&o.bridge == o.bridge {
			backRank += 8
		}
		if theirs&kings != 0 || pieces <= endgame {
			backRank /= 2
		}
		score += backRank
	}
	// A man in the far half with nothing in its way is nearly a king.
	for far := men & o.rowBits[2]; far != 0; far &= far - 1 {
		if o.paths[far.First()]&theirs == 0 {
			score += 15
		}
	}
	if ours &= kings; ours != 0 {
		score += 6*count(ours&centre) - 6*count(ours&rim)
	}
	return score
}

// hunt draws the stronger side's kings towards their prey, and the prey towards the double
// corners. Without it, a win that lies beyond the search would never come nearer.
func hunt(hunters, prey, kings board.Set) Score {
	var apart Score
	for ; hunters != 0; hunters &= hunters - 1 {
		from := &distances[hunters.First()]
		for rest := prey; rest != 0; rest &= rest - 1 {
			apart += Score(max(from[rest.First()], 2) - 2)
		}
	}
	return -4*apart/max(1, count(prey)) - 10*count(prey&kings&doubleCorners)
}
