package engine

import (
	"context"
	"math/rand/v2"

	"slapjack/game/checkers/board"
)

// NodesPerMillisecond is more than any machine is expected to search. As a limit, it ends
// a search whose clock stands still.
const NodesPerMillisecond = 15_000

// Player chooses a move in a position that has one.
type Player func(ctx context.Context, run board.Run, rng *rand.Rand) board.Move

// Beginner never sees a combination, and one move in four does not look at the reply at all.
func Beginner(ctx context.Context, run board.Run, rng *rand.Rand) board.Move {
	if rng.IntN(4) > 0 {
		return choose(ctx, run, Limits{Depth: 1, Nodes: 2000, Whim: Man * 6 / 10, Rand: rng})
	}
	// Whatever gains the most at once: the longest jump, or a king.
	p := run.Position()
	var best board.Move
	most := Score(-1)
	for _, m := range p.AppendMoves(nil) {
		gain := material(m.Taken, p.Kings) + Score(rng.IntN(int(king-Man)))
		if p.Crowns(m) {
			gain += king - Man
		}
		if gain > most {
			best, most = m, gain
		}
	}
	return best
}

// Casual looks two moves ahead for each side, with a loose idea of position. Like most
// people, it knows how to finish off a lone piece or two.
func Casual(ctx context.Context, run board.Run, rng *rand.Rand) board.Move {
	p := run.Position()
	if prey := p.Of(p.Turn.Other()).Len(); prey <= 2 && p.Of(p.Turn).Len() > prey {
		return choose(ctx, run, Limits{Nodes: 100_000})
	}
	return choose(ctx, run, Limits{Depth: 4, Nodes: 20_000, Whim: Man / 4, Rand: rng})
}

// Expert searches until ctx ends, or for about a second's worth of nodes.
func Expert(ctx context.Context, run board.Run, rng *rand.Rand) board.Move {
	limits := Limits{Nodes: 1000 * NodesPerMillisecond, Rand: rng}
	if p := run.Position(); (p.Black | p.White).Len() == 2*board.Pieces {
		limits.Whim = 8 // so that it does not always open the same way
	}
	return choose(ctx, run, limits)
}

// choose spends no time on a forced move.
func choose(ctx context.Context, run board.Run, limits Limits) board.Move {
	if moves := run.Position().AppendMoves(nil); len(moves) == 1 {
		return moves[0]
	}
	a := Search(ctx, run, limits)
	best, _ := a.Best()
	return best
}
