package lucky7

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/game/race"
)

func TestPathsStayInTheFieldAndInTheirLanes(t *testing.T) {
	lanes := map[int]int{}
	for _, p := range deal(gametest.Options(t, Rules, "cards", "falling"), gametest.Seed(1)).(*state).paths {
		lanes[p.Lane]++
		last := 0
		for age := time.Duration(0); age <= time.Second; age += 10 * time.Millisecond {
			at := p.At(age, time.Second)
			if at.X < CardWidth/2 || at.X > 1000-CardWidth/2 || at.Y < max(last, CardHeight/2) || at.Y > 1000-CardHeight/2 || at.covers(nowhere) ||
				age < 666*time.Millisecond && at.X*3/1000+1 != p.Lane {
				t.Fatalf("%v is at %v after %v", p, at, age)
			}
			last = at.Y
		}
	}
	if len(lanes) != 3 {
		t.Errorf("the lanes used are %v", lanes)
	}
}

func TestASlapMustHitTheCardWhereItWas(t *testing.T) {
	g := &testGame{T: t, state: deal(gametest.Options(t, Rules, "cards", "falling", "speed", "gentle"), gametest.Seed(1)).(*state)}
	wait := func(millis int) {
		g.now += time.Duration(millis) * time.Millisecond
		gametest.RunUntil(g.state, g.now)
	}
	slap := func(seat, millis, right, down int) string {
		at := g.view().Path.At(time.Duration(millis)*time.Millisecond, g.interval)
		return fmt.Sprint(seat, " slap 1 ", millis, " ", at.X+right, " ", at.Y+down)
	}
	g.play("1 start")
	wait(4000)
	g.refuses("1 slap", "needs a point").refuses("1 slap 1 900", "needs a point")
	g.play(slap(1, 900, 141, 0)).refuses(slap(1, 900, 0, 0), "")
	// A claim is believed only so far, and the card had moved on by then.
	g.play(slap(2, 0, 0, -100))
	if v := g.view(); !v.Everyone[1].Barred || !v.Everyone[2].Barred || len(v.Awards) != 0 {
		t.Fatalf("after two misses: %+v", v)
	}
	wait(399)
	g.refuses(slap(1, 1399, 0, 0), "")
	wait(1)
	g.play(slap(1, 1300, -140, 184))
	if len(g.view().Awards) != 1 {
		t.Fatal("a hit within the grace was not judged")
	}
}

func TestBotsHitFallingCardsAndNowAndThenMiss(t *testing.T) {
	s := deal(gametest.Options(t, Rules, "cards", "falling", "opponent", "bot"), gametest.Seed(2)).(*state)
	if err := s.Apply(game.NewMove(1, Start), 0); err != nil {
		t.Fatal(err)
	}
	me, slaps, misses := game.Mind{Seat: 2, Level: game.Medium, Rand: rand.New(rand.NewPCG(1, 2))}, 0, 0
	for n := range shoeSize {
		gametest.RunUntil(s, s.firstCard+time.Duration(n)*s.interval)
		for range 20 {
			if plan, ok := bot(t.Context(), s.View(2), me); ok {
				slap, _ := s.pile[n].Time(plan.Move, s.pile[n].Laid+plan.Delay, 0, 0, race.Card{})
				slaps++
				if s.misses(plan.Move, slap) {
					misses++
				}
			}
		}
	}
	if share := 100 * misses / slaps; share < 6 || share > 14 {
		t.Errorf("%d misses in %d slaps", misses, slaps)
	}
}
