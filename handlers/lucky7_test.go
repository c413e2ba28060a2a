package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
	"slapjack/game/lucky7"
	"slapjack/store"
)

// lucky7Deal finds a seed whose first three cards and jackpot pass a test.
func lucky7Deal(t *testing.T, wanted func(ranks string, v lucky7.View) bool) int {
	t.Helper()
	options := gametest.Options(t, lucky7.Rules, "speed", "slow")
	for n := range 200_000 {
		state := lucky7.Rules.New(options, gametest.Seed(n))
		if err := state.Apply(game.NewMove(1, lucky7.Start), 0); err != nil {
			t.Fatal(err)
		}
		gametest.RunUntil(state, 6*time.Second)
		if v := state.View(game.Nobody).(lucky7.View); wanted(fmt.Sprint(v.Top[0].Rank(), v.Top[1].Rank(), v.Top[2].Rank()), v) {
			return n
		}
	}
	t.Fatal("no such deal")
	return 0
}

// lucky7Opening finds a deal that starts with three ranks, none of them the jackpot card.
func lucky7Opening(t *testing.T, want string) int {
	t.Helper()
	return lucky7Deal(t, func(ranks string, v lucky7.View) bool { return ranks == want && !slices.Contains(v.Top, v.Jackpot) })
}

func lucky7WantScores(a answer, scores ...int) answer {
	a.Helper()
	for i, score := range scores {
		a.wantAttr(fmt.Sprintf(`[data-seat="%d"]`, i+1), "data-score", fmt.Sprint(score))
	}
	return a.wantCount("[data-seat]", len(scores))
}

// gameBehindReplayLink returns what was stored of the game that a table has just finished.
func gameBehindReplayLink(s *testSite, a answer) store.Game {
	s.Helper()
	g, _, err := s.store.Replay(s.Context(), strings.TrimPrefix(a.attr("#replay-link", "href"), "/games/"))
	s.must(err)
	return g
}

// lucky7Party seats some people at an online table, and makes its next deal from a seed.
func lucky7Party(s *testSite, people, seed int) (string, []*visitor) {
	party := []*visitor{s.visitor()}
	path := party[0].sit("game", "lucky7", "opponent", "online")
	for len(party) < people {
		guest := s.visitor()
		s.nextSeed(seed)
		guest.post(path + "/join").location()
		party = append(party, guest)
	}
	return path, party
}

func TestLucky7ShowsTheCountTheCardsAndAnItemisedJackpot(t *testing.T) {
	seed := lucky7Deal(t, func(ranks string, v lucky7.View) bool { return ranks == "9 2 9" && v.Top[2] == v.Jackpot })
	onFakeClock(t, func(s *testSite) {
		s.nextSeed(seed)
		v := s.visitor()
		path := v.sit("game", "lucky7")
		wait(time.Minute)
		v.get(path).wantAttr("#table", "data-phase", "waiting").wantCount("#jackpot [data-card]", 1).wantCount("[data-card]", 1).
			wantAttr("#start", "value", "1 start").wantCount("#stop", 0).wantCount(".pad", 2).wantCount(".lucky7-key li", 7)
		v.play(path, "1 start").wantAttr("#table", "data-phase", "playing").wantText(".lucky7-count", "3").wantText("#cards-left", "104")
		wait(3*time.Second + 2*1100*time.Millisecond + 400*time.Millisecond)

		const sum = "Sandwich 4 + Makes seven 5 = 9, jackpot ×2 = 18"
		a := v.play(path, "2 slap", "2 slap", "1 slap", "2 slap").wantText("#message", "Player 2: "+sum)
		lucky7WantScores(a, 0, 18).wantAttr("#pile", "data-count", "3").wantCount("#pile > [data-card]", 3).wantText("#cards-left", "101")
		a.wantAttr("#pile > :last-child", "data-card", a.attr("#jackpot [data-card]", "data-card"))
		wait(time.Second)
		v.get(path).wantAttr("#pile", "data-laid", "4").wantCount("#pile > [data-card]", 3).wantText(".lucky7-awards", "Player 2 "+sum)
	})
}

