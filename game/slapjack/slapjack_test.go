package slapjack

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

// table plays from hands that a test has written out, on a clock that the test moves.
type table struct {
	*testing.T
	*state
	now  time.Duration
	said string
}

func dealt(t *testing.T, hand1, hand2 string, options ...string) *table {
	s := deal(gametest.Options(t, Rules, options...), gametest.Seed(1)).(*state)
	s.players[1].hand, s.players[2].hand = cards.List(hand1), cards.List(hand2)
	return &table{T: t, state: s}
}

func (g *table) view() *View { return g.View(game.Nobody).(*View) }

func (g *table) wait(ms int) *table {
	g.now += time.Duration(ms) * time.Millisecond
	gametest.RunUntil(g.state, g.now)
	g.said = g.view().Says.String()
	return g
}

// at plays moves with no time between them.
func (g *table) at(lines ...string) *table {
	g.Helper()
	for _, line := range lines {
		m, err := Rules.Verbs.Parse(line)
		if err != nil {
			g.Fatal(err)
		}
		err = g.Apply(m, g.now)
		g.wait(0)
		if err != nil && err.Error() != "" {
			g.said = err.Error()
		}
	}
	return g
}

// then plays each move after a human 400 ms.
func (g *table) then(lines ...string) *table {
	g.Helper()
	for _, line := range lines {
		g.wait(400).at(line)
	}
	return g
}

func (g *table) pauseEnds() *table {
	g.Helper()
	g.wait(999).is(game.Paused)
	return g.wait(1).is(game.Playing)
}

func (g *table) is(phase game.Phase) *table {
	g.Helper()
	if got := g.view().Phase; got != phase {
		g.Fatalf("phase %s, want %s: %s", got, phase, g.said)
	}
	return g
}

func (g *table) says(texts ...string) *table {
	g.Helper()
	for _, text := range texts {
		if !strings.Contains(g.said, text) {
			g.Fatalf("the message %q lacks %q", g.said, text)
		}
	}
	return g
}

func (g *table) holds(hand1, hand2, pile int) *table {
	g.Helper()
	if v := g.view(); v.Everyone[1].Cards != hand1 || v.Everyone[2].Cards != hand2 || v.Count != pile {
		g.Fatalf("hands of %d and %d and a pile of %d, want %d, %d and %d: %s", v.Everyone[1].Cards, v.Everyone[2].Cards, v.Count, hand1, hand2, pile, g.said)
	}
	return g
}

func (g *table) stands(turn, out game.Seat) *table {
	g.Helper()
	if v := g.view(); v.Turn != turn || v.Out != out {
		g.Fatalf("seat %d to play and seat %d out, want %d and %d", v.Turn, v.Out, turn, out)
	}
	return g
}

func (g *table) wonBy(seat game.Seat, ending game.Ending) *table {
	g.Helper()
	if r, over := g.Result(); !over || r.Winner() != seat || r.Ending != ending {
		g.Fatalf("result %+v, want seat %d by %q", r, seat, ending)
	}
	return g.is(game.Over).says(fmt.Sprintf("{%d} wins!", seat))
}

func TestOpening(t *testing.T) {
	g := &table{T: t, state: deal(gametest.Options(t, Rules), gametest.Seed(1)).(*state)}
	g.wait(0).holds(26, 26, 0).stands(1, 0).says("{play1}", "{slap1}", "{play2}", "{slap2}", "{1}, play a card")
	g.then("1 play")
	if strings.Contains(g.said, "{play1}") {
		t.Error("the instructions outlive the first card")
	}
}

func TestPlayersAlternate(t *testing.T) {
	g := dealt(t, "2S 4S 6S", "3H 5H 7H")
	g.then("2 play").says("Not yet, {2}", "It is {1}'s turn").holds(3, 3, 0)
	g.then("1 play", "1 play").says("It is {2}'s turn").holds(2, 3, 1)
	if v := g.then("2 play").view(); v.From != 2 || v.Laid != 2 || fmt.Sprint(v.Top) != "[2S 3H]" {
		t.Errorf("%+v", v)
	}
}

