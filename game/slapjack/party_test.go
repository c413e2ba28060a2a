package slapjack

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

// party seats everyone at one device. Hands are parted by bars.
func party(t *testing.T, hands string, options ...string) *table {
	o := gametest.Options(t, Rules, options...)
	o.Devices = nil
	for range strings.SplitSeq(hands, "|") {
		o.Devices = append(o.Devices, 1)
	}
	s := deal(o, gametest.Seed(1)).(*state)
	for i, hand := range strings.Split(hands, "|") {
		s.players[i+1].hand = cards.List(hand)
	}
	return &table{T: t, state: s}
}

// shows checks each seat's cards, with ! for barred and x for gone, then the pile and the turn: "2 1! 0x /3 >1".
func (g *table) shows(want string) *table {
	g.Helper()
	v, got := g.view(), ""
	for _, p := range v.Everyone[1 : g.options.Seats()+1] {
		got += fmt.Sprint(p.Cards, map[bool]string{true: "!"}[p.Barred && !p.Gone], map[bool]string{true: "x"}[p.Gone], " ")
	}
	got += fmt.Sprint("/", v.Count, " >", v.Turn)
	if got != want {
		g.Fatalf("the table shows %q, want %q: %s", got, want, g.said)
	}
	return g
}

func (g *table) places(want string) {
	g.Helper()
	r, _ := g.is(game.Over).Result()
	var got []string
	for _, s := range r.Scores {
		got = append(got, fmt.Sprint(s.Place, " ", s.Outcome))
	}
	if strings.Join(got, ", ") != want {
		g.Fatalf("the places are %q: %s", got, g.said)
	}
}

func TestTheDeckIsSharedOut(t *testing.T) {
	o := gametest.Options(t, Rules)
	o.Devices = []game.Device{1, 2, 3, 4, 5, 6, 7, 8}
	(&table{T: t, state: deal(o, gametest.Seed(1)).(*state)}).shows("7 7 7 7 6 6 6 6 /0 >1")
}

func TestPatterns(t *testing.T) {
	for pile, want := range map[string]Combo{
		"KS QH": Marriage, "QS KH": Marriage, "KS 2H QH": NoCombo, "KS": NoCombo,
		"5S 9H 2D 5C": Ends, "5S": NoCombo, "5S 5H": Double,
		"7S 3H": Tens, "AS 9H": Tens, "TS": NoCombo, "TS KH": NoCombo, "JS AH": NoCombo,
		"2S 3H 4D": Run, "9S 8H 7D": Run, "AS 2H 3D": Run, "QS KH AD": Run, "AS KH QD": Marriage, "KS AH 2D": NoCombo, "2S AH KD": NoCombo, "2S 4H 3D": NoCombo, "AS 2H": NoCombo,
	} {
		var laid []laidCard
		for _, face := range cards.List(pile) {
			laid = append(laid, laidCard{face: face})
		}
		if got := comboOn(laid, []Combo{Double, Marriage, Ends, Tens, Run}); got != want {
			t.Errorf("%s makes %d, not %d", pile, got, want)
		}
	}
}

func TestAForfeitGoesToWhoeverLaidTheCardAndBars(t *testing.T) {
	g := party(t, "2S 3S JS 4S|5H 6H 7H 8H|9D TD QD KD").then("1 play", "3 slap").says("{3} forfeits a card to {1}").pauseEnds().shows("4 4 3! /1 >2")
	g.then("2 play", "3 slap").says("must sit out").is(game.Playing).then("2 slap").says("{2} forfeits a card to {3}").pauseEnds().shows("4 2! 4! /2 >3")
	g.then("3 play", "1 play", "2 play", "3 play", "1 play", "2 slap").says("must sit out").shows("2 1! 2! /7 >2")
	g.then("2 play").shows("2 0 2 /8 >3").at("3 slap 7").says("Too late")
}

func TestABurntCardCountsForNoPattern(t *testing.T) {
	g := party(t, "2S 5S 9S 9C|5H 2H 8H", "penalty", "burn", "slaps", "ends,sandwich").then("1 play", "2 slap").pauseEnds().shows("3 2! /2 >2")
	g.then("2 play", "1 slap").says("matching ends").pauseEnds().shows("6 1 /0 >1")
	party(t, "2S 9S|5H 8H", "penalty", "none").then("1 play", "2 slap").pauseEnds().shows("1 2! /1 >2")
}

func TestOnTheClock(t *testing.T) {
	g := party(t, "2S|3H 3D 4H 5H|6D 7D 8D 9D", "minutes", "1").wait(4999).shows("1 4 4 /0 >1").wait(1).shows("0 4 4 /1 >2")
	g.then("2 play", "3 play", "2 play", "1 slap").says("Bad slap").pauseEnds().shows("0! 2 3 /4 >3")

	g = party(t, "2S 4S JS|3H 5H 7H|6D 8D 9D TD", "minutes", "1")
	g.began = -57_000 * ms
	g.then("1 play", "2 play", "3 play", "1 play", "2 play", "3 play", "1 play").wait(100).at("2 slap").wait(999).is(game.Paused).wait(1).places("3 loss, 1 win, 2 loss")

	party(t, "2S 4S|3H 5H|6D", "minutes", "1", "slaps", "run").then("1 play").wait(60_000).is(game.Over)
	g = party(t, "2S 4S 6S|3H 5H 7H|6D", "minutes", "1")
	g.began = -59_000 * ms
	g.wait(1000).places("1 draw, 1 draw, 3 loss")
	// For two, the clock starts with the first card.
	party(t, "2S 4S|3H 5H", "minutes", "1").wait(90_000).shows("2 2 /0 >1").at("1 play").wait(5000).shows("1 1 /2 >1")
}

