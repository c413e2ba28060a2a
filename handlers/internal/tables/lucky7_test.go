package tables_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
	"slapjack/game/lucky7"
	"slapjack/handlers/internal/sitetest"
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

func lucky7WantScores(a sitetest.Answer, scores ...int) sitetest.Answer {
	a.Helper()
	for i, score := range scores {
		a.WantAttr(fmt.Sprintf(`[data-seat="%d"]`, i+1), "data-score", fmt.Sprint(score))
	}
	return a.WantCount("[data-seat]", len(scores))
}

// lucky7Party seats some people at an online table, and makes its next deal from a seed.
func lucky7Party(s *sitetest.Site, people, seed int) (string, []*sitetest.Visitor) {
	party := []*sitetest.Visitor{s.Visitor()}
	path := party[0].Sit("game", "lucky7", "opponent", "online")
	for len(party) < people {
		guest := s.Visitor()
		s.NextSeed(seed)
		guest.Post(path + "/join").Location()
		party = append(party, guest)
	}
	return path, party
}

func TestLucky7ShowsTheCountTheCardsAndAnItemisedJackpot(t *testing.T) {
	t.Parallel()
	seed := lucky7Deal(t, func(ranks string, v lucky7.View) bool { return ranks == "9 2 9" && v.Top[2] == v.Jackpot })
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.NextSeed(seed)
		v := s.Visitor()
		path := v.Sit("game", "lucky7")
		sitetest.Wait(time.Minute)
		v.Get(path).WantAttr("#table", "data-phase", "waiting").WantCount("#jackpot [data-card]", 1).WantCount("[data-card]", 1).
			WantAttr("#start", "value", "1 start").WantCount("#stop", 0).WantCount(".pad", 2).WantCount(".lucky7-key li", 7)
		v.Play(path, "1 start").WantAttr("#table", "data-phase", "playing").WantText(".lucky7-count", "3").WantText("#cards-left", "104")
		sitetest.Wait(3*time.Second + 2*1100*time.Millisecond + 400*time.Millisecond)

		const sum = "Sandwich 4 + Makes seven 5 = 9, jackpot ×2 = 18"
		a := v.Play(path, "2 slap", "2 slap", "1 slap", "2 slap").WantText("#message", "Player 2: "+sum)
		lucky7WantScores(a, 0, 18).WantAttr("#pile", "data-count", "3").WantCount("#pile > [data-card]", 3).WantText("#cards-left", "101")
		a.WantAttr("#pile > :last-child", "data-card", a.AttrOf("#jackpot [data-card]", "data-card"))
		sitetest.Wait(time.Second)
		v.Get(path).WantAttr("#pile", "data-laid", "4").WantCount("#pile > [data-card]", 3).WantText(".lucky7-awards", "Player 2 "+sum)
	})
}

func TestLucky7SeatsFourAndWaitsForItsHost(t *testing.T) {
	t.Parallel()
	seed := lucky7Opening(t, "7 7 7")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, party := lucky7Party(s, 4, seed)
		s.Visitor().Post(path + "/join").WantStatus(http.StatusConflict)
		party[3].Get(path).WantText("#message", "Waiting for Player 1").WantCount("#start", 0).WantCount(".pad", 1)
		party[3].Play(path, "4 start").WantAttr("#table", "data-phase", "waiting")
		party[3].Play(path, "1 start").WantStatus(http.StatusForbidden)
		party[0].Play(path, "1 start").WantCount("#stop", 1)
		pushes := party[1].Watch(path)

		sitetest.Wait(3*time.Second + 350*time.Millisecond)
		party[1].Play(path, "2 slap 1 330").WantCount("#stop", 0)
		sitetest.Wait(200 * time.Millisecond)
		party[3].Play(path, "4 slap 1 280")
		sitetest.Wait(100 * time.Millisecond)
		lucky7WantScores(pushes.Latest(), 0, 0, 0, 7).WantText("#message", "Player 4 by 50 ms")

		party[0].Post(path + "/leave").Location()
		pushes.Latest().WantText("#message", "Player 2 can stop the dealer now").WantAttr("#stop", "value", "2 stop")
		sitetest.Wait(2 * time.Second)
		party[2].Play(path, "3 slap")
		sitetest.Wait(time.Second)
		stored := sitetest.GameBehindReplayLink(s, party[2].Get(path).WantAttr("#table", "data-winner", "3"))
		if stored.Ending != "three sevens" || stored.Seats[0].Outcome != game.Loss || !slices.Equal(stored.Seats[3].Reactions, []time.Duration{280 * time.Millisecond}) {
			t.Errorf("stored %+v", stored)
		}
	})
}

