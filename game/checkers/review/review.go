// Package review judges each move of a finished game. It is not for use outside this module.
package review

import (
	"cmp"
	"math"
	"slices"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/puzzle"
)

// Mark is how bad a move was. It is empty for a sound one.
type Mark string

// The marks.
const (
	Inaccuracy Mark = "inaccuracy"
	Mistake    Mark = "mistake"
	Blunder    Mark = "blunder"
)

// Ply is the judgement of one move. Reviews are stored as JSON.
type Ply struct {
	Move string `json:"move"`
	Best string `json:"best"`
	// Score is after the move, for the side that made it.
	Score engine.Score `json:"score"`
	Mark  Mark         `json:"mark"`
	// Loss is how much of a whole game the move gave away, in percent.
	Loss int `json:"loss"`
	// Known says that the position after the move is won, lost or drawn as a fact.
	Known bool `json:"known,omitempty"`
	// Shot is the puzzle that the move failed to solve, if there was one.
	Shot string `json:"shot,omitempty"`
}

// MostPlies is the longest game that is reviewed.
const MostPlies = 600

const (
	firstNodes = 80_000
	// A move that looks bad is judged again by a deeper search.
	secondNodes = 300_000
)

// Prospects is how much of the game a score promises, in percent. A man more counts for most in a level game.
func Prospects(s engine.Score) int {
	return int(math.Round(50 + 50*math.Tanh(float64(s)/float64(2*engine.Man))))
}

func markOf(loss int) Mark {
	switch {
	case loss >= 20:
		return Blunder
	case loss >= 12:
		return Mistake
	case loss >= 6:
		return Inaccuracy
	default:
		return ""
	}
}

// Judge judges the move that follows a game.
func Judge(before *board.Game, m board.Move, search puzzle.Search) Ply {
	ply := judge(before, m, search, firstNodes)
	if ply.Mark == "" {
		return ply
	}
	ply = judge(before, m, search, secondNodes)
	if ply.Mark != "" {
		shot, found := puzzle.Find(before.Position(), search)
		if found && shot.Line[0] != m {
			ply.Shot = shot.String()
		}
	}
	return ply
}

// judge searches what follows the best move and the played one alike, so that neither is seen deeper.
func judge(before *board.Game, m board.Move, search puzzle.Search, nodes int) Ply {
	after := func(m board.Move) engine.Analysis {
		defer before.Rewind(before.Plies())
		before.Play(m)
		return search(before.Run(), nodes)
	}
	played, best := after(m), m
	if len(before.Position().Moves()) > 1 {
		a := search(before.Run(), nodes)
		if found, ok := a.Best(); ok {
			best = found
		}
	}
	ply := Ply{Move: m.String(), Best: m.String(), Score: -played.Score, Known: played.Exact != endings.Unknown}
	if best != m {
		ply.Loss = max(0, Prospects(-after(best).Score)-Prospects(ply.Score))
		if ply.Loss > 0 {
			ply.Best, ply.Mark = best.String(), markOf(ply.Loss)
		}
	}
	return ply
}

// Worst lists up to three marked plies of the side that made the first, or of the other, worst first.
func Worst(plies []Ply, second bool) (worst []int) {
	for i, p := range plies {
		if p.Mark != "" && i%2 == 1 == second {
			worst = append(worst, i)
		}
	}
	slices.SortStableFunc(worst, func(a, b int) int { return cmp.Compare(plies[b].Loss, plies[a].Loss) })
	return worst[:min(3, len(worst))]
}
