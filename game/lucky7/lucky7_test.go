package lucky7

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

var probe = gametest.Probe{
	Conserved: func(gs game.State) error {
		s := gs.(*state)
		if !slices.Equal(slices.Sorted(slices.Values(s.shoe)), slices.Sorted(slices.Values(cards.Decks(2)))) {
			return fmt.Errorf("the shoe is not two decks: %v", s.shoe)
		}
		var earned [game.MostSeats + 1]int
		paid := map[int]bool{}
		for _, a := range s.awards {
			if a.Good() && paid[a.Card] {
				return fmt.Errorf("card %d paid twice", a.Card)
			}
			paid[a.Card] = true
			earned[a.Seat] += a.Points()
		}
		for seat, p := range s.players {
			if p.score != earned[seat] {
				return fmt.Errorf("seat %d has %d points, and awards of %d", seat, p.score, earned[seat])
			}
		}
		return nil
	},
	Scramble: func(gs game.State, rng *rand.Rand) func() {
		s := gs.(*state)
		undealt := s.shoe[len(s.pile):]
		kept := slices.Clone(undealt)
		rng.Shuffle(len(undealt), reflect.Swapper(undealt))
		return func() { copy(undealt, kept) }
	},
}

func TestConforms(t *testing.T) { gametest.Conform(t, Rules, 12, probe) }

func FuzzMoves(f *testing.F) {
	gametest.FuzzMoves(f, Rules, probe,
		"0 1 start\n3400 2 slap\n0 1 slap 1 20\n900 1 slap 1\n100 2 slap 2 0\n0 1 stop",
		"0 2 slap\n0 1 start\n9000 1 slap 6 99999\n0 1 slap 200\n65000 2 slap\n65000 1 slap",
		"0 1 leave\n0 2 start\n5000 3 slap\n10 3 resign\n0 2 stop")
}

func TestOnlyTheHostStarts(t *testing.T) {
	g := stacked(t, game.Online, 3, "")
	if _, timed := g.state.Deadline(); timed || g.view().Phase != game.Waiting {
		t.Fatal("the game does not wait for its host")
	}
	for seat, want := range map[game.Seat]string{
		game.Nobody: "Waiting for {1} to start.",
		1:           "Slap with {slap1} or {slap2}. Press Start when everyone is seated.",
		3:           "Slap with {slap1} or {slap2}. Waiting for {1} to start.",
	} {
		if got := g.View(seat).Standing().Says.String(); got != want {
			t.Errorf("seat %d reads %q, want %q", seat, got, want)
		}
	}
	g.refuses("2 start", "Waiting for {1}").refuses("2 slap", "Nothing to slap").refuses("1 stop", "not started").refuses("3 resign", "not started")
	g.play("1 start").wantPlaying().refuses("1 start", "").refuses("2 slap", "Nothing to slap")
}

func TestTheDealerCountsDownAndKeepsTime(t *testing.T) {
	for name, fullTime := range map[string]int{"gentle": 2500, "slow": 1500, "medium": 1100, "fast": 700} {
		interval := time.Duration(fullTime) * time.Millisecond
		g := &testGame{T: t, state: deal(gametest.Options(t, Rules, "speed", name, "opponent", "online"), gametest.Seed(1)).(*state)}
		const start = 123 * time.Millisecond
		g.now = start
		g.play("1 start")
		for count := 3; count > 0; count-- {
			if v := g.view(); v.Countdown != count || v.Laid != 0 {
				t.Fatalf("%s: the count is %d with %d laid, want %d", name, v.Countdown, v.Laid, count)
			}
			g.now += time.Second
			gametest.RunUntil(g.state, g.now)
		}
		for n := 1; n <= shoeSize; n++ {
			due := start + 3*time.Second + time.Duration(n-1)*interval
			gametest.RunUntil(g.state, due-time.Millisecond)
			if n > 1 && g.view().Laid != n-1 {
				t.Fatalf("%s: card %d came early", name, n)
			}
			gametest.RunUntil(g.state, due)
			if v := g.view(); v.Laid != n || v.Left != shoeSize-n || v.Countdown != 0 || !slices.Equal(v.Top, g.shoe[max(0, n-3):n]) {
				t.Fatalf("%s: when card %d is due the view is %+v", name, n, v)
			}
			if n%5 == 0 { // slaps, good or bad, do not hold the dealer up
				g.at(n, 550).play("1 slap")
			}
		}
		g.at(shoeSize, fullTime+299).wantPlaying()
		if g.at(shoeSize, fullTime+300).view().Phase != game.Over {
			t.Fatalf("%s: the game outlasts its last card", name)
		}
	}
}

