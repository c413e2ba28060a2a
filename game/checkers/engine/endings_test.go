package engine

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"slapjack/game/checkers/board"
)

// kingsEnding scatters Black's kings and fewer of White's, so that neither is about to lose one.
func kingsEnding(black, white int, rng *rand.Rand) *board.Game {
	for {
		p := board.Position{Turn: board.Colour(rng.IntN(2))}
		for i, n := range rng.Perm(32)[:black+white] {
			if square := board.SetOf(board.Square(n + 1)); i < black {
				p.Black |= square
			} else {
				p.White |= square
			}
		}
		p.Kings = p.Black | p.White
		score := Search(context.Background(), board.Run{p}, Limits{Depth: 10, Nodes: 20_000}).Score
		if p.Turn == board.White {
			score = -score
		}
		if score > Man && !score.decided() {
			return board.NewGame(p)
		}
	}
}

// finish counts the endings that Black wins under the draw rules.
func finish(attacker, defender Player, black, white, games int) (won int) {
	for n := range games {
		rng := rand.New(rand.NewPCG(uint64(n), 4))
		if winner, decided := playOut(kingsEnding(black, white, rng), [2]Player{attacker, defender}, rng); decided && winner == board.Black {
			won++
		}
	}
	return won
}

func TestFinishesWonEndings(t *testing.T) {
	for _, fen := range []string{"B:WK32:BK1,K4", "W:WK5:BK29,K30", "B:WK1,K32:BK4,K12,K29", "B:WK28,K32:BK1,K2,K3"} {
		g := board.NewGame(position(t, fen))
		if winner, decided := playOut(g, [2]Player{byNodes(100_000), byNodes(50_000)}, nil); !decided || winner != board.Black {
			t.Errorf("%s ends at %s after %d plies", fen, g.Position().FEN(), g.Plies())
		}
	}
}

func TestTheCasualPlayerFinishesAWinThatStartsWithASacrifice(t *testing.T) {
	g := board.NewGame(position(t, "B:WK31:BK9,K30"))
	winner, decided := playOut(g, [2]Player{Casual, byNodes(50_000)}, rand.New(rand.NewPCG(1, 1)))
	if !decided || winner != board.Black {
		t.Error(board.Notation(g.Moves()))
	}
}

// BenchmarkEndings reports results, not speed. Run it with -benchtime 1x.
func BenchmarkEndings(b *testing.B) {
	const games = 20
	hurried := byClock(Expert, 20*time.Millisecond)
	for _, c := range []struct {
		name         string
		attacker     Player
		black, white int
	}{{"hard-2v1", hurried, 2, 1}, {"hard-3v2", hurried, 3, 2}, {"medium-2v1", Casual, 2, 1}, {"medium-3v2", Casual, 3, 2}} {
		b.Run(c.name, func(b *testing.B) {
			won := 0
			for b.Loop() {
				won = finish(c.attacker, hurried, c.black, c.white, games)
			}
			b.ReportMetric(float64(won), "won")
			b.ReportMetric(games, "games")
		})
	}
}
