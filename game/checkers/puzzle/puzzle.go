// Package puzzle finds shots: positions in which exactly one line, which begins by giving up a
// piece, wins. It is not for use outside this module.
package puzzle

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
)

// Puzzle is a position and its solution, in which the solver's moves and the best answers alternate.
type Puzzle struct {
	Start board.Position
	Line  []board.Move
}

// ID depends on the position alone, so that progress outlasts a change to the Set.
func (p Puzzle) ID() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(p.Start.FEN()))) }

// String is a FEN and then the moves.
func (p Puzzle) String() string {
	return p.Start.FEN() + " " + strings.Join(board.Notation(p.Line), " ")
}

// Parse reads what String writes.
func Parse(text string) (p Puzzle, err error) {
	fen, moves, _ := strings.Cut(strings.TrimSpace(text), " ")
	p.Start, err = board.ParseFEN(fen)
	if err != nil {
		return p, err
	}
	g, err := board.PlayAll(p.Start, strings.Fields(moves))
	return Puzzle{p.Start, g.Moves()}, err
}

// After is the game after some plies of the solution.
func (p Puzzle) After(plies int) *board.Game { return board.NewGame(p.Start, p.Line[:plies]...) }

// Try plays the solver's move at a ply. If it is right, next is the ply of their next, or the end of the line.
func (p Puzzle) Try(ply int, m board.Move) (next int, right bool) {
	if m != p.Line[ply] {
		return ply, false
	}
	return min(ply+2, len(p.Line)), true
}

// Search analyses a position within some nodes.
type Search func(run board.Run, nodes int) engine.Analysis

const (
	// A move wins from winning on, and does not up to notWinning. A position with a move between is no puzzle.
	winning, notWinning engine.Score = 80, 55
	longestLine                      = 11
	glanceNodes                      = 2_000
	// CheckNodes is for each move of each position of a line.
	CheckNodes = 60_000
)

// Find returns a position's shot, if a quick search finds one and a deeper one agrees.
func Find(start board.Position, search Search) (Puzzle, bool) {
	if lead(start, start.Turn) > 0 || start.Jumpers() != 0 || !slices.ContainsFunc(start.Moves(), func(m board.Move) bool { return start.Play(m).Jumpers() != 0 }) {
		return Puzzle{}, false
	}
	if search(board.Run{start}, glanceNodes).Score < winning {
		return Puzzle{}, false
	}
	if _, found := Solve(start, search, glanceNodes); !found {
		return Puzzle{}, false
	}
	return Solve(start, search, CheckNodes)
}

// Solve follows the only winning move until it has won a piece, or the game.
func Solve(start board.Position, search Search, nodes int) (Puzzle, bool) {
	for g := board.NewGame(start); g.Plies() < longestLine; {
		move, answer, only := onlyWin(g.Position(), search, nodes)
		if !only {
			break
		}
		g.Play(move)
		after := g.Position()
		switch {
		case g.Plies() == 1 && after.Jumpers() == 0:
			return Puzzle{}, false
		case after.Stuck() || after.Jumpers() == 0 && lead(after, start.Turn) > 0:
			return Puzzle{start, g.Moves()}, true
		}
		g.Play(answer)
	}
	return Puzzle{}, false
}

func lead(p board.Position, c board.Colour) int { return p.Of(c).Len() - p.Of(c.Other()).Len() }

func onlyWin(p board.Position, search Search, nodes int) (move, answer board.Move, only bool) {
	for _, m := range p.Moves() {
		a := search(board.Run{p.Play(m)}, nodes)
		switch {
		case -a.Score <= notWinning:
		case -a.Score < winning || only:
			return move, answer, false
		default:
			move, only = m, true
			answer, _ = a.Best() // there is none if the game is over
		}
	}
	return move, answer, only
}