func TestAnyCardCanBeTheJackpot(t *testing.T) {
	drawn := map[cards.Card]bool{}
	for n := range 600 {
		drawn[deal(gametest.Options(t, Rules), gametest.Seed(n)).View(1).(View).Jackpot] = true
	}
	if len(drawn) != cards.DeckSize || drawn[0] {
		t.Fatalf("%d different jackpots", len(drawn))
	}
}

func TestWinningOnPoints(t *testing.T) {
	g := started(t, game.Here, 2, "7S 2C 7H")
	g.players[2].score = 69
	g.at(1, 400).play("2 slap").wantScores(0, 76).wantPlaying()
	g.players[2].score = 66
	g.at(3, 400).play("2 slap").wantResult(byPoints, game.Loss, game.Win).wantMessage("{2} wins! {2} reached 77 points, with 77.")
}

func TestThreeSevensWinWhateverTheScores(t *testing.T) {
	g := started(t, game.Here, 2, "7S 7H 7D")
	g.players[1].score, g.players[2].score = -100, 76
	g.at(3, 400).play("1 slap").wantScores(-9, 76).wantResult(byThreeSevens, game.Win, game.Loss)
}

func TestThreeSevensMustBeSlapped(t *testing.T) {
	started(t, game.Here, 2, "7S 7H 7D").at(5, 0).wantPlaying()
}

func TestSevenOfTheEightSevensWin(t *testing.T) {
	g := started(t, game.Here, 2, "7S 6C 8C 7S 6C 8C 7H 6C 8C 7H 6C 8C 7D 6C 8C 7D 6C 8C 7C 6C 8C 7C")
	g.at(1, 400).play("2 slap")
	for n := 4; n <= 22; n += 3 {
		g.wantPlaying().at(n, 400).play("1 slap")
	}
	g.wantScores(49, 7).wantResult(bySevenSevens, game.Win, game.Loss)
}

func TestTheHighestScoreWinsWhenTheCardsRunOut(t *testing.T) {
	g := started(t, game.Here, 2, "")
	g.at(1, 400).play("1 slap").at(shoeSize, 1400).wantScores(-2, 0).wantResult(byLastCard, game.Loss, game.Win)
}

func TestASlapStillRacingAtTheEndIsPaid(t *testing.T) {
	g := started(t, game.Online, 2, "")
	g.shoe[shoeSize-1] = cards.New(7, cards.Hearts)
	g.at(shoeSize, 1399).play("2 slap").at(shoeSize, 1400).wantScores(0, 7).wantResult(byLastCard, game.Loss, game.Win)
}

func TestThoseWhoShareTheLeadDraw(t *testing.T) {
	started(t, game.Here, 2, "").at(shoeSize, 1400).wantResult(byLastCard, game.Draw, game.Draw)
	started(t, game.Online, 3, "").at(1, 400).play("2 slap").at(shoeSize, 1400).wantResult(byLastCard, game.Draw, game.Loss, game.Draw)
}

func TestTheHostStopsTheDealer(t *testing.T) {
	g := started(t, game.Online, 2, "7S").at(1, 400).play("1 slap")
	g.refuses("2 stop", "Only {1}").play("1 stop").wantScores(7, 0).wantResult(game.Stopped, game.None, game.None)
	g.wantMessage("{1} stopped the dealer.")
}

func TestStoppingCannotUndoAWinningSlap(t *testing.T) {
	started(t, game.Online, 2, "7S 7H 7D").at(3, 400).play("2 slap", "1 stop").wantResult(byThreeSevens, game.Loss, game.Win)
}

func TestGivingUpAGameOfTwo(t *testing.T) {
	started(t, game.Here, 2, "").at(1, 0).play("1 resign").wantResult(game.Resigned, game.Loss, game.Win)
	started(t, game.Online, 2, "").at(1, 0).play("2 leave").wantResult(game.Left, game.Win, game.Loss)
	started(t, game.Computer, 2, "").at(1, 0).play("1 leave").wantResult(game.Left, game.None, game.None)
}

