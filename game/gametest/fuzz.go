package gametest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"slapjack/game"
)

// FuzzMoves feeds a game lines of "milliseconds-to-wait move". Whatever they are, the game
// must not panic, must refuse cleanly, and must replay the same.
func FuzzMoves(f *testing.F, rules *game.Rules, probe Probe, scripts ...string) {
	for i, script := range scripts {
		f.Add(uint8(i), script)
	}
	f.Fuzz(func(t *testing.T, n uint8, script string) {
		rng := rand.New(rand.NewPCG(uint64(n), 2))
		r := &run{T: t, rules: rules, probe: probe, rng: rng}
		options := randomOptions(t, rules, rules.Opponents[int(n)%len(rules.Opponents)], rng.IntN(42), rng)
		r.tape = game.Tape{Game: rules.ID, Version: rules.Version, Options: options, Seed: Seed(int(n))}
		r.state = rules.New(options, r.tape.Seed)
		for line := range strings.Lines(script) {
			var wait uint16
			millis, text, _ := strings.Cut(line, " ")
			_, _ = fmt.Sscan(millis, &wait) // no number means no wait
			r.tape.Clock += time.Duration(wait) * time.Millisecond
			RunUntil(r.state, r.tape.Clock)
			m, err := rules.Verbs.Parse(text)
			if err != nil || int(m.Seat) > options.Seats() {
				continue
			}
			before := r.views()
			if r.apply(m) != nil && !reflect.DeepEqual(before, r.views()) {
				t.Fatalf("refused move %q changed a view", m)
			}
			RunUntil(r.state, r.tape.Clock)
			r.inspect()
		}
		r.checkReplay()
	})
}
