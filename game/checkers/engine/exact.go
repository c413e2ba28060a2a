package engine

import (
	"slices"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
)

// exactNodes bounds a search whose outcome is known, and which only looks for a good way there.
const exactNodes = 300_000

// prospect is what the solved endings say of a move, for the side that makes it.
type prospect struct {
	outcome endings.Outcome
	// plies is the distance to the next conversion, this move included.
	plies int
}

func (p prospect) betterThan(other prospect) bool {
	switch {
	case p.outcome != other.outcome:
		return p.outcome > other.outcome
	case p.outcome == endings.Win:
		return p.plies < other.plies
	default:
		return p.outcome == endings.Loss && p.plies > other.plies
	}
}

func extended(run board.Run, m board.Move) board.Run {
	p := run.Position()
	if p.Reversible(m) {
		return append(slices.Clip(run), p.Play(m))
	}
	return board.Run{p.Play(m)}
}

func prospectOf(tables *endings.Tables, run board.Run, m board.Move) prospect {
	if !tables.Covers(run.Position().Play(m)) {
		return prospect{}
	}
	next := extended(run, m)
	reply, plies := tables.Judge(next)
	if next.Quiet() == 0 {
		plies = 0
	}
	return prospect{reply.Reversed(), plies + 1}
}

// bestByTables returns the outcome of a game in play if the endings prove one, and the move
// that converts a win soonest or puts off a loss longest.
func bestByTables(tables *endings.Tables, run board.Run) (best board.Move, outcome endings.Outcome) {
	p := run.Position()
	if tables == nil || !tables.Covers(p) && p.Jumpers() == 0 || run.Verdict() != board.InPlay {
		return best, endings.Unknown
	}
	var most prospect
	doubt := false
	for _, m := range p.AppendMoves(nil) {
		pr := prospectOf(tables, run, m)
		if pr.betterThan(most) {
			best, most = m, pr
		}
		doubt = doubt || pr.outcome == endings.Unknown
	}
	if doubt && most.outcome != endings.Win {
		// A draw is a fact even if some move that looks lost may be saved by a repetition.
		o, _ := tables.Judge(run)
		if o != most.outcome {
			return best, endings.Unknown
		}
	}
	return best, most.outcome
}

// analyseSolved searches only the moves that keep a known outcome. The search adds what the
// endings lack: the quickest end to a win, and the most testing way to draw.
func (s *searcher) analyseSolved(done <-chan struct{}, run board.Run, limits Limits, tables *endings.Tables, outcome endings.Outcome) Analysis {
	limits.Nodes = min(limits.Nodes, exactNodes)
	keepers := slices.DeleteFunc(s.candidatesFor(run.Position(), limits), func(c candidate) bool {
		return prospectOf(tables, run, c.move).outcome != outcome
	})
	a := s.deepen(done, run, keepers, limits, nil)
	a.Exact = outcome
	if outcome == endings.Draw {
		a.Score = 0
	} else if !a.Score.decided() || (a.Score > 0) != (outcome == endings.Win) {
		a.Score, a.plies = endingScore(outcome, 0), 0
	}
	a.mendLine(tables, run)
	return a
}

// mendLine makes the line one in which neither side lets the outcome slip: it takes the
// endings' own moves from where the search's go wrong or stop.
func (a *Analysis) mendLine(tables *endings.Tables, run board.Run) {
	for i := range longestLine {
		best, outcome := bestByTables(tables, run)
		if outcome == endings.Unknown || outcome == endings.Draw && i >= a.plies {
			a.plies = i
			return
		}
		if i >= a.plies || prospectOf(tables, run, a.line[i]).outcome != outcome {
			a.line[i], a.plies = best, i+1
		}
		run = extended(run, a.line[i])
	}
}

// endingScore is the score of a solved ending that the search reaches at a ply.
func endingScore(o endings.Outcome, ply int) Score {
	switch o {
	case endings.Win:
		return wonEnding - Score(ply)
	case endings.Loss:
		return Score(ply) - wonEnding
	default:
		return 0
	}
}
