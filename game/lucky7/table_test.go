package lucky7

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

// testGame is a game at medium speed, with a clock that the test moves.
type testGame struct {
	*testing.T
	*state
	now time.Duration
}

// stacked deals a game whose shoe starts with the given cards, and goes on with cards that
// make nothing. Its jackpot is the Jack of clubs.
func stacked(t *testing.T, opponent game.Opponent, seats int, shoe string) *testGame {
	t.Helper()
	o := gametest.Options(t, Rules, "opponent", string(opponent))
	for o.Seats() < seats {
		o.Devices = append(o.Devices, game.Device(o.Seats()+1))
	}
	g := &testGame{T: t, state: deal(o, gametest.Seed(1)).(*state)}
	g.shoe = append(cards.List(shoe), slices.Repeat(cards.List("6C 8C JC"), shoeSize)...)[:shoeSize]
	g.jackpot = cards.New(cards.Jack, cards.Clubs)
	return g
}

func started(t *testing.T, opponent game.Opponent, seats int, shoe string) *testGame {
	t.Helper()
	return stacked(t, opponent, seats, shoe).play("1 start")
}

// at moves the clock to some milliseconds after a card is due.
func (g *testGame) at(card, millis int) *testGame {
	g.now = g.firstCard + time.Duration(card-1)*g.interval + time.Duration(millis)*time.Millisecond
	gametest.RunUntil(g.state, g.now)
	return g
}

func (g *testGame) try(line string) error {
	g.Helper()
	m, err := Rules.Verbs.Parse(line)
	if err != nil {
		g.Fatal(err)
	}
	return g.Apply(m, g.now)
}

func (g *testGame) play(lines ...string) *testGame {
	g.Helper()
	for _, line := range lines {
		if err := g.try(line); err != nil {
			g.Fatalf("%q was refused: %q", line, err)
		}
	}
	return g
}

// refuses checks that a move is refused with a reason, or silently if that is empty.
func (g *testGame) refuses(line, reason string) *testGame {
	g.Helper()
	got, refused := errors.AsType[*game.Refusal](g.try(line))
	if !refused || !strings.Contains(got.Error(), reason) || reason == "" && got != game.Ignored {
		g.Fatalf("%q: refused is %v with %q, want %q", line, refused, got, reason)
	}
	return g
}

func (g *testGame) view() View { return g.View(game.Nobody).(View) }

func (g *testGame) wantScores(want ...int) *testGame {
	g.Helper()
	var got []int
	v := g.view()
	for _, p := range v.Everyone[1 : g.options.Seats()+1] {
		got = append(got, p.Score)
	}
	if !slices.Equal(got, want) {
		g.Fatalf("the scores are %v, want %v", got, want)
	}
	return g
}

func (g *testGame) wantMessage(want string) *testGame {
	g.Helper()
	if got := g.view().Says.String(); got != want {
		g.Fatalf("the message is %q, want %q", got, want)
	}
	return g
}

func (g *testGame) wantPlaying() *testGame {
	g.Helper()
	if v := g.view(); v.Phase != game.Playing {
		g.Fatalf("the game is %s: %s", v.Phase, v.Says.String())
	}
	return g
}

func (g *testGame) wantResult(ending game.Ending, outcomes ...game.Outcome) *testGame {
	g.Helper()
	r, _ := g.Result()
	var got []game.Outcome
	for _, s := range r.Scores {
		got = append(got, s.Outcome)
	}
	if r.Ending != ending || !slices.Equal(got, outcomes) {
		g.Fatalf("the result is %q %v, want %q %v", r.Ending, got, ending, outcomes)
	}
	return g
}
