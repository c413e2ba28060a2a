package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
	"slapjack/game/checkers/engine"
)

type playCommand struct {
	Games   int    `default:"10000" help:"How many games to play."`
	Depth   int    `default:"4" help:"Plies to search for each move."`
	Seed    uint64 `default:"1" help:"Chooses the openings."`
	Endings int    `default:"4" help:"Pieces in the largest solved endings."`
}

const (
	// hopeless and aimless end a game that has no more to teach: a lead, and a number of quiet plies.
	hopeless = 3 * engine.Man
	aimless  = 16
	// nodesPerPly bounds a search of a given depth, so that it has only a small table to clear.
	nodesPerPly = 400
)

// Run prints a line for each game: every position's FEN, each followed by its score.
func (c *playCommand) Run(ctx context.Context, out io.Writer) error {
	if err := useEndings(ctx, c.Endings); err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(c.Seed, 0))
	for range c.Games {
		record := c.selfPlay(ctx, opening(ctx, rng, 5+rng.IntN(14), engine.Man))
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, strings.Join(record, " ")); err != nil {
			return err
		}
	}
	return nil
}

func (c *playCommand) selfPlay(ctx context.Context, g *board.Game) (record []string) {
	for {
		run := g.Run()
		if run.Verdict() == board.Repeated {
			return append(record, run.Position().FEN(), "0")
		}
		moves := run.Position().Moves()
		if len(moves) == 1 {
			g.Play(moves[0])
			continue
		}
		a := engine.Search(ctx, run, engine.Limits{Depth: c.Depth, Nodes: nodesPerPly * c.Depth})
		record = append(record, run.Position().FEN(), fmt.Sprint(a.Score))
		if max(a.Score, -a.Score) >= hopeless || a.Exact != endings.Unknown || run.Quiet() >= aimless {
			return record
		}
		best, _ := a.Best()
		g.Play(best)
	}
}

// opening plays random plies, again and again until neither side leads by more than mostLead.
func opening(ctx context.Context, rng *rand.Rand, plies int, mostLead engine.Score) *board.Game {
	for {
		g := randomGame(rng, plies)
		score := engine.Search(ctx, g.Run(), engine.Limits{Depth: 3, Nodes: nodesPerPly}).Score
		if max(score, -score) <= mostLead {
			return g
		}
	}
}

func randomGame(rng *rand.Rand, plies int) *board.Game {
	g := board.NewGame(board.Start())
	for g.Plies() < plies && !g.Position().Stuck() {
		moves := g.Position().Moves()
		g.Play(moves[rng.IntN(len(moves))])
	}
	return g
}
