package slapjack

import (
	"cmp"
	"context"
	"maps"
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
	decide func(v *View, me game.Mind) ([]game.Move, time.Duration)
}

// attentive slaps every good card after 300 ms, give or take 50, and never a bad one.
func attentive(v *View, me game.Mind) ([]game.Move, time.Duration) {
	if v.Combo != NoCombo && !v.Everyone[me.Seat].Barred {
		reaction := time.Duration(max(150, 300+50*me.Rand.NormFloat64())) * ms
		return []game.Move{game.NewMove(me.Seat, race.Verb, v.Laid, int(reaction/ms))}, reaction
	}
	return playOnly(v, me)
}

func playOnly(v *View, me game.Mind) ([]game.Move, time.Duration) {
	if v.Turn != me.Seat {
		return nil, 0
	}
	return []game.Move{game.NewMove(me.Seat, Play)}, me.Between(500, 900)
}

// blind presses play and slap together. The slap names the card on screen, as the page's
// script does, or no card, as a forged one could.
func blind(named bool) func(*View, game.Mind) ([]game.Move, time.Duration) {
	return func(v *View, me game.Mind) ([]game.Move, time.Duration) {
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

// slapsWhen slaps at once whenever a test holds, without looking at the card.
func slapsWhen(test func(*View, game.Seat) bool, otherwise func(*View, game.Mind) ([]game.Move, time.Duration)) func(*View, game.Mind) ([]game.Move, time.Duration) {
	return func(v *View, me game.Mind) ([]game.Move, time.Duration) {
		if v.Laid > 0 && v.Sound == game.SoundDeal && !v.Everyone[me.Seat].Barred && test(v, me.Seat) {
			return []game.Move{game.NewMove(me.Seat, race.Verb, v.Laid, 0)}, 0
		}
		return otherwise(v, me)
	}
}

type tally struct {
	games, races, fasterWon int
	// won is by seat.
	won     [game.MostSeats + 1]int
	lengths []time.Duration
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// simulate plays whole games. byArrival makes the first slap to arrive win, as on one keyboard.
func simulate(t *testing.T, games int, byArrival bool, players []simulated, choices ...string) (sum tally) {
	options := gametest.Options(t, Rules, append(choices, "opponent", "online")...)
	options.Devices = slices.Repeat([]game.Device{1}, len(players))
	for i := range options.Devices {
		if !byArrival {
			options.Devices[i] = game.Device(i + 1)
		}
	}
	for n := range games {
		playSimulated(t, options, n, players, &sum)
	}
	return sum
}

// judge counts a race if two slapped, and one was the faster.
func (sum *tally) judge(winner game.Seat, reactions map[game.Seat]time.Duration) {
	if times := slices.Sorted(maps.Values(reactions)); winner != game.Nobody && len(times) > 1 && times[0] != times[1] {
		sum.races++
		if reactions[winner] == times[0] {
			sum.fasterWon++
		}
	}
}

func playSimulated(t *testing.T, options game.Options, n int, players []simulated, sum *tally) {
	type message struct {
		arrives time.Duration
		move    game.Move
	}
	rng := rand.New(rand.NewPCG(uint64(n), 3))
	s := deal(options, gametest.Seed(n))
	var inFlight []message
	var now time.Duration
	reactions := map[game.Seat]time.Duration{}
	for beat := 0; now < 24*time.Hour; {
		if v := s.View(game.Nobody).(*View); v.Beat != beat {
			beat = v.Beat
			result, over := s.Result()
			sum.judge(v.Slapper, reactions)
			if over {
				sum.games, sum.lengths = sum.games+1, append(sum.lengths, now)
				sum.won[result.Winner()]++
				return
			}
			clear(reactions)
			for i, p := range players {
				me := game.Mind{Seat: game.Seat(i + 1), Rand: rng}
				trip := func() time.Duration { return p.roundTrip/2 + me.Between(0, int(jitter/ms)) }
				if v.Phase != game.Playing || v.Everyone[me.Seat].Gone {
					continue
				}
				moves, delay := p.decide(s.View(me.Seat).(*View), me)
				arrives := now + trip() + delay + trip()
				for _, m := range moves {
					inFlight = append(inFlight, message{arrives, m})
				}
				if moves != nil && moves[0].Verb == race.Verb {
					reactions[me.Seat] = delay
				}
			}
			slices.SortStableFunc(inFlight, func(a, b message) int { return cmp.Compare(a.arrives, b.arrives) })
		}
		due, timed := s.Deadline()
		switch {
		case timed && (len(inFlight) == 0 || due <= inFlight[0].arrives):
			now = due
			s.Advance(now)
		case len(inFlight) == 0:
			beat, now = 0, now+time.Second // every move was refused, so the players look again
		default:
			now = inFlight[0].arrives
			_ = s.Apply(inFlight[0].move, now) // a late move is refused, as in real play
			inFlight = inFlight[1:]
		}
	}
	t.Fatalf("game %d of %v does not end", n, options)
}

// crowd is attentive players whose round trips are spread from 20 to 250 ms.
func crowd(seats int) (players []simulated) {
	for i := range seats {
		players = append(players, simulated{20*ms + 230*ms*time.Duration(i)/time.Duration(seats-1), attentive})
	}
	return players
}

func TestTheFastestOfEightWinsUnderEveryPreset(t *testing.T) {
	t.Parallel()
	for _, preset := range presets {
		for _, seats := range []int{2, 4, 8} {
			sum := simulate(t, 60, false, crowd(seats), "preset", preset.Name)
			slices.Sort(sum.lengths)
			t.Logf("%s for %d: the fastest won %.1f%% of %d races; the median game took %s", preset.Label, seats, percent(sum.fasterWon, sum.races), sum.races, game.Clock(sum.lengths[sum.games/2]))
			if percent(sum.fasterWon, sum.races) < 99 {
				t.Error("too few")
			}
		}
	}
}

func TestNoBlindStrategyBeatsAttention(t *testing.T) {
	t.Parallel()
	strategies := map[string]func(*View, game.Mind) ([]game.Move, time.Duration){
		"always slapping":        slapsWhen(func(*View, game.Seat) bool { return true }, playOnly),
		"slapping while out":     slapsWhen(func(v *View, me game.Seat) bool { return v.Everyone[me].Out }, playOnly),
		"play and slap together": blind(false),
	}
	type trial struct {
		seats, games int
		rules        []string
	}
	// Where face cards decide much, luck takes more games to even out.
	trials := []trial{{3, 400, []string{"slaps", "run", "faces", "on", "penalty", "none", "minutes", "3"}}}
	for i, slaps := range []string{"jack,tens", "double,sandwich", "jack,double,sandwich,marriage,ends,tens,run"} {
		for j, penalty := range penaltyChoice.Values {
			rules := func(n int, faces string) []string {
				return []string{"slaps", slaps, "penalty", penalty.Name, "faces", faces, "minutes", []string{"0", "3"}[n%2]}
			}
			seats := []int{2, 3, 8}[(i+j)%3]
			trials = append(trials, trial{2, 20, rules(i, "off")}, trial{3, 20, rules(j, "off")}, trial{8, 20, rules(i+1, "off")}, trial{seats, 15 * seats, rules(j, "on")})
		}
	}
	for name, strategy := range strategies {
		var worst float64
		var where trial
		for _, try := range trials {
			players := crowd(try.seats)
			players[0].decide = strategy
			if share := float64(simulate(t, try.games, false, players, try.rules...).won[1]*try.seats) / float64(try.games); share > worst {
				worst, where = share, try
			}
		}
		t.Logf("%s: at most %.2f of an equal share of wins in %d trials, in %v", name, worst, len(trials), where)
		if worst >= 1 {
			t.Error("too many")
		}
	}
}

func TestTheFasterHandWinsOverAnyNetwork(t *testing.T) {
	t.Parallel()
	fair, naive := simulate(t, 1000, false, crowd(2)), simulate(t, 1000, true, crowd(2))
	for name, sum := range map[string]tally{"by reaction": fair, "by arrival": naive} {
		t.Logf("%s: the faster hand won %.1f%% of %d races; the far player won %.1f%% of %d games",
			name, percent(sum.fasterWon, sum.races), sum.races, percent(sum.won[2], sum.games), sum.games)
	}
	if share := percent(fair.won[2], fair.games); percent(fair.fasterWon, fair.races) < 99 || share < 45 || share > 55 {
		t.Errorf("unfair: %+v", fair)
	}
	if percent(naive.fasterWon, naive.races) > 70 {
		t.Errorf("the simulation cannot see unfairness: %+v", naive)
	}
}

func TestPressingPlayAndSlapTogetherLoses(t *testing.T) {
	for _, named := range []bool{true, false} {
		for _, oneKeyboard := range []bool{true, false} {
			sum := simulate(t, 200, oneKeyboard, []simulated{{20 * ms, attentive}, {20 * ms, blind(named)}})
			t.Logf("naming the card %v, one keyboard %v: the blind player won %.1f%% of %d games", named, oneKeyboard, percent(sum.won[2], sum.games), sum.games)
			if percent(sum.won[2], sum.games) >= 5 {
				t.Error("too many")
			}
		}
	}
}

func botAt(level game.Level) simulated {
	return simulated{decide: func(v *View, me game.Mind) ([]game.Move, time.Duration) {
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
				moves, delay := botAt(level).decide(&View{Status: game.Status{Turn: 2, Cue: 1}, Count: 3, Laid: 3, Combo: combo}, me)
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
	if got := s.View(game.Nobody).Standing().Says.String() + " " + r.Scores[0].Brief.String() + "; " + r.Scores[1].Brief.String(); got != "{1} wins! {1} slapped a Jack while {2} was out. 220 ms. 11 piles, 0 bad slaps; 7 piles, 8 bad slaps" {
		t.Error(got)
	}
}
