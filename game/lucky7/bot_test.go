package lucky7

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/gametest"
)

// playBots plays an online game with a bot at each seat, as a table would, and returns its
// result and its log.
func playBots(t testing.TB, seed int, speed string, levels ...game.Level) (game.Result, game.Log) {
	o := gametest.Options(t, Rules, "opponent", "online", "speed", speed)
	o.Devices = []game.Device{1, 2, 3, 4}[:len(levels)]
	s := deal(o, gametest.Seed(seed))
	rng := rand.New(rand.NewPCG(uint64(seed), 7))

	type timedMove struct {
		game.Move
		at time.Duration
	}
	plans := []timedMove{{Move: game.NewMove(1, Start)}}
	var log game.Log
	for cue := 0; ; {
		if r, over := s.Result(); over {
			return r, log
		}
		now, timed := s.Deadline()
		if len(plans) > 0 && (!timed || plans[0].at < now) {
			if s.Apply(plans[0].Move, plans[0].at) == nil {
				log = log.Add(plans[0].at, plans[0].Move)
			}
			plans = plans[1:]
			continue
		}
		s.Advance(now)
		if view := s.View(game.Nobody); view.Standing().Cue > cue {
			cue, plans = view.Standing().Cue, nil
			for i, level := range levels {
				if p, ok := bot(context.Background(), view, game.Mind{Seat: game.Seat(i + 1), Level: level, Rand: rng}); ok {
					plans = append(plans, timedMove{p.Move, now + p.Delay})
				}
			}
			slices.SortStableFunc(plans, func(a, b timedMove) int { return int(a.at - b.at) })
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for _, levels := range [][]game.Level{{game.Easy, game.Medium}, {game.Medium, game.Hard}} {
		wins := 0
		for seed := range 100 {
			if r, _ := playBots(t, seed, "medium", levels...); r.Winner() == 2 {
				wins++
			}
		}
		if wins < 90 {
			t.Errorf("%s won only %d of 100 against %s", levels[1], wins, levels[0])
		}
	}
}

func TestBotsReactWithinTheirRangeAtEverySpeed(t *testing.T) {
	for level, span := range map[game.Level][2]int64{game.Easy: {700, 1400}, game.Medium: {350, 650}, game.Hard: {240, 420}} {
		for _, s := range speed.Values {
			var reactions []time.Duration
			badSlapCount := 0
			for seed := range 20 {
				r, _ := playBots(t, seed, s.Name, level, level)
				reactions = append(reactions, r.Scores[0].Reactions...)
				badSlapCount += r.Scores[0].Measures[badSlaps]
			}
			if len(reactions) < 40 || badSlapCount > len(reactions)/2 {
				t.Fatalf("%s at %s: %d good slaps and %d bad", level, s.Name, len(reactions), badSlapCount)
			}
			if least, most := slices.Min(reactions), slices.Max(reactions); least.Milliseconds() < span[0] || most.Milliseconds() > span[1] {
				t.Errorf("%s at %s reacts in %v to %v", level, s.Name, least, most)
			}
		}
	}
}
