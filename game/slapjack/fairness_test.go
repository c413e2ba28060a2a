package slapjack

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/game/race"
)

const ms = time.Millisecond

// jitter is the most that is added, at random, to each trip in either direction.
const jitter = 20 * ms

// simulated is a player behind a network, who sees each change late and is heard late.
type simulated struct {
	roundTrip time.Duration
	// decide returns the moves for a view, and how long after seeing it they are made.
	decide func(v View, me game.Mind) ([]game.Move, time.Duration)
}

// attentive slaps every good card after 300 ms, give or take 50, and never a bad one.
func attentive(v View, me game.Mind) ([]game.Move, time.Duration) {
	if v.Combo != NoCombo {
		reaction := time.Duration(max(150, 300+50*me.Rand.NormFloat64())) * ms
		return []game.Move{game.NewMove(me.Seat, race.Verb, v.Laid, int(reaction/ms))}, reaction
	}
	return playOnly(v, me)
}

func playOnly(v View, me game.Mind) ([]game.Move, time.Duration) {
	if v.Turn != me.Seat {
		return nil, 0
	}
	return []game.Move{game.NewMove(me.Seat, Play)}, me.Between(500, 900)
}

// blind presses play and slap together. The slap names the card on screen, as the page's
// script does, or no card, as a forged one could.
func blind(named bool) func(View, game.Mind) ([]game.Move, time.Duration) {
	return func(v View, me game.Mind) ([]game.Move, time.Duration) {
		moves, _ := playOnly(v, me)
		delay := me.Between(150, 300)
		switch {
		case moves == nil:
			return nil, 0
		case named:
			return append(moves, game.NewMove(me.Seat, race.Verb, v.Laid, int(delay/ms))), delay
		default:
			return append(moves, game.NewMove(me.Seat, race.Verb)), delay
		}
	}
}

type tally struct{ games, seat2Games, races, fasterWon int }

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// simulate plays whole games. byArrival makes the first slap to arrive win, as on one keyboard.
func simulate(t *testing.T, games int, byArrival bool, players ...simulated) (sum tally) {
	options := gametest.Options(t, Rules, "opponent", "online")
	if byArrival {
		options.Devices = []game.Device{1, 1}
	}
	for n := range games {
		playSimulated(options, n, players, &sum)
	}
	return sum
}

func playSimulated(options game.Options, n int, players []simulated, sum *tally) {
	type message struct {
		arrives time.Duration
		move    game.Move
	}
	rng := rand.New(rand.NewPCG(uint64(n), 3))
	s := deal(options, gametest.Seed(n))
	var inFlight []message
	var now time.Duration
	var reactions [3]time.Duration
	for beat := 0; ; {
		if v := s.View(game.Nobody).(View); v.Beat != beat {
			beat = v.Beat
			result, over := s.Result()
			if winner := cmp.Or(v.Slapper, result.Winner()); reactions[1] > 0 && reactions[2] > 0 && reactions[1] != reactions[2] && winner != game.Nobody {
				sum.races++
				if reactions[winner] < reactions[winner.Rival()] {
					sum.fasterWon++
				}
			}
			if over {
				sum.games++
				sum.seat2Games += int(result.Winner()) - 1
				return
			}
			reactions = [3]time.Duration{}
			for i, p := range players {
				me := game.Mind{Seat: game.Seat(i + 1), Rand: rng}
				trip := func() time.Duration { return p.roundTrip/2 + me.Between(0, int(jitter/ms)) }
				if moves, delay := p.decide(v, me); v.Phase == game.Playing && moves != nil {
					arrives := now + trip() + delay + trip()
					for _, m := range moves {
						inFlight = append(inFlight, message{arrives, m})
					}
					if moves[0].Verb == race.Verb {
						reactions[me.Seat] = delay
					}
				}
			}
			slices.SortStableFunc(inFlight, func(a, b message) int { return cmp.Compare(a.arrives, b.arrives) })
		}
		switch due, timed := s.Deadline(); {
		case timed && (len(inFlight) == 0 || due <= inFlight[0].arrives):
			now = due
			s.Advance(now)
		case len(inFlight) == 0:
			beat = 0 // every move was refused, so the players look again
		default:
			now = inFlight[0].arrives
			_ = s.Apply(inFlight[0].move, now) // a late move is refused, as in real play
			inFlight = inFlight[1:]
		}
	}
}

