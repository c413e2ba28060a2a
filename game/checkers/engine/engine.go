// Package engine chooses moves in English draughts, by iterative-deepening alpha-beta.
package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
)

const (
	maxDepth = 64
	// maxPly leaves room for forced moves and captures beyond the deepest search.
	maxPly = 128
	// roomForMoves is the space for one position's moves. A longer list would only cost an allocation.
	roomForMoves = 128
	longestLine  = 12
)

// Limits bounds a search, as its context also does. Zero means no bound.
type Limits struct {
	Depth, Nodes int
	// Whim is the most that Rand adds to the score of each move at the root, for variety or
	// for weaker play.
	Whim Score
	Rand *rand.Rand
}

// Analysis is the result of a search.
type Analysis struct {
	Score        Score
	Depth, Nodes int
	// Exact is the outcome for the side to move, where the solved endings make it a fact.
	Exact endings.Outcome

	line  [longestLine]board.Move
	plies int
}

// Best returns the best move, or false if there is no legal move.
func (a *Analysis) Best() (board.Move, bool) { return a.line[0], a.plies > 0 }

// Line is the play that the search expects, starting with the best move.
func (a *Analysis) Line() []board.Move { return a.line[:a.plies] }

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// Search analyses the last position of a run. It always looks one move ahead, however soon ctx ends.
func Search(ctx context.Context, run board.Run, limits Limits) Analysis {
	return searchWith(ctx, run, limits, endingsFor(run.Position()))
}

func searchWith(ctx context.Context, run board.Run, limits Limits, tables *endings.Tables) Analysis {
	s := searchers.Get().(*searcher)
	defer searchers.Put(s)
	return s.analyse(ctx, run, limits, tables)
}

// candidate is a move at the root.
type candidate struct {
	move board.Move
	whim Score
}

func (s *searcher) analyse(ctx context.Context, run board.Run, limits Limits, tables *endings.Tables) Analysis {
	if limits.Nodes == 0 {
		limits.Nodes = math.MaxInt
	}
	if limits.Depth == 0 || limits.Depth > maxDepth {
		limits.Depth = maxDepth
	}
	if run.Position().Stuck() {
		return Analysis{Score: -won, Exact: endings.Loss}
	}
	_, outcome := bestByTables(tables, run)
	if outcome != endings.Unknown {
		return s.analyseSolved(ctx.Done(), run, limits, tables, outcome)
	}
	return s.deepen(ctx.Done(), run, s.candidatesFor(run.Position(), limits), limits, tables)
}

func (s *searcher) candidatesFor(p board.Position, limits Limits) []candidate {
	candidates := s.candidates[:0]
	for _, m := range p.AppendMoves(s.moves[0][:0]) {
		c := candidate{move: m}
		if limits.Whim > 0 {
			c.whim = Score(limits.Rand.IntN(int(limits.Whim) + 1))
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// deepen searches the candidates a ply deeper each time, until it meets a limit.
func (s *searcher) deepen(done <-chan struct{}, run board.Run, candidates []candidate, limits Limits, tables *endings.Tables) Analysis {
	s.prepare(run, limits.Nodes, tables)
	p := run.Position()
	var a Analysis
	for depth := 1; depth <= limits.Depth; depth++ {
		if score, ok := s.searchRoot(p, candidates, depth); ok {
			a.Score = score
		}
		if s.stopped {
			break
		}
		a.Depth = depth
		// Reductions can hide a quicker win, so the search goes a little past the one it has.
		plies, decided := a.Score.Decided()
		if decided && depth >= plies+4 {
			break
		}
		s.done, s.mostNodes = done, limits.Nodes
	}
	a.Nodes = s.nodes
	s.traceLine(&a, p, candidates[0].move)
	return a
}

// searchRoot brings the best candidate to the front and returns its score. If it is stopped
// part of the way, what it had finished still counts; false means that nothing was.
func (s *searcher) searchRoot(p board.Position, candidates []candidate, depth int) (best Score, ok bool) {
	toBeat := -infinite
	for i, c := range candidates {
		next, quiet := after(p, c.move, s.quiet)
		alpha := max(toBeat-c.whim, -infinite)
		score := alpha + 1
		if i > 0 {
			score = -s.search(next, quiet, depth-1, 1, -alpha-1, -alpha)
		}
		if score > alpha {
			score = -s.search(next, quiet, depth-1, 1, -infinite, -alpha)
		}
		if s.stopped {
			break
		}
		appeal := score
		if !score.sure() {
			appeal += c.whim
		}
		if appeal > toBeat {
			toBeat = appeal
			best = score
			ok = true
			copy(candidates[1:i+1], candidates[:i])
			candidates[0] = c
		}
	}
	return best, ok
}

// traceLine follows the table's best moves from the root's.
func (s *searcher) traceLine(a *Analysis, p board.Position, m board.Move) {
	for a.plies < min(longestLine, max(1, a.Depth)) {
		a.line[a.plies] = m
		a.plies++
		p = p.Play(m)
		moves, e := p.AppendMoves(s.moves[0][:0]), s.memory.recall(keyOf(p))
		switch {
		case len(moves) == 1:
			m = moves[0]
		case e.bound() != 0 && e.best() < len(moves):
			m = moves[e.best()]
		default:
			return
		}
	}
}
