package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"slapjack/game/checkers/board"
)

// playOut plays a game to its end, and returns the winner if there is one.
func playOut(g *board.Game, players [2]Player, rng *rand.Rand) (winner board.Colour, decided bool) {
	for {
		run := g.Run()
		turn := run.Position().Turn
		switch run.Verdict() {
		case board.InPlay:
			g.Play(players[turn](context.Background(), run, rng))
		case board.Captured, board.Blocked:
			return turn.Other(), true
		default:
			return 0, false
		}
	}
}

// opening is three random plies after which neither side has lost material by force.
func opening(rng *rand.Rand) *board.Game {
	for {
		g := board.NewGame(board.Start())
		for range 3 {
			g.Play(random(context.Background(), g.Run(), rng))
		}
		if score := Search(context.Background(), g.Run(), Limits{Nodes: 10_000}).Score; max(score, -score) < Man/2 {
			return g
		}
	}
}

type tally struct{ won, drawn, lost int }

func (t tally) percent() float64 {
	return 100 * (float64(t.won) + float64(t.drawn)/2) / float64(t.won+t.drawn+t.lost)
}

func (t tally) String() string { return fmt.Sprintf("+%d =%d -%d", t.won, t.drawn, t.lost) }

// match plays each of some seeded openings twice, with each colour.
func match(player, rival Player, openings int) (t tally) {
	for n := range openings {
		for _, c := range []board.Colour{board.Black, board.White} {
			rng := rand.New(rand.NewPCG(uint64(n), 6))
			var players [2]Player
			players[c], players[c.Other()] = player, rival
			winner, decided := playOut(opening(rng), players, rng)
			switch {
			case !decided:
				t.drawn++
			case winner == c:
				t.won++
			default:
				t.lost++
			}
		}
	}
	return t
}

func random(_ context.Context, run board.Run, rng *rand.Rand) board.Move {
	moves := run.Position().Moves()
	return moves[rng.IntN(len(moves))]
}

// byNodes is the full engine with a budget that does not depend on the machine.
func byNodes(nodes int) Player {
	return func(ctx context.Context, run board.Run, _ *rand.Rand) board.Move {
		return choose(ctx, run, Limits{Nodes: nodes}, nil)
	}
}

func byClock(player Player, limit time.Duration) Player {
	return func(ctx context.Context, run board.Run, rng *rand.Rand) board.Move {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return player(ctx, run, rng)
	}
}

// plainAlphaBeta is the yardstick: some plies and then any captures, counting material only.
// It picks at random among equal moves. At one ply it just avoids giving pieces away.
func plainAlphaBeta(depth int) Player {
	return func(_ context.Context, run board.Run, rng *rand.Rand) board.Move {
		moves := run.Position().Moves()
		rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		best, alpha := moves[0], -infinite
		for _, m := range moves {
			if score := -plainScore(run.Position().Play(m), depth-1, -infinite, -alpha); score > alpha {
				best, alpha = m, score
			}
		}
		return best
	}
}

func plainScore(p board.Position, depth int, alpha, beta Score) Score {
	if p.Stuck() {
		return -won/2 - Score(depth)
	}
	if depth <= 0 && p.Jumpers() == 0 {
		return material(p.Of(p.Turn), p.Kings) - material(p.Of(p.Turn.Other()), p.Kings)
	}
	var room [32]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		alpha = max(alpha, -plainScore(p.Play(m), depth-1, -beta, -alpha))
		if alpha >= beta {
			break
		}
	}
	return alpha
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for _, c := range []struct {
		name          string
		player, rival Player
		openings      int
	}{
		{"beginner against random moves", Beginner, random, 50},
		{"casual against beginner", Casual, Beginner, 10},
		{"a hurried expert against casual", byNodes(20_000), Casual, 5},
	} {
		if result := match(c.player, c.rival, c.openings); result.percent() < 80 {
			t.Errorf("%s: %v", c.name, result)
		}
	}
}

// BenchmarkMatch reports results, not speed. Run it with -benchtime 1x.
func BenchmarkMatch(b *testing.B) {
	hurried := byClock(Expert, 50*time.Millisecond)
	for _, c := range []struct {
		name          string
		player, rival Player
		openings      int
	}{
		{"easy-random", Beginner, random, 100},
		{"depth1-easy", plainAlphaBeta(1), Beginner, 100},
		{"medium-easy", Casual, Beginner, 100},
		{"medium-depth4", Casual, plainAlphaBeta(4), 100},
		{"medium-depth6", Casual, plainAlphaBeta(6), 100},
		{"hard50ms-medium", hurried, Casual, 15},
		{"hard50ms-depth6", hurried, plainAlphaBeta(6), 15},
	} {
		b.Run(c.name, func(b *testing.B) {
			var result tally
			for b.Loop() {
				result = match(c.player, c.rival, c.openings)
			}
			b.ReportMetric(float64(result.won), "won")
			b.ReportMetric(float64(result.drawn), "drawn")
			b.ReportMetric(float64(result.lost), "lost")
			b.ReportMetric(result.percent(), "%score")
		})
	}
}