func TestToTheEndAPlayerWhoIsOutHasOneChance(t *testing.T) {
	start := func() *table {
		return party(t, "2S|3H|4D 5D JD 6D|7C 5C 8C 9C", "minutes", "0").then("1 play", "2 play", "3 play", "4 play", "3 play", "4 play").shows("0 0 2 2 /6 >3")
	}
	start().then("1 slap").says("{1} is knocked out").pauseEnds().shows("0x 0 2 2 /6 >3").then("1 slap").says("You are out")
	start().then("3 slap").pauseEnds().shows("0 0 8 2 /0 >3")
	start().then("3 play", "1 slap").pauseEnds().says("{1} is back in", "{2} is knocked out").shows("7 0x 1 2 /0 >4")
	g := start().then("3 play", "4 slap").pauseEnds().shows("0x 0x 1 9 /0 >4")
	g.then("3 resign").places("3 loss, 3 loss, 2 loss, 1 win")

	// Without Jacks, any good slap saves, and the dealer wins by one.
	noJacks := func() *table {
		return party(t, "2S|3H|4D 4H 5D", "minutes", "0", "slaps", "double").then("1 play", "2 play", "3 play", "3 play")
	}
	noJacks().then("3 slap").places("2 loss, 2 loss, 1 win")
	noJacks().then("2 slap").pauseEnds().shows("0x 4 1 /0 >2")
}

func TestAnothersBadSlapDoesNotChangeTheCardThatPutAPlayerOut(t *testing.T) {
	for _, second := range []string{"3H 4H", "3H"} {
		party(t, "2S|"+second+"|5D 6D|7C 8C", "minutes", "0", "penalty", "burn").then("1 play", "2 slap").pauseEnds().then("1 slap").says("no card to forfeit")
	}
}

func TestALeaversCardsGoUnderThePile(t *testing.T) {
	online := func(hands string) *table {
		g := party(t, hands)
		g.options.Opponent = game.Online
		return g
	}
	g := online("2S 3S|4H 5H|6D 7D|8C 9C").then("1 play", "1 leave").shows("0x 2 2 2 /2 >2").then("3 slap").says("{3} forfeits a card to {2}")
	g.pauseEnds().then("2 leave", "4 leave").places("4 loss, 3 loss, 1 win, 2 loss")
	online("2S|3H|4D 5D").then("1 play", "2 play", "3 leave").shows("2 2 0x /0 >1")
}

func TestFaceCardsChallenge(t *testing.T) {
	ratscrew := func(hands string) *table { return party(t, hands, "preset", "ratscrew", "minutes", "0") }
	g := ratscrew("QS 2S|3H 4H 5H|6D 7D").then("1 play").says("{2} has 2 tries").then("2 play").shows("1 2 2 /2 >2")
	g.then("2 play").shows("1 1 2 /3 >0").wait(999).shows("1 1 2 /3 >0").wait(1).says("{1} takes the pile").shows("4 1 2 /0 >1")

	ratscrew("AS 2S|3H JH 5H|6D 7D").then("1 play", "2 play", "2 play").says("{3} has 1 try").then("3 slap").says("Bad slap")
	ratscrew("KS 2S|3H 3D 5H|6D 7D").then("1 play", "2 play", "2 play", "3 slap").pauseEnds().shows("1 1 5 /0 >3")
	// The next lays the rest, and the challenger never answers.
	ratscrew("AS 2S|3H|6D").then("1 play", "2 play").shows("1 0 1 /2 >3").then("3 play").wait(1000).places("1 win, 2 loss, 2 loss")
	ratscrew("2S|3H 4H").then("1 play").shows("0 2 /1 >0").then("2 play").shows("0 2 /1 >0").wait(600).places("2 loss, 1 win")
	ratscrew("2S 3S|3H 4H 5H").then("1 play", "2 play", "1 play", "1 slap").pauseEnds().shows("3 2 /0 >1")
}

func TestAHeadStartIsTakenOffAReaction(t *testing.T) {
	jack := func() *table {
		g := dealt(t, "JS 4S 6S", "3H 5H")
		g.options.HeadStarts = []int{0, 500}
		return g.at("1 play")
	}
	jack().wait(300).at("1 slap").is(game.Playing).wait(499).at("2 slap").says("{2} slapped a Jack", "by 1 ms")
	jack().wait(300).at("1 slap").wait(499).is(game.Playing).wait(1).says("{1} slapped a Jack")
	jack().wait(900).at("2 slap").is(game.Paused)
	// The page names the card that has covered the Jack.
	jack().then("2 play").wait(499).at("2 slap 2 499").says("{2} slapped a Jack! 899 ms")
	jack().then("2 play", "1 play").wait(99).at("2 slap 3").says("{2} slapped a Jack! 899 ms")
	jack().then("2 play").wait(799).at("2 slap 2").says("Too late")
	jack().then("2 play").wait(800).at("2 slap 1").says("{2} slapped a Jack")
	jack().then("2 play").wait(400).at("1 slap 1").says("Too late")
}

func TestChoicesThatMakeNoGame(t *testing.T) {
	for fields, want := range map[string]string{"slaps=,": "at least one", "slaps=jack&faces=on": "Jacks are not slapped", "minutes=31": "minutes must be", "preset=poker": "preset must be", "slaps=jack,queen": "slaps must be"} {
		form, _ := url.ParseQuery(fields)
		if _, err := Rules.Configure(form.Get); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", fields, err)
		}
	}
}