func TestPileOption(t *testing.T) {
	for option, want := range map[string]string{"three": "[3H 4S 5H]", "top": "[5H]"} {
		g := dealt(t, "2S 4S 6S", "3H 5H 7H", "pile", option).then("1 play", "2 play", "1 play", "2 play")
		if got := fmt.Sprint(g.view().Top); got != want {
			t.Errorf("%s shows %s", option, got)
		}
	}
}

func TestNothingToSlap(t *testing.T) {
	dealt(t, "2S 3S", "4H 5H").then("2 slap").says("Nothing to slap", "It is {1}'s turn").is(game.Playing).holds(2, 2, 0)
	// In the final stage too, and for the player who is out.
	g := dealt(t, "2S", "4H").then("1 play", "2 play", "2 play").holds(0, 2, 0)
	g.then("1 slap").says("Nothing to slap", "{1} is out").is(game.Playing)
}

func TestGoodSlaps(t *testing.T) {
	for kind, hands := range map[string][2]string{
		"Jack": {"2S JS 9S", "3H 8H"}, "double": {"2S 3S 9S", "3H 8H"}, "sandwich": {"2S 2D 9S", "3H 8H"},
	} {
		for _, seat := range []game.Seat{1, 2} {
			g := dealt(t, hands[0], hands[1]).then("1 play", "2 play", "1 play", fmt.Sprint(seat, " slap"))
			g.says(fmt.Sprintf("{%d} slapped a %s!", seat, kind), "400 ms").holds(1, 1, 3)
			g.at("1 slap", "2 slap", "2 play").says("slapped a").holds(1, 1, 3)
			g.pauseEnds().says("takes the pile", "It is {2}'s turn").stands(2, 0)
			if v := g.view(); v.Everyone[seat].Cards != 4 || v.Count != 0 || v.Laid != 0 {
				t.Errorf("%s by seat %d: %+v", kind, seat, v)
			}
		}
	}
}

func TestBadSlapForfeitsTheTopCardUnderTheRivalsHand(t *testing.T) {
	g := dealt(t, "2S 4S", "3H 5H").then("1 play", "2 slap").says("Bad slap", "{2} forfeits a card to {1}").holds(1, 2, 1)
	g.pauseEnds().holds(2, 1, 1).stands(2, 0)
	if got := fmt.Sprint(g.players[1].hand, g.players[2].hand); got != "[4S 3H] [5H]" {
		t.Error(got)
	}
}

// finalStage has seat 1 out, and seat 2 dealing from the given hand onto a 2.
func finalStage(t *testing.T, dealer string) *table {
	return dealt(t, "2S", dealer).then("1 play", "2 play").says("{1} is out", "only a Jack", "It is {2}'s turn").stands(2, 1)
}

func TestFinalStage(t *testing.T) {
	t.Run("the dealer plays on, and the message stays up", func(t *testing.T) {
		g := finalStage(t, "3H 4H 5H").then("2 play").holds(0, 1, 3).says("{1} is out")
		g.then("1 play").says("Not yet", "{1} is out", "It is {2}'s turn")
	})
	t.Run("out slaps a Jack", func(t *testing.T) {
		finalStage(t, "JH 4H").then("1 slap").pauseEnds().says("{1} is back in").holds(2, 1, 0).stands(1, 0)
	})
	t.Run("out slaps another card", func(t *testing.T) {
		finalStage(t, "3H 4H").then("1 slap").wonBy(2, badSlapWhileOut)
	})
	t.Run("the dealer slaps a Jack", func(t *testing.T) {
		finalStage(t, "JH 4H").then("2 slap").wonBy(2, dealerSlappedJack)
	})
	t.Run("the dealer slaps another card", func(t *testing.T) {
		finalStage(t, "3H 4H 5H").then("2 slap").pauseEnds().says("{1} is back in").holds(1, 1, 2).stands(1, 0)
	})
	t.Run("doubles and sandwiches do not count", func(t *testing.T) {
		finalStage(t, "2H 4H").then("1 slap").wonBy(2, badSlapWhileOut)
		finalStage(t, "3H 2H 4H").then("2 play", "1 slap").wonBy(2, badSlapWhileOut)
	})
}

