// Package gametest is the conformance suite that every game must pass.
package gametest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
)

// maxSteps is far more than any game played at random needs.
const maxSteps = 20_000

// Probe looks inside one game's state. A game's own tests supply it; either field may be nil.
type Probe struct {
	// Conserved checks that no card, piece or chip has appeared or gone.
	Conserved func(game.State) error
	// Scramble rearranges everything hidden, and returns a function that puts it back.
	Scramble func(game.State, *rand.Rand) (undo func())
}

// Seed turns a small number into a seed.
func Seed(n int) game.Seed {
	var seed game.Seed
	binary.LittleEndian.PutUint64(seed[:], uint64(n))
	return seed
}

// Options configures a game from pairs of field and value.
func Options(t testing.TB, rules *game.Rules, pairs ...string) game.Options {
	t.Helper()
	fields := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		fields[pairs[i]] = pairs[i+1]
	}
	o, err := rules.Configure(func(name string) string { return fields[name] })
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// Describe writes a result out, for comparing with a recorded one.
func Describe(r game.Result) string {
	parts := []string{fmt.Sprint(r.Ending, " ", r.Why)}
	for _, s := range r.Scores {
		parts = append(parts, fmt.Sprint(s.Outcome, " ", s.Brief, " ", s.Measures, " ", s.Reactions))
	}
	return strings.Join(parts, "; ")
}

// Conform plays games at random, for every kind of opponent and a spread of choices. It
// checks that games end, offered moves succeed, refused moves change nothing, views are
// never altered afterwards, leaving ends a game, and a replayed log gives the same game.
func Conform(t *testing.T, rules *game.Rules, seeds int, probe Probe) {
	for _, opponent := range rules.Opponents {
		for n := range seeds {
			t.Run(fmt.Sprintf("%s/seed=%d", opponent, n), func(t *testing.T) {
				rng := rand.New(rand.NewPCG(uint64(n), 1))
				r := &run{T: t, rules: rules, probe: probe, rng: rng}
				r.tape = game.Tape{Game: rules.ID, Version: rules.Version, Options: randomOptions(t, rules, opponent, n, rng), Seed: Seed(n)}
				r.state = rules.New(r.tape.Options, r.tape.Seed)
				r.playOut(n%4 == 3)
				r.checkResult()
				r.checkReplay()
			})
		}
	}
}

// randomOptions goes through every number of seats as n rises.
func randomOptions(t *testing.T, rules *game.Rules, opponent game.Opponent, n int, rng *rand.Rand) game.Options {
	pairs := []string{"opponent", string(opponent)}
	for _, c := range rules.Choices {
		pick := func() string { return c.Values[rng.IntN(len(c.Values))].Name }
		answer := pick()
		switch {
		case c.Many:
			// One value is not the first, which another rule may drop.
			answer += "," + pick() + "," + c.Values[1+rng.IntN(len(c.Values)-1)].Name
		case c.House && rng.IntN(2) == 0:
			answer = c.Values[rng.IntN(2)].Name
		}
		if !c.House || n%3 > 0 {
			pairs = append(pairs, c.Name, answer)
		}
	}
	o := Options(t, rules, pairs...)
	o.Round = rng.IntN(2)
	if opponent == game.Solo || rules.MostSeats == 0 {
		return o
	}
	for range n % (rules.MostSeats - 1) {
		joiner := map[game.Opponent]game.Device{game.Here: 1, game.Online: game.Device(1 + rng.IntN(o.Seats()+1))}[opponent]
		o.Devices = append(o.Devices, []game.Device{joiner, game.BotDevice}[rng.IntN(2)])
	}
	if rules.HeadStarts && rng.IntN(3) == 0 {
		o.HeadStarts = make([]int, o.Seats())
		o.HeadStarts[0] = rng.IntN(1001)
	}
	return o
}

type run struct {
	*testing.T
	rules *game.Rules
	probe Probe
	rng   *rand.Rand
	tape  game.Tape
	state game.State
	// left has the seats that left a game which went on without them.
	left []game.Seat
}

// playOut plays to the end. In some games one seat drops out on the way, and in some the host then stops the game.
func (r *run) playOut(walkAway bool) {
	dropAt := r.rng.IntN(60)
	stopAt := dropAt + 1 + r.rng.IntN(60)
	leaveAt := maxSteps
	if walkAway {
		leaveAt = r.rng.IntN(30)
	}
	for step := 0; !r.over(); step++ {
		if step == maxSteps {
			r.Fatalf("no result after %d steps", step)
		}
		before := r.views()
		printed := fmt.Sprint(before)
		switch {
		case step == leaveAt:
			r.leave()
		case step == dropAt && r.tape.Options.Seats() > 2:
			r.drop(game.Seat(1 + r.rng.IntN(r.tape.Options.Seats())))
		case step == stopAt:
			r.stop()
		default:
			r.tryStrayMove(before)
			r.step()
		}
		if fmt.Sprint(before) != printed {
			r.Fatal("a view changed after it was handed out")
		}
		r.inspect()
	}
}

func (r *run) over() bool {
	_, over := r.state.Result()
	return over
}

func (r *run) views() []game.View { return allViews(r.state, r.tape.Options.Seats()) }

func allViews(s game.State, seats int) []game.View {
	views := make([]game.View, seats+1)
	for seat := range views {
		views[seat] = s.View(game.Seat(seat))
	}
	return views
}

func (r *run) apply(m game.Move) error {
	err := r.state.Apply(m, r.tape.Clock)
	if err == nil {
		r.tape.Log = r.tape.Log.Add(r.tape.Clock, m)
	}
	return err
}

