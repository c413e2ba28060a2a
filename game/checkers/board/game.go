package board

import "slices"

// QuietLimit is the number of plies without a capture or a man's move that draws: 40 a side.
const QuietLimit = 80

// Game is a position and the moves played from it.
type Game struct {
	positions []Position
	moves     []Move
}

// NewGame starts at a position and plays some legal moves.
func NewGame(start Position, moves ...Move) *Game {
	g := &Game{positions: []Position{start}}
	for _, m := range moves {
		g.Play(m)
	}
	return g
}

// Position is how the pieces stand now.
func (g *Game) Position() Position { return g.positions[len(g.moves)] }

// Before is how the pieces stood before a ply, counted from 0.
func (g *Game) Before(ply int) Position { return g.positions[ply] }

// Plies is the number of moves made by both sides.
func (g *Game) Plies() int { return len(g.moves) }

// Moves returns a copy of the moves.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Play makes a legal move.
func (g *Game) Play(m Move) {
	g.positions = append(g.positions, g.Position().Play(m))
	g.moves = append(g.moves, m)
}

// Rewind keeps only the first plies.
func (g *Game) Rewind(plies int) { g.positions, g.moves = g.positions[:plies+1], g.moves[:plies] }

// Run is the positions since the last capture or man's move, ending with the present one.
// It is all of a game's past that can still affect it.
type Run []Position

// Run returns a copy of the game's present run.
func (g *Game) Run() Run {
	first := len(g.moves)
	for first > 0 && g.positions[first-1].Reversible(g.moves[first-1]) {
		first--
	}
	return slices.Clone(g.positions[first:])
}

// Position is how the pieces stand now.
func (r Run) Position() Position { return r[len(r)-1] }

// Quiet is the number of plies since the last capture or man's move.
func (r Run) Quiet() int { return len(r) - 1 }

// Occurrences counts how often the present position has stood, this time included.
func (r Run) Occurrences() (n int) {
	for _, p := range r {
		if p == r.Position() {
			n++
		}
	}
	return n
}

// Verdict is what the rules say of a game as it stands.
type Verdict int

// The verdicts. Captured and Blocked are losses for the side to move.
const (
	InPlay Verdict = iota
	Captured
	Blocked
	Repeated
	FortyMoves
)

// Verdict judges the game. A win on the last move allowed stands.
func (r Run) Verdict() Verdict {
	p := r.Position()
	switch {
	case p.Of(p.Turn) == 0:
		return Captured
	case p.Stuck():
		return Blocked
	case r.Occurrences() >= 3:
		return Repeated
	case r.Quiet() >= QuietLimit:
		return FortyMoves
	default:
		return InPlay
	}
}

// PlayAll plays written moves, as far as they are legal.
func PlayAll(start Position, moves []string) (*Game, error) {
	g := NewGame(start)
	for _, text := range moves {
		m, err := g.Position().Find(text)
		if err != nil {
			return g, err
		}
		g.Play(m)
	}
	return g, nil
}
