package memory

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

// playBots plays a game with a bot at each seat, and returns its result and its log.
func playBots(t testing.TB, seed int, size string, levels ...game.Level) (game.Result, game.Log) {
	opponent := map[int]string{1: "none", 2: "here"}[len(levels)]
	s := deal(gametest.Options(t, Rules, "opponent", opponent, "size", size), gametest.Seed(seed)).(*state)
	rng := rand.New(rand.NewPCG(uint64(seed), 7))
	var log game.Log
	var now time.Duration
	for !s.Over() {
		p, _ := bot(context.Background(), s.View(s.turn), game.Mind{Seat: s.turn, Level: levels[s.turn-1], Rand: rng})
		now += p.Delay
		if err := s.Apply(p.Move, now); err != nil {
			t.Fatalf("seed %d: the bot's %q was refused: %q", seed, p.Move, err)
		}
		log = log.Add(now, p.Move)
		if due, timed := s.Deadline(); timed {
			now = due
			s.Advance(now)
		}
	}
	result, _ := s.Result()
	return result, log
}

// winShare is the percentage of games that a level wins, starting every other one.
func winShare(t testing.TB, games int, size string, level, rival game.Level) float64 {
	wins := 0
	for seed := range games {
		levels := []game.Level{rival, rival}
		levels[seed%2] = level
		if r, _ := playBots(t, seed, size, levels...); r.Scores[seed%2].Outcome == game.Win {
			wins++
		}
	}
	return 100 * float64(wins) / float64(games)
}

var steps = [][2]game.Level{{game.Medium, game.Easy}, {game.Hard, game.Medium}}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for _, step := range steps {
		if share := winShare(t, 100, "52", step[0], step[1]); share < 75 {
			t.Errorf("%s won only %.0f%% against %s", step[0], share, step[1])
		}
	}
}

func TestTheBotTakesAPairThatItHasSeen(t *testing.T) {
	g := inOrder(t, game.Computer).flips(1, 0, 2).waits(1000).flips(2, 4, 6).waits(1000).flips(1, 8, 3).waits(1000)
	for range 2 {
		p, _ := bot(context.Background(), g.View(2), game.Mind{Seat: 2, Level: game.Hard, Rand: rand.New(rand.NewPCG(1, 1))})
		slot, _ := p.Move.Number(0)
		g.flips(2, slot)
	}
	g.shows("playing 2 [2D 2C] 0/2 10/2")
}

func TestAForgottenCardStaysForgotten(t *testing.T) {
	for level, r := range retentionByLevel {
		lost := 0
		for _, c := range cards.Decks(1) {
			s := Sighting{Slot: int(c) - 1, Card: c, Try: 1}
			for tries := 1; tries < 100; tries++ {
				before, after := r.recalls(s, tries), r.recalls(s, tries+1)
				switch {
				case after && !before:
					t.Fatalf("%s: %v came back to mind", level, s)
				case before && !after:
					lost++
				}
			}
		}
		if lost == 0 {
			t.Errorf("%s never forgets", level)
		}
	}
}

// BenchmarkBots reports strength, not speed. Run it with -benchtime 1x.
func BenchmarkBots(b *testing.B) {
	const games = 1000
	for _, size := range boardSize.Values {
		b.Run(size.Name, func(b *testing.B) {
			for _, level := range game.BotLevel.Values {
				tries := 0
				for seed := range games {
					r, _ := playBots(b, seed, size.Name, game.Level(level.Name))
					tries += r.Scores[0].Measures[triesTaken]
				}
				b.ReportMetric(float64(tries)/games, level.Name+"-tries")
			}
			for _, step := range steps {
				b.ReportMetric(winShare(b, games, size.Name, step[0], step[1]), fmt.Sprint("%", step[0], "-beats-", step[1]))
			}
		})
	}
}
