// Package endings works out every position of English draughts with few pieces, exactly.
//
// For a win or a loss it keeps the distance to the next conversion: a capture, a man's move, or
// the end of the game. That is what the forty-move rule counts, so the verdict holds under the rule.
package endings

import "slapjack/game/checkers/board"

// MostPieces is the size of the largest endings that can be built.
const MostPieces = 4

// Outcome is how a game ends for the side to move, with best play.
type Outcome uint8

// The outcomes.
const (
	Unknown Outcome = iota
	Loss
	Draw
	Win
)

func (o Outcome) String() string { return [...]string{"unknown", "loss", "draw", "win"}[o] }

// Reversed is the outcome for the other side.
func (o Outcome) Reversed() Outcome { return [...]Outcome{Unknown, Win, Draw, Loss}[o] }

// Tables holds the solved endings. It never changes once built. A nil one knows nothing.
type Tables struct {
	pieces int
	// values is indexed by the sizes of the mover's army and of the other, and then by their ranks.
	values [MostPieces][MostPieces][]value
}

// Covers tells whether a position has few enough pieces.
func (t *Tables) Covers(p board.Position) bool {
	return t != nil && (p.Black|p.White).Len() <= t.pieces
}

// Probe judges a position that follows some quiet plies, none of which repeated a position.
// For a win or a loss, plies is the distance to the next conversion.
func (t *Tables) Probe(p board.Position, quiet int) (o Outcome, plies int) {
	if !t.Covers(p) {
		return Unknown, 0
	}
	v := t.valueOf(p)
	if v == drawn || v.plies() > 0 && quiet+v.plies() > board.QuietLimit {
		return Draw, 0
	}
	return v.outcome(), v.plies()
}

// Judge is Probe with the whole of the game's past. It says Unknown of a win if a position
// that has stood twice already might lie in its way.
func (t *Tables) Judge(run board.Run) (o Outcome, plies int) {
	p := run.Position()
	if !t.Covers(p) {
		return Unknown, 0
	}
	if run.Verdict() == board.Repeated {
		return Draw, 0
	}
	o, plies = t.Probe(p, run.Quiet())
	for i, past := range run {
		if o == Draw || run[:i+1].Occurrences() < 2 {
			continue
		}
		// The shortest win passes only through positions that are nearer to it.
		v := t.valueOf(past)
		sameWinner := (v.outcome() == o) == (past.Turn == p.Turn)
		if v != drawn && sameWinner && v.plies() < plies {
			return Unknown, 0
		}
	}
	return o, plies
}

// value is a position's outcome and its distance to conversion, in one byte.
type value uint8

// drawn is also the value of a position that is not yet solved.
const drawn value = 0

func lostIn(plies int) value { return value(2*plies + 2) }
func wonIn(plies int) value  { return value(2*plies + 3) }

func (v value) plies() int { return int(v/2) - 1 }

func (v value) outcome() Outcome {
	switch {
	case v == drawn:
		return Draw
	case v%2 == 1:
		return Win
	default:
		return Loss
	}
}

func (t *Tables) valueOf(p board.Position) value {
	switch {
	case p.Of(p.Turn) == 0:
		return lostIn(0)
	case p.Of(p.Turn.Other()) == 0:
		return wonIn(0)
	default:
		return *t.slot(p)
	}
}