func TestTheCardThatPutsAPlayerOut(t *testing.T) {
	lastCard := func(card string) *table {
		return dealt(t, "2S "+card, "3H 8H 9H").then("1 play", "2 play", "1 play").stands(2, 1)
	}
	lastCard("3S").then("1 slap").says("double").pauseEnds().says("back in").holds(3, 2, 0).stands(2, 0)
	lastCard("2D").then("2 slap").says("sandwich").pauseEnds().holds(0, 5, 0).stands(2, 1)
	lastCard("7S").then("1 slap").says("no card to forfeit", "{1} is out").pauseEnds().holds(0, 2, 3).stands(2, 1).
		then("1 slap").says("no card to forfeit")
	lastCard("7S").then("2 slap").pauseEnds().holds(1, 1, 3).stands(2, 0)
	lastCard("JS").then("2 slap").wonBy(2, dealerSlappedJack)
	lastCard("JS").then("1 slap").pauseEnds().holds(3, 2, 0).stands(2, 0)
}

func TestHoldingEveryCardDoesNotWin(t *testing.T) {
	g := finalStage(t, "JH").then("1 slap").pauseEnds().holds(2, 0, 0).stands(1, 2)
	g.says("{1} is back in", "{2} is out")
}

func TestADoubleCountsAfterTheDealerForfeits(t *testing.T) {
	g := finalStage(t, "2H 4H 5H").then("2 slap").says("Bad slap").pauseEnds()
	g.then("1 slap").says("{1} slapped a double").pauseEnds().holds(3, 1, 0)
}

func TestTheDealersLastCard(t *testing.T) {
	g := finalStage(t, "3H").holds(0, 0, 2)
	g.then("1 play").holds(0, 0, 2)
	g.then("2 play").says("{2} shuffles the pile back", "It is {2}'s turn").holds(0, 2, 0).stands(2, 1)
	if laid := g.then("2 play").view().Laid; laid != 3 {
		t.Errorf("the next card is number %d", laid)
	}
	finalStage(t, "JH").then("2 slap").wonBy(2, dealerSlappedJack)
	finalStage(t, "2H").then("1 slap").wonBy(2, badSlapWhileOut)
	finalStage(t, "3H").then("2 slap").pauseEnds().holds(1, 1, 0).stands(1, 0)
}

func TestForfeitingALastCard(t *testing.T) {
	dealt(t, "2S 4S", "3H").then("1 play", "2 slap").pauseEnds().holds(2, 0, 1).stands(1, 2).says("{2} is out")
	finalStage(t, "3H 4H").then("2 slap").pauseEnds().holds(1, 0, 2).stands(1, 2).says("{1} is back in", "{2} is out")
}

func TestSlapsOnCoveredCards(t *testing.T) {
	covered := func(first string) *table { return dealt(t, first+" 4S 6S", "3H 5H").then("1 play", "2 play") }
	covered("JS").wait(300).at("1 slap 1").says("{1} slapped a Jack").pauseEnds().holds(4, 1, 0)
	covered("JS").wait(301).at("1 slap 1").says("Too late").is(game.Playing)
	covered("2S").at("2 slap 1").says("Bad slap")
	// A hand already moving towards the Jack is forgiven the card that covered it.
	covered("JS").wait(299).at("1 slap 2").says("Too late").is(game.Playing)
	covered("JS").wait(300).at("1 slap 2").says("Bad slap")
	covered("2S").wait(100).at("1 slap 2").says("Bad slap")
	covered("2S").at("1 slap 3").says("has not been played").is(game.Playing)
}