func TestLucky7SeatsFourAndWaitsForItsHost(t *testing.T) {
	seed := lucky7Opening(t, "7 7 7")
	onFakeClock(t, func(s *testSite) {
		path, party := lucky7Party(s, 4, seed)
		s.visitor().post(path + "/join").wantStatus(http.StatusConflict)
		party[3].get(path).wantText("#message", "Waiting for host").wantCount("#start", 0).wantCount(".pad", 1)
		party[3].play(path, "4 start").wantAttr("#table", "data-phase", "waiting")
		party[3].play(path, "1 start").wantStatus(http.StatusForbidden)
		party[0].play(path, "1 start").wantCount("#stop", 1)
		pushes := party[1].watch(path)

		wait(3*time.Second + 350*time.Millisecond)
		party[1].play(path, "2 slap 1 330").wantCount("#stop", 0)
		wait(200 * time.Millisecond)
		party[3].play(path, "4 slap 1 280")
		wait(100 * time.Millisecond)
		lucky7WantScores(pushes.latest(), 0, 0, 0, 7).wantText("#message", "Player 4 by 50 ms")

		party[0].post(path + "/leave").location()
		pushes.latest().wantText("#message", "Player 2 is the host now").wantAttr("#stop", "value", "2 stop")
		wait(2 * time.Second)
		party[2].play(path, "3 slap")
		wait(time.Second)
		stored := gameBehindReplayLink(s, party[2].get(path).wantAttr("#table", "data-winner", "3"))
		if stored.Ending != "three sevens" || stored.Seats[0].Outcome != game.Loss || !slices.Equal(stored.Seats[3].Reactions, []time.Duration{280 * time.Millisecond}) {
			t.Errorf("stored %+v", stored)
		}
	})
}

func TestLucky7PassesToTheNextHostBeforeTheStart(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		path, party := lucky7Party(s, 3, 1)
		party[0].post(path + "/leave").location()
		lucky7WantScores(party[1].play(path, "1 start"), 0, 0).wantAttr("#table", "data-phase", "playing")
		s.visitor().post(path + "/join").wantStatus(http.StatusConflict)
	})
}

func TestLucky7StopsOnlyItsOwnTable(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		stopped, other := v.sit("game", "lucky7", "speed", "fast"), v.sit("game", "lucky7", "speed", "fast")
		v.play(stopped, "1 start")
		v.play(other, "1 start")
		wait(4 * time.Second)
		stored := gameBehindReplayLink(s, v.play(stopped, "1 stop").wantAttr("#table", "data-winner", ""))
		if stored.Ending != game.Stopped || stored.Seats[0].Outcome != game.None {
			t.Errorf("stored %+v", stored)
		}

		// The hundred and fourth card comes on the very millisecond.
		wait(103*700*time.Millisecond - time.Second - time.Millisecond)
		v.get(other).wantAttr("#pile", "data-laid", "103")
		wait(time.Millisecond)
		v.get(other).wantAttr("#pile", "data-laid", fmt.Sprint(2*cards.DeckSize))
		v.get(stopped).wantAttr("#pile", "data-laid", "2").wantAttr("#table", "data-phase", "over")
		wait(time.Second)
		stored = gameBehindReplayLink(s, v.get(other).wantText("#message", "A draw."))
		if stored.Ending != "last card" || stored.Seats[1].Outcome != game.Draw {
			t.Errorf("stored %+v", stored)
		}
		v.play(other, "1 again").wantAttr("#table", "data-phase", "waiting").wantAttr("#pile", "data-count", "0")
	})
}

func TestLucky7SurvivesARestartAndReplays(t *testing.T) {
	seed := lucky7Opening(t, "7 7 7")
	onFakeClock(t, func(s *testSite) {
		s.nextSeed(seed)
		v := s.visitor()
		path := v.sit("game", "lucky7")
		v.play(path, "1 start")
		wait(3400 * time.Millisecond)
		v.play(path, "1 slap")
		s.stop()
		wait(10 * time.Minute)
		s.start()
		lucky7WantScores(v.play(path, "2 slap"), 7, 0).wantAttr("#pile", "data-laid", "1")
		wait(2200 * time.Millisecond)
		replay := v.play(path, "2 slap").wantAttr("#table", "data-winner", "2").attr("#replay-link", "href")

		v.get("/history").wantText("[data-result=loss]", "7 points, 1 seven, 0 bad slaps", "slapped three 7s")
		v.get(replay).wantAttr("#table", "data-phase", "waiting").wantCount("[name=move]", 0)
		v.get(replay+"?step=999").wantText("#message", "slapped three 7s").wantText(".lucky7-awards", "Three sevens 77").wantCount(`#pile [data-card^="7"]`, 3)
	})
}

func TestLucky7BotsBeatAPlayerWhoNeverSlaps(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		for _, level := range game.BotLevel.Values {
			s.nextSeed(1)
			v := s.visitor()
			path := v.sit("game", "lucky7", "opponent", "bot", "level", level.Name, "speed", "slow")
			pushes := v.watch(path)
			v.play(path, "1 start")
			wait(3 * time.Minute)
			pushes.latest().wantAttr("#table", "data-winner", "2")
		}
	})
}
