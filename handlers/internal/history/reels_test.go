package history

import (
	"reflect"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/gametest"
)

func TestReelsHoldEveryStepOfALongGame(t *testing.T) {
	rules := blackjack.Rules
	tape := game.Tape{Game: rules.ID, Version: rules.Version, Options: gametest.Options(t, rules), Seed: gametest.Seed(1)}
	for i := range 2*reelLength + 7 {
		m, err := rules.Verbs.Parse([]string{"1 count on", "1 count off"}[i%2])
		if err != nil {
			t.Fatal(err)
		}
		tape.Clock += time.Duration(i) * time.Millisecond
		tape.Log = tape.Log.Add(tape.Clock, m)
	}
	var views []game.View
	var times []time.Duration
	if _, err := rules.Replay(tape, func(s game.State, now time.Duration) {
		views, times = append(views, s.View(game.Nobody)), append(times, now)
	}); err != nil {
		t.Fatal(err)
	}
	last := len(views) - 1
	for step := range last + reelLength {
		want := frame{view: views[min(step, last)]}
		if step < last {
			want.wait = times[step+1] - times[step]
		}
		if r := film(rules, tape, step/reelLength); r.last != last || last < 2*reelLength || !reflect.DeepEqual(r.frame(step), want) {
			t.Fatalf("step %d of %d is %+v, not %+v", step, r.last, r.frame(step), want)
		}
	}
}