func TestTheRestPlayOnWhenSomeoneGoes(t *testing.T) {
	g := started(t, game.Online, 4, "7S 6C 8C 7H")
	g.at(1, 400).play("1 slap").at(2, 0).play("1 leave").wantMessage("{1} left the table. {2} can stop the dealer now.")
	g.refuses("1 slap", "out").refuses("1 stop", "out").refuses("3 stop", "Only {2}")
	g.play("3 resign").wantMessage("{3} resigned.").wantPlaying()
	// Nobody waits for those who are out.
	g.at(4, 400).play("2 slap 4 390", "4 slap 4 380").wantScores(7, 0, 0, 7)
	g.play("2 leave").wantResult(game.Left, game.Loss, game.Loss, game.Loss, game.Win)
}

func TestAPlayerWhoIsOutIsLastUnlessTheGameIsStopped(t *testing.T) {
	afterResigning := func() *testGame {
		g := started(t, game.Online, 3, "7S 7H 7D").at(3, 400).play("1 slap", "1 resign").at(4, 0)
		return g.wantScores(91, 0, 0).wantPlaying()
	}
	afterResigning().at(shoeSize, 1400).wantResult(byLastCard, game.Loss, game.Draw, game.Draw)
	afterResigning().play("2 stop").wantResult(game.Stopped, game.None, game.None, game.None)
}

func TestAHostWhoStopsARatedGameWhileBehindLosesIt(t *testing.T) {
	rated := func(slapper string) *testGame {
		g := started(t, game.Online, 2, "7S")
		g.options.Rated = true
		return g.at(1, 400).play(slapper+" slap", "1 stop")
	}
	rated("2").wantResult(game.Stopped, game.Loss, game.Win).wantMessage("{2} wins! {1} stopped the dealer while behind.")
	rated("1").wantResult(game.Stopped, game.None, game.None)
	started(t, game.Online, 2, "7S").at(1, 400).play("2 slap", "1 stop").wantResult(game.Stopped, game.None, game.None)
}

func TestALeaderWhoHasGoneDoesNotWin(t *testing.T) {
	leaderGoes := func(card int) *testGame {
		return started(t, game.Online, 2, "7S").at(1, 400).play("1 slap").at(card, 0).play("1 away")
	}
	leaderGoes(2).at(shoeSize, 1400).wantResult(byLastCard, game.Loss, game.Win).
		wantMessage("{2} wins! {1} had gone away. The cards ran out with {2} ahead, on 0 points.")
	leaderGoes(2).at(90, 0).play("1 back").at(shoeSize, 1400).wantResult(byLastCard, game.Win, game.Loss)
	leaderGoes(2).play("2 away").at(shoeSize, 1400).wantResult(byLastCard, game.Win, game.Loss)
	leaderGoes(shoeSize-2).at(shoeSize, 1400).wantResult(byLastCard, game.Win, game.Loss)
}

func TestBotsDoNotHostOrPlayOnAlone(t *testing.T) {
	g := stacked(t, game.Online, 4, "7S")
	g.options.Devices = []game.Device{1, game.BotDevice, game.BotDevice, 2}
	g.play("1 start").at(1, 400).play("3 slap").at(2, 0).play("1 leave").wantMessage("{1} left the table. {4} can stop the dealer now.")
	g.play("4 leave").wantResult(game.Left, game.Loss, game.Loss, game.Win, game.Loss)
}

// Stored games replay by these rules. If this test must change, so must Rules.Version.
func TestARecordedGameReplays(t *testing.T) {
	tape := game.Tape{Version: 1, Seed: gametest.Seed(7), Clock: time.Hour, Log: game.Log(recordedLog),
		Options: game.Options{Opponent: game.Online, Devices: []game.Device{1, 2, 3}, Choices: map[string]string{"speed": "fast"}}}
	s, err := Rules.Replay(tape, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := s.Result(); gametest.Describe(got) != recordedResult {
		t.Fatalf("got  %v\nwant %v", gametest.Describe(got), recordedResult)
	}
}