// step lets some time pass, then meets a deadline or plays an offered move.
func (r *run) step() {
	if r.over() {
		return
	}
	var offered []game.Move
	for seat := range r.tape.Options.Seats() {
		offered = append(offered, r.state.Moves(game.Seat(seat+1))...)
	}
	before := r.tape.Clock
	r.tape.Clock += time.Duration(r.rng.IntN(600)) * time.Millisecond
	due, timed := r.state.Deadline()
	switch {
	case timed && (due <= r.tape.Clock || len(offered) == 0):
		if due < before {
			r.Fatalf("a deadline at %v is before the time, %v, after:\n%s", due, before, r.tape.Log)
		}
		r.tape.Clock = max(r.tape.Clock, due)
	case len(offered) == 0:
		r.Fatalf("stuck with no move and no deadline after:\n%s", r.tape.Log)
	default:
		m := offered[r.rng.IntN(len(offered))]
		if parsed, err := r.rules.Verbs.Parse(m.String()); err != nil || parsed.String() != m.String() {
			r.Fatalf("offered move %q does not parse back: %v", m, err)
		}
		if err := r.apply(m); err != nil {
			r.Fatalf("offered move %q was refused: %v", m, err)
		}
	}
	RunUntil(r.state, r.tape.Clock)
}

// RunUntil advances a game through every deadline up to a time.
func RunUntil(s game.State, now time.Duration) {
	for due, ok := s.Deadline(); ok && due <= now; due, ok = s.Deadline() {
		s.Advance(due)
	}
}

// tryStrayMove plays a move that may well be illegal: another seat's, or another game's.
func (r *run) tryStrayMove(before []game.View) {
	seats := r.tape.Options.Seats()
	m := game.Move{Verb: "whistle"}
	moves := r.state.Moves(game.Seat(1 + r.rng.IntN(seats)))
	if len(moves) > 0 && r.rng.IntN(4) > 0 {
		m = moves[r.rng.IntN(len(moves))]
	}
	m.Seat = game.Seat(1 + r.rng.IntN(seats))
	err := r.apply(m)
	if err == nil {
		if m.Verb == "whistle" {
			r.Fatal("an unknown verb was accepted")
		}
		RunUntil(r.state, r.tape.Clock)
		return
	}
	if _, ok := errors.AsType[*game.Refusal](err); !ok {
		r.Fatalf("%q failed with %v, which is no Refusal", m, err)
	}
	if !reflect.DeepEqual(before, r.views()) {
		r.Fatalf("refused move %q changed a view", m)
	}
}

func (r *run) leave() {
	for seat := game.Seat(1); int(seat) <= r.tape.Options.Seats() && !r.over(); seat++ {
		r.drop(seat)
	}
	if !r.over() {
		r.Fatal("everyone left and the game has no result")
	}
}

// drop has a seat leave, which is refused if it is out already.
func (r *run) drop(seat game.Seat) {
	if r.apply(game.NewMove(seat, game.Leave)) == nil && !r.over() {
		r.left = append(r.left, seat)
	}
}

// stop has each seat try to stop the game. Most games have no such move, and refuse it.
func (r *run) stop() {
	for seat := game.Seat(1); int(seat) <= r.tape.Options.Seats() && len(r.left) > 0; seat++ {
		_ = r.apply(game.NewMove(seat, "stop"))
	}
}

// checkPlaces holds that every seat has a place or none has, that a stopped game has none, and that
// whoever left is placed below all who were still playing at the end.
func (r *run) checkPlaces(result game.Result) {
	placed := result.Scores[0].Placing() > 0
	if placed && result.Ending == game.Stopped && !r.tape.Options.Rated {
		r.Fatalf("a stopped game has places: %+v", result)
	}
	for i, score := range result.Scores {
		if score.Placing() > 0 != placed {
			r.Fatalf("only some seats have a place: %+v", result)
		}
		if !placed || !slices.Contains(r.left, game.Seat(i+1)) {
			continue
		}
		for j, other := range result.Scores {
			if !slices.Contains(r.left, game.Seat(j+1)) && other.Placing() >= score.Placing() {
				r.Fatalf("seat %d left, and is not below seat %d: %+v", i+1, j+1, result)
			}
		}
	}
}

func (r *run) inspect() {
	if r.probe.Conserved != nil {
		if err := r.probe.Conserved(r.state); err != nil {
			r.Fatalf("%v after:\n%s", err, r.tape.Log)
		}
	}
	if r.probe.Scramble != nil {
		before := r.views()
		undo := r.probe.Scramble(r.state, r.rng)
		if !reflect.DeepEqual(before, r.views()) {
			r.Fatalf("a view depends on hidden cards after:\n%s", r.tape.Log)
		}
		undo()
	}
}

func (r *run) checkResult() {
	result, _ := r.state.Result()
	if len(result.Scores) != r.tape.Options.Seats() || result.Ending == "" || result.Why.IsZero() {
		r.Fatalf("incomplete result %+v", result)
	}
	r.checkPlaces(result)
	if _, timed := r.state.Deadline(); timed {
		r.Fatal("a finished game still has a deadline")
	}
	for seat, view := range r.views() {
		status := view.Standing()
		if status.Phase != game.Over || status.Cue != 0 || status.Says.IsZero() {
			r.Fatalf("seat %d sees a finished game as %+v", seat, status)
		}
	}
	if r.state.Apply(game.NewMove(1, game.Resign), r.tape.Clock) == nil {
		r.Fatal("a finished game accepted a move")
	}
}

func (r *run) checkReplay() {
	again, err := r.rules.Replay(r.tape, nil)
	if err != nil {
		r.Fatal(err)
	}
	want, _ := r.state.Result()
	got, _ := again.Result()
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(allViews(again, r.tape.Options.Seats()), r.views()) {
		r.Fatalf("the replay differs:\n got %+v\nwant %+v", got, want)
	}
}
