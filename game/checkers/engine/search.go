package engine

import (
	"math"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
	"slapjack/game/checkers/engine/features"
)

const (
	// pollEvery is the number of nodes between looks at the limits: about a tenth of a millisecond.
	pollEvery = 1024
	// cutMargin is how far above beta a shallow search must be to stand in for a deep one.
	cutMargin Score = 40
	// positionMargin is as much as position is taken to make up for, against a lead in material.
	positionMargin Score = 110
	// tried marks a move's rank once the move has been searched.
	tried = math.MinInt32
)

// searcher holds all the memory of one search, so that searching allocates none.
type searcher struct {
	memory memory
	tables *endings.Tables
	judge  features.Judge
	// history rates each colour's moves by how often they have refuted others.
	history    [2][board.Slots]int32
	moves      [maxPly + 1][roomForMoves]board.Move
	ranks      [maxPly + 1][roomForMoves]int32
	candidates [roomForMoves]candidate
	// path holds the game's run, up to the root at board.QuietLimit, and then the line being searched.
	path [board.QuietLimit + maxPly + 1]key
	// quiet is the root's count of plies towards the forty-move rule.
	quiet int

	nodes, mostNodes int
	done             <-chan struct{}
	stopped          bool
}

// prepare forgets the last search, and leaves the next without limits for now.
func (s *searcher) prepare(run board.Run, nodes int, tables *endings.Tables) {
	s.tables = tables
	s.judge = weights().Judge()
	s.memory.reset(nodes)
	s.history = [2][board.Slots]int32{}
	s.quiet = min(run.Quiet(), board.QuietLimit)
	for back := range s.quiet + 1 {
		s.path[board.QuietLimit-back] = keyOf(run[len(run)-1-back])
	}
	s.nodes = 0
	s.mostNodes = math.MaxInt
	s.done = nil
	s.stopped = false
}

func (s *searcher) countNode() {
	s.nodes++
	if s.nodes%pollEvery == 0 {
		s.poll()
	}
}

func (s *searcher) poll() {
	select {
	case <-s.done:
		s.stopped = true
	default:
		s.stopped = s.nodes >= s.mostNodes
	}
}

// after plays a move and keeps the count of quiet plies.
func after(p board.Position, m board.Move, quiet int) (board.Position, int) {
	if p.Reversible(m) {
		return p.Play(m), quiet + 1
	}
	return p.Play(m), 0
}

// drawn treats the first repetition as a draw: if it was worth repeating once, it is twice.
func (s *searcher) drawn(p board.Position, k key, quiet, ply int) bool {
	if quiet >= board.QuietLimit {
		return !p.Stuck()
	}
	for back := 4; back <= quiet; back += 2 {
		if s.path[board.QuietLimit+ply-back] == k {
			return true
		}
	}
	return false
}

// search is a fail-soft principal variation search. Once stopped, its result means nothing.
func (s *searcher) search(p board.Position, quiet, depth, ply int, alpha, beta Score) Score {
	k := keyOf(p)
	if s.drawn(p, k, quiet, ply) {
		return 0
	}
	if quiet == 0 && s.tables.Covers(p) {
		return s.lookUp(p, ply)
	}
	if depth <= 0 || ply >= maxPly-2*board.Pieces-1 {
		return s.settle(p, ply, alpha, beta, true)
	}
	s.countNode()
	s.path[board.QuietLimit+ply] = k

	narrow := beta-alpha == 1
	known := s.memory.recall(k)
	if narrow && int(known.depth) >= depth {
		score := Score(known.score).shifted(-ply)
		if known.bound()&atLeast != 0 && score >= beta || known.bound()&atMost != 0 && score <= alpha {
			return score
		}
	}
	calm := p.Jumpers() == 0
	if narrow && calm && !beta.sure() {
		if score, ok := s.wellAhead(p, quiet, depth, ply, beta); ok {
			return score
		}
	}

	moves := p.AppendMoves(s.moves[ply][:0])
	if len(moves) == 0 {
		return Score(ply) - won
	}
	if len(moves) == 1 && !calm {
		depth++ // a forced capture costs no depth
	}
	ranks := s.rank(p, moves, ply, known)
	best := -infinite
	bestAt := 0
	b := atMost
	for n := range ranks {
		i := takeBest(ranks)
		next, nextQuiet := after(p, moves[i], quiet)
		score := alpha + 1
		if n > 0 {
			reduction := 0
			if calm && !offersLastTrade(next) {
				reduction = lateness(n, depth, narrow)
			}
			score = -s.search(next, nextQuiet, depth-1-reduction, ply+1, -alpha-1, -alpha)
			if score > alpha && reduction > 0 {
				score = -s.search(next, nextQuiet, depth-1, ply+1, -alpha-1, -alpha)
			}
		}
		if n == 0 || score > alpha && score < beta {
			score = -s.search(next, nextQuiet, depth-1, ply+1, -beta, -alpha)
		}
		if s.stopped {
			return 0
		}
		if score > best {
			best, bestAt = score, i
		}
		if score >= beta {
			b = atLeast
			s.reward(p.Turn, moves, ranks, i, depth)
			break
		}
		if score > alpha {
			alpha, b = score, exactly
		}
	}
	if len(moves) == 1 && !calm {
		depth--
	}
	s.memory.store(k, depth, best.shifted(ply), b, bestAt)
	return best
}