func TestTheFasterHandWinsOverAnyNetwork(t *testing.T) {
	near, far := simulated{20 * ms, attentive}, simulated{250 * ms, attentive}
	fair, naive := simulate(t, 1000, false, near, far), simulate(t, 1000, true, near, far)
	for name, sum := range map[string]tally{"by reaction": fair, "by arrival": naive} {
		t.Logf("%s: the faster hand won %.1f%% of %d races; the far player won %.1f%% of %d games",
			name, percent(sum.fasterWon, sum.races), sum.races, percent(sum.seat2Games, sum.games), sum.games)
	}
	if share := percent(fair.seat2Games, fair.games); percent(fair.fasterWon, fair.races) < 99 || share < 45 || share > 55 {
		t.Errorf("unfair: %+v", fair)
	}
	if percent(naive.fasterWon, naive.races) > 70 {
		t.Errorf("the simulation cannot see unfairness: %+v", naive)
	}
}

func TestPressingPlayAndSlapTogetherLoses(t *testing.T) {
	for _, named := range []bool{true, false} {
		for _, oneKeyboard := range []bool{true, false} {
			sum := simulate(t, 200, oneKeyboard, simulated{20 * ms, attentive}, simulated{20 * ms, blind(named)})
			t.Logf("naming the card %v, one keyboard %v: the blind player won %.1f%% of %d games", named, oneKeyboard, percent(sum.seat2Games, sum.games), sum.games)
			if percent(sum.seat2Games, sum.games) >= 5 {
				t.Error("too many")
			}
		}
	}
}

func botAt(level game.Level) simulated {
	return simulated{decide: func(v View, me game.Mind) ([]game.Move, time.Duration) {
		me.Level = level
		if plan, ok := bot(context.Background(), v, me); ok && v.Cue != 0 {
			return []game.Move{plan.Move}, plan.Delay
		}
		return nil, 0
	}}
}

func TestBotsKeepToTheirLevel(t *testing.T) {
	ranges := map[game.Level][2]time.Duration{game.Easy: {700 * ms, 1400 * ms}, game.Medium: {350 * ms, 650 * ms}, game.Hard: {240 * ms, 420 * ms}}
	const tries = 4000
	lastMisses, lastBlunders := tries, tries
	for _, level := range []game.Level{game.Easy, game.Medium, game.Hard} {
		me := game.Mind{Seat: 2, Rand: rand.New(rand.NewPCG(1, 1))}
		slaps, total := map[Combo]int{}, map[Combo]time.Duration{}
		for _, combo := range []Combo{NoCombo, Jack, Double, Sandwich} {
			for range tries {
				moves, delay := botAt(level).decide(View{Status: game.Status{Turn: 2, Cue: 1}, Count: 3, Laid: 3, Combo: combo}, me)
				within := [2]time.Duration{700 * ms, 1100 * ms}
				if moves[0].Verb == race.Verb {
					within = ranges[level]
					slaps[combo]++
					total[combo] += delay
				}
				if delay < within[0] || delay > within[1] {
					t.Fatalf("%s: %q after %v", level, moves[0], delay)
				}
			}
		}
		misses, blunders := tries-slaps[Jack], slaps[NoCombo]
		if misses == 0 || blunders == 0 || misses >= lastMisses || blunders >= lastBlunders {
			t.Errorf("%s misses %d and blunders %d of %d", level, misses, blunders, tries)
		}
		if total[Sandwich]/time.Duration(slaps[Sandwich]) <= total[Jack]/time.Duration(slaps[Jack]) {
			t.Errorf("%s is no slower on a sandwich than on a Jack", level)
		}
		lastMisses, lastBlunders = misses, blunders
	}
}

// A log of rules version 1 must give this game for good.
func TestARecordedGameReplays(t *testing.T) {
	log, err := os.ReadFile("testdata/version1.log")
	if err != nil {
		t.Fatal(err)
	}
	tape := game.Tape{Version: 1, Options: gametest.Options(t, Rules, "opponent", "online"), Seed: gametest.Seed(16), Log: log, Clock: time.Hour}
	s, err := Rules.Replay(tape, nil)
	if err != nil {
		t.Fatal(err)
	}
	r, _ := s.Result()
	if got := string(s.View(game.Nobody).Standing().Message) + " " + r.Scores[0].Detail + "; " + r.Scores[1].Detail; got != "{1} wins! {1} slapped a Jack while {2} was out. 220 ms. 11 piles, 0 bad slaps; 7 piles, 8 bad slaps" {
		t.Error(got)
	}
}