func TestASlapFromBeforeAPauseEndedIsFree(t *testing.T) {
	g := dealt(t, "2S 4S 6S", "3H 5H").then("1 play", "2 slap").pauseEnds()
	g.wait(100).at("1 slap 1 1350").says("Too late").is(game.Playing)
	g = dealt(t, "JS 4S 6S", "3H 5H").then("1 play", "2 slap").pauseEnds().then("2 play")
	g.at("1 slap 1").says("Too late").is(game.Playing)
}

func TestRaceBetweenDevices(t *testing.T) {
	jack := func(opponent string) *table { return dealt(t, "JS 4S", "3H 5H", "opponent", opponent).at("1 play") }

	g := jack("online").wait(310).at("1 slap 1 300").is(game.Playing).at("2 play").holds(1, 2, 1)
	g.wait(200).at("2 slap 1 262").says("{2} slapped a Jack!", "{2} by 38 ms (262 against 300)").pauseEnds().holds(1, 3, 0)

	jack("online").wait(310).at("1 slap 1 300").wait(289).is(game.Playing).wait(1).says("{1} slapped a Jack! 300 ms")
	jack("bot").wait(310).at("1 slap 1 300").is(game.Paused)
	jack("bot").wait(300).at("2 slap 1").is(game.Playing).wait(100).at("1 slap 1 280").says("{1} by 20 ms")

	// Only the earliest slap is judged, so a later bad one costs nothing.
	g = dealt(t, "2S 4S", "3H 5H", "opponent", "online").at("1 play").wait(400).at("1 slap", "2 slap 1 390")
	g.says("{2} forfeits").pauseEnds().holds(2, 1, 1)
}

func TestResultHasEachPlayersFigures(t *testing.T) {
	g := dealt(t, "2S 4S 6S", "JH 5H").then("1 play", "1 slap").pauseEnds().then("2 play", "2 slap").pauseEnds().then("1 resign")
	r, _ := g.wonBy(2, game.Resigned).Result()
	if got := fmt.Sprint(r.Scores[0].Brief.String(), "; ", r.Scores[1].Brief.String(), r.Scores[1].Reactions); got != "0 piles, 1 bad slap; 1 pile, 0 bad slaps[400ms]" {
		t.Error(got)
	}
}

var probe = gametest.Probe{
	Conserved: func(gs game.State) error {
		s := gs.(*state)
		all := slices.Clone(s.under)
		for _, p := range s.players {
			all = append(all, p.hand...)
		}
		for _, c := range s.pile {
			all = append(all, c.face)
		}
		slices.Sort(all)
		if !slices.Equal(all, cards.Decks(1)) {
			return fmt.Errorf("the cards are %v", all)
		}
		return nil
	},
	Scramble: func(gs game.State, rng *rand.Rand) func() {
		s := gs.(*state)
		players, under, mixed := slices.Clone(s.players), s.under, slices.Clone(s.under)
		for _, p := range players {
			mixed = append(mixed, p.hand...)
		}
		rng.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
		for seat, p := range players {
			s.players[seat].hand, mixed = mixed[:len(p.hand)], mixed[len(p.hand):]
		}
		s.under = mixed
		return func() { s.players, s.under = players, under }
	},
}

func TestConformance(t *testing.T) { gametest.Conform(t, Rules, 42, probe) }

func FuzzMoves(f *testing.F) {
	gametest.FuzzMoves(f, Rules, probe,
		"0 1 play\n400 2 slap\n1000 2 play\n0 1 slap 1 0\n",
		"0 1 slap 0\n5 1 play\n300 2 slap 1 2147483647\n1 1 slap 9\n",
		"0 1 play\n10 1 slap 1 5\n10 2 resign\n10 1 play\n")
}