// lateness is the plies taken off the first look at a move that n others were tried before.
// The line that the search expects to be played loses a ply less.
func lateness(n, depth int, narrow bool) int {
	if depth < 2 {
		return 0
	}
	plies := min(n, depth) / 3
	if narrow {
		plies++
	}
	return plies
}

// offersLastTrade tells whether a move has offered a piece when few are left. That is how most
// won endings are finished, so such a move always gets a full look.
func offersLastTrade(after board.Position) bool {
	return (after.Black|after.White).Len() <= 5 && after.Jumpers() != 0
}

// guess is the estimate of a position, or a cheaper bound if material alone puts it far outside the window.
func (s *searcher) guess(p board.Position, alpha, beta Score) Score {
	lead := material(p.Of(p.Turn), p.Kings) - material(p.Of(p.Turn.Other()), p.Kings)
	switch {
	case lead > 0 && lead-positionMargin >= beta:
		return lead - positionMargin/2
	case lead < 0 && lead+positionMargin <= alpha:
		return lead + positionMargin/2
	default:
		return estimate(&s.judge, p)
	}
}

// wellAhead takes a side at its word if it is well above beta, and still is after a short search.
// Near the horizon, it is enough that nothing of its own is attacked.
func (s *searcher) wellAhead(p board.Position, quiet, depth, ply int, beta Score) (Score, bool) {
	raised, guess := beta+cutMargin, s.guess(p, beta-1, beta)
	switch {
	case guess < raised:
		return 0, false
	case depth < 3:
		return guess, p.Steps() > 2 && p.Passed().Jumpers() == 0
	default:
		score := s.search(p, quiet, depth-max(3, depth/2), ply, raised-1, raised)
		return score, score >= raised
	}
}

// settle plays out captures, so that no position is judged in the middle of an exchange.
// With mayDodge, a side whose piece is attacked also gets one move to show that it can save it.
func (s *searcher) settle(p board.Position, ply int, alpha, beta Score, mayDodge bool) Score {
	s.countNode()
	if p.Jumpers() == 0 {
		if p.Steps() == 0 {
			return Score(ply) - won
		}
		score := s.guess(p, alpha, beta)
		if !mayDodge || score <= alpha || p.Passed().Jumpers() == 0 {
			return score
		}
		mayDodge = false
	}
	best := -infinite
	for _, m := range p.AppendMoves(s.moves[ply][:0]) {
		next := p.Play(m)
		if m.Taken != 0 && s.tables.Covers(next) {
			best = max(best, -s.lookUp(next, ply+1))
		} else {
			best = max(best, -s.settle(next, ply+1, -beta, -max(alpha, best), mayDodge))
		}
		if best >= beta {
			break
		}
	}
	return best
}

// lookUp scores a solved ending just after a conversion, when the game's past cannot affect it.
func (s *searcher) lookUp(p board.Position, ply int) Score {
	s.countNode()
	if p.Stuck() {
		return Score(ply) - won
	}
	outcome, _ := s.tables.Probe(p, 0)
	return endingScore(outcome, ply)
}

// rank orders moves: the table's best, then the biggest captures, then by history.
func (s *searcher) rank(p board.Position, moves []board.Move, ply int, known entry) []int32 {
	ranks := s.ranks[ply][:0]
	for _, m := range moves {
		rank := s.history[p.Turn][m.Slot()]
		if m.Taken != 0 {
			rank += int32(material(m.Taken, p.Kings)) * historyLimit
		}
		ranks = append(ranks, rank)
	}
	if known.bound() != 0 && known.best() < len(ranks) {
		ranks[known.best()] = math.MaxInt32
	}
	return ranks
}

func takeBest(ranks []int32) int {
	best := 0
	for i, rank := range ranks {
		if rank > ranks[best] {
			best = i
		}
	}
	ranks[best] = tried
	return best
}

// historyLimit is the value that a history rating tends to and never passes.
const historyLimit = 1 << 14

// reward raises the move that refuted the position, and lowers those tried before it.
func (s *searcher) reward(c board.Colour, moves []board.Move, ranks []int32, refutation, depth int) {
	bonus := int32(min(depth*depth*8, historyLimit/8))
	for i, rank := range ranks {
		if rank != tried {
			continue
		}
		rating := &s.history[c][moves[i].Slot()]
		*rating -= *rating * bonus / historyLimit
		if i == refutation {
			*rating += bonus
		} else {
			*rating -= bonus
		}
	}
}
