package tables_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"slapjack/game/blackjack"
	"slapjack/handlers/internal/sitetest"
)

// press sends moves as a page does, each with the situation that it showed.
func press(v *sitetest.Visitor, path string, saw sitetest.Answer, moves ...string) sitetest.Answer {
	v.Helper()
	return v.Request("POST", path+"/moves", url.Values{"move": moves, "seen": {saw.AttrOf("[name=seen]", "value")}}.Encode(), "HX-Request", "true")
}

func TestADecisionAnswersOnlyTheSituationThatWasSeen(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		seed, _ := sitetest.BlackjackSeed(t, "medium", func(blackjack.View) bool { return true }, "1 bet 10", "1 split", "1 stand", "1 hit", "1 hit")
		s.NextSeed(seed)
		v := s.Visitor()
		path := v.Sit("game", "blackjack")
		split := v.Play(path, "1 bet 10", "1 split")
		press(v, path, split, "1 stand")
		second := press(v, path, split, "1 stand").WantText("#message", "came too late", "Hand 2").WantCount("#stand:not([disabled])", 1)
		press(v, path, second, "1 count on", "1 hit", "1 hit").WantCount(`[aria-label="Hand 2"] [data-card]`, 3)
	})
}

func TestAnOfferIsNotAcceptedByAPressMeantToMakeOne(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor(), s.Visitor()
		path := ada.Pair(ben, "game", "checkers")
		saw := ada.Play(path, "1 move 11-15")
		ben.Play(path, "2 draw")
		press(ada, path, saw, "1 draw").WantAttr("#table", "data-phase", "playing").WantCount("#ck-accept", 1)
	})
}

func TestAPressFromTheLastGameIsNotPlayedInTheNext(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		saw := v.Play(path, "1 play")
		v.Play(path, "1 resign", "1 again", "1 play")
		press(v, path, saw, "2 play", "2 resign").WantAttr("#pile", "data-laid", "1").WantAttr("#table", "data-phase", "playing")
	})
}

func TestAnotherGamesVerbIsRefusedAndTheBatchGoesOn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		v.Play(path, "1 flip 3").WantStatus(http.StatusOK).WantText("#message", "not part of this game")
		v.Play(path, "1 hit", "1 move 11-15", "1 away", "1 play").WantAttr("#pile", "data-laid", "1")
	})
}

func TestABatchSentAgainAfterARestartIsPlayedOnce(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		send := func(key string) sitetest.Answer {
			return v.Request("POST", path+"/moves", "move=1+play&move=2+play", "HX-Request", "true", "Idempotency-Key", key)
		}
		send("in the table's row")
		sitetest.Wait(time.Second)
		send("in the journal")
		for range 2 {
			s.Restart()
			send("in the table's row")
			send("in the journal").WantAttr("#pile", "data-laid", "4")
		}
		send("new").WantAttr("#pile", "data-laid", "6")
	})
}

func TestGamesStandStillWhileTheServerDoes(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v, rival := s.Visitor(), s.Visitor()
		lucky, online := v.Sit("game", "lucky7", "opponent", "bot", "speed", "fast"), v.Pair(rival)
		v.Watch(lucky)
		v.Play(lucky, "1 start")
		v.Play(online, "1 play")
		sitetest.Wait(3100 * time.Millisecond)
		s.Clock.Jump(time.Hour)
		v.Get(lucky).WantAttr("#pile", "data-laid", "1")
		v.Get(online).WantText(`[data-seat="2"]`, "online")
		sitetest.Wait(700 * time.Millisecond)
		v.Get(lucky).WantAttr("#pile", "data-laid", "2")
	})
}

func TestAPausedGameWaitsForItsPlayer(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit("game", "lucky7", "opponent", "bot", "speed", "fast")
		pushes := v.Watch(path)
		v.Play(path, "1 start")
		sitetest.Wait(3100 * time.Millisecond)
		for i, goOn := range []func(){func() { v.Play(path, "1 resume") }, func() { v.Get(path) }, func() { v.Play(path, "1 start") }} {
			v.Play(path, "1 pause")
			sitetest.Wait(time.Minute)
			pushes.Latest().WantAttr("#pile", "data-laid", fmt.Sprint(i+1))
			goOn()
			sitetest.Wait(700 * time.Millisecond)
		}
		pushes.Latest().WantAttr("#pile", "data-laid", "4")
		v.Play(v.Pair(s.Visitor()), "1 pause").WantText("#message", "cannot be paused")
	})
}

func TestNothingIsWonOrDrawnBeforeAGameHasBegun(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for game, moves := range map[string][]string{
			"slapjack": {"2 resign"}, "memory": {"2 resign"}, "lucky7": {"1 start", "2 resign"}, "checkers": {"1 draw", "2 draw"}, "blackjack": {"1 count on", "1 cashout"},
		} {
			v.Play(v.Sit("game", game), moves...).WantAttr("#table", "data-phase", "over").WantAttr("#table", "data-winner", "").
				WantAttr(`[data-seat="1"]`, "data-wins", "0").WantCount("#replay-link", 0)
		}
		v.Get("/history").WantCount("[data-result]", 0)
	})
}
