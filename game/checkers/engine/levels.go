package engine

import (
	"context"
	"math/rand/v2"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
)

// NodesPerMillisecond is more than any machine is expected to search. As a limit, it ends
// a search whose clock stands still.
const NodesPerMillisecond = 15_000

// Player chooses a move in a position that has one.
type Player func(ctx context.Context, run board.Run, rng *rand.Rand) board.Move

// Beginner picks the move that looks best at once, and checks only whether it can be jumped.
// One move in two it forgets even that. It never sees a combination, for or against it.
func Beginner(_ context.Context, run board.Run, rng *rand.Rand) board.Move {
	p, careful := run.Position(), rng.IntN(2) > 0
	var best board.Move
	most := -infinite
	for _, m := range p.AppendMoves(nil) {
		next := p.Play(m)
		var risk Score
		if careful {
			for _, reply := range next.AppendMoves(nil) {
				risk = max(risk, material(reply.Taken, next.Kings))
			}
		}
		appeal := Score(rng.IntN(int(Man))) - evaluate(next) - risk
		if appeal > most {
			best, most = m, appeal
		}
	}
	return best
}

// Casual looks two moves ahead for each side and follows captures, with a loose idea of
// position. Like most people, it knows how to finish off a lone piece or two, but not the
// solved endings.
func Casual(ctx context.Context, run board.Run, rng *rand.Rand) board.Move {
	p := run.Position()
	prey := p.Of(p.Turn.Other()).Len()
	// The quickest way to catch a lone piece may be to give one up, so that hunt goes on at one against one.
	if prey == 1 || prey == 2 && p.Of(p.Turn).Len() > prey {
		return choose(ctx, run, Limits{Nodes: 100_000}, nil)
	}
	return choose(ctx, run, Limits{Depth: 4, Nodes: 20_000, Whim: Man / 4, Rand: rng}, nil)
}

// Expert searches until ctx ends, or for about a second's worth of nodes.
func Expert(ctx context.Context, run board.Run, rng *rand.Rand) board.Move {
	limits := Limits{Nodes: 1000 * NodesPerMillisecond, Rand: rng}
	p := run.Position()
	if (p.Black | p.White).Len() == 2*board.Pieces {
		limits.Whim = 8 // so that it does not always open the same way
	}
	return choose(ctx, run, limits, endingsFor(run.Position()))
}

// choose spends no time on a forced move.
func choose(ctx context.Context, run board.Run, limits Limits, tables *endings.Tables) board.Move {
	moves := run.Position().AppendMoves(nil)
	if len(moves) == 1 {
		return moves[0]
	}
	a := searchWith(ctx, run, limits, tables)
	best, _ := a.Best()
	return best
}
