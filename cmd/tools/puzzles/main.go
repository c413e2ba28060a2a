// Command puzzles prints the shots that it finds in the engine's games against itself,
// for game/checkers/puzzle/set.txt.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/alecthomas/kong"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/puzzle"
)

func search(run board.Run, nodes int) engine.Analysis {
	return engine.Search(context.Background(), run, engine.Limits{Nodes: nodes})
}

func main() {
	var cli struct {
		Count int    `default:"400" help:"How many to find."`
		Seed  uint64 `default:"1" help:"The seed of the games."`
	}
	kong.Parse(&cli)
	rng, seen := rand.New(rand.NewPCG(cli.Seed, 0)), map[string]bool{}
	for len(seen) < cli.Count {
		p, found := firstShot(rng)
		if found && !seen[p.ID()] && holds(p) {
			seen[p.ID()] = true
			fmt.Println(p)
		}
	}
}

// firstShot plays loosely, since sound play allows none.
func firstShot(rng *rand.Rand) (puzzle.Puzzle, bool) {
	const longestGame, fewestPieces = 70, 8
	for g := board.NewGame(board.Start()); g.Plies() < longestGame && !g.Position().Stuck(); {
		p := g.Position()
		if (p.Black | p.White).Len() < fewestPieces {
			break
		}
		if shot, found := puzzle.Find(p, search); found {
			return shot, true
		}
		a := engine.Search(context.Background(), g.Run(), engine.Limits{Depth: 2, Whim: 30, Rand: rng})
		move, _ := a.Best() // the game is not over
		g.Play(move)
	}
	return puzzle.Puzzle{}, false
}

// holds asks a search five times deeper again for the same line.
func holds(p puzzle.Puzzle) bool {
	deeper, found := puzzle.Solve(p.Start, search, 5*puzzle.CheckNodes)
	return found && slices.Equal(deeper.Line, p.Line)
}