func TestLucky7PassesToTheNextHostBeforeTheStart(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, party := lucky7Party(s, 3, 1)
		party[0].Post(path + "/leave").Location()
		lucky7WantScores(party[1].Play(path, "1 start"), 0, 0).WantAttr("#table", "data-phase", "playing")
		s.Visitor().Post(path + "/join").WantStatus(http.StatusConflict)
	})
}

func TestLucky7StopsOnlyItsOwnTable(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		stopped, other := v.Sit("game", "lucky7", "speed", "fast"), v.Sit("game", "lucky7", "speed", "fast")
		v.Play(stopped, "1 start")
		v.Play(other, "1 start")
		v.Watch(other)
		sitetest.Wait(4 * time.Second)
		stored := sitetest.GameBehindReplayLink(s, v.Play(stopped, "1 stop").WantAttr("#table", "data-winner", ""))
		if stored.Ending != game.Stopped || stored.Seats[0].Outcome != game.None {
			t.Errorf("stored %+v", stored)
		}

		// The hundred and fourth card comes on the very millisecond.
		sitetest.Wait(103*700*time.Millisecond - time.Second - time.Millisecond)
		v.Get(other).WantAttr("#pile", "data-laid", "103")
		sitetest.Wait(time.Millisecond)
		v.Get(other).WantAttr("#pile", "data-laid", fmt.Sprint(2*cards.DeckSize))
		v.Get(stopped).WantAttr("#pile", "data-laid", "2").WantAttr("#table", "data-phase", "over")
		sitetest.Wait(time.Second)
		stored = sitetest.GameBehindReplayLink(s, v.Get(other).WantText("#message", "A draw."))
		if stored.Ending != "last card" || stored.Seats[1].Outcome != game.Draw {
			t.Errorf("stored %+v", stored)
		}
		v.Play(other, "1 again").WantAttr("#table", "data-phase", "waiting").WantAttr("#pile", "data-count", "0")
	})
}

func TestLucky7SurvivesARestartAndReplays(t *testing.T) {
	t.Parallel()
	seed := lucky7Opening(t, "7 7 7")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.NextSeed(seed)
		v := s.Visitor()
		path := v.Sit("game", "lucky7")
		v.Play(path, "1 start")
		sitetest.Wait(3400 * time.Millisecond)
		v.Play(path, "1 slap")
		s.Stop()
		sitetest.Wait(10 * time.Minute)
		s.Start()
		lucky7WantScores(v.Play(path, "2 slap"), 7, 0).WantAttr("#pile", "data-laid", "1")
		sitetest.Wait(2200 * time.Millisecond)
		replay := v.Play(path, "2 slap").WantAttr("#table", "data-winner", "2").AttrOf("#replay-link", "href")

		v.Get("/history").WantText("[data-result=loss]", "7 points, 1 seven, 0 bad slaps", "slapped three 7s")
		v.Get(replay).WantAttr("#table", "data-phase", "waiting").WantCount("[name=move]", 0)
		v.Get(replay+"?step=999").WantText("#message", "slapped three 7s").WantText(".lucky7-awards", "Three sevens 77").WantCount(`#pile [data-card^="7"]`, 3)
	})
}

func TestLucky7BotsBeatAPlayerWhoNeverSlaps(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for _, level := range game.BotLevel.Values {
			s.NextSeed(1)
			v := s.Visitor()
			path := v.Sit("game", "lucky7", "opponent", "bot", "level", level.Name, "speed", "slow")
			pushes := v.Watch(path)
			v.Play(path, "1 start")
			sitetest.Wait(3 * time.Minute)
			pushes.Latest().WantAttr("#table", "data-winner", "2")
		}
	})
}
