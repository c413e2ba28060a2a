package tables_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

func TestAMatchIsWonRememberedAndPlayedAgain(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/who", "name", "Ada")
		v.Post("/who", "name", "Ben", "seat", "2")
		path := v.Sit("match", "3")
		v.Get(path).WantAttr("#match", "data-needed", "2").WantCount("#lifetime", 0)
		v.Play(path, "1 play", "2 resign").WantText("#result", "Ada wins!").WantText("#again", "Next game").WantCount("#match[data-winner]", 0)
		v.Play(path, "1 again", "1 play", "1 resign")
		s.Restart()
		v.Play(path, "1 again", "1 play", "1 resign").WantAttr("#match", "data-winner", "2").WantText("#result", "Ben wins the match!")

		next := v.Play(path, "1 again").WantText("#match", "0", "–").WantNoText("#match", "1", "2").WantText("#last-game", "Ben wins the match!")
		page := v.Get(next.AttrOf("#last-game .to-history", "href")).WantAttr("#rivalry", "data-wins", "1").WantAttr("#rivalry", "data-losses", "2")
		page.WantText("#matches", "0 – 1").WantText("#streak", "Ben has won the last 2").WantCount(".marks li", 3).WantAttr(".marks li", "data-outcome", "win")
		v.Play(path, "1 play").WantCount("#last-game", 0)

		v.Post("/who", "name", "Cy", "seat", "2")
		page = v.Get("/history").WantAttr("#rivalry", "data-losses", "2")
		again := v.Post("/tables", "match", page.AttrOf("#rivalry [name=match]", "value"), "player", v.FaceID("/who", "Ada"), "player", v.FaceID("/who", "Ben"))
		v.Follow(again).WantText(`[data-seat="2"]`, "Ben").WantText(`#lifetime [data-colour]`, "12").WantAttr("#match", "data-needed", "2")

		stranger := s.Visitor()
		stranger.Sit()
		stranger.Post("/tables", "player", v.FaceID("/who", "Ada")).WantStatus(http.StatusForbidden)
		v.Get("/leaderboard").WantText(".unranked", "Ada", "Ben", "Add a password")
	})
}

func TestLeavingEndsAMatchWithNoWinner(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		path := ada.Pair(ben, "match", "3")
		ada.Play(path, "1 play")
		ben.Play(path, "2 play", "2 resign", "2 again")
		ada.Play(path, "1 again", "1 play")
		ben.Play(path, "2 play", "2 leave")
		ada.Get(path).WantAttr("#table", "data-winner", "1").WantCount("#match[data-winner]", 0)
		ada.Get("/history?rival=Ben").WantAttr("#rivalry", "data-wins", "2").WantCount("#matches", 0)
	})
}

func TestAMatchIsForTwoSeats(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for _, fields := range [][]string{{"match", "2"}, {"match", "3", "seats", "3"}, {"match", "3", "game", "blackjack"}, {"pace", "slow"}} {
			v.Post("/tables", fields...).WantStatus(http.StatusBadRequest)
		}
		for _, id := range []string{"lucky7", "checkers", "memory"} {
			v.Get(v.Sit("game", id, "opponent", "online", "match", "7")).WantAttr("#match", "data-needed", "4")
		}
		v.Get(v.Sit("preset", "quick")).WantText("#clock", "2:00").WantCount("#match", 0)
	})
}

func TestThePatientPaceShowsEachCardForTwoSeconds(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.NextSeed(sitetest.JackAt(t, 2))
		v := s.Visitor()
		path := v.Sit("pace", "patient")
		v.Play(path, "1 play")
		sitetest.Wait(1999 * time.Millisecond)
		v.Play(path, "2 play").WantAttr("#pile", "data-laid", "1").WantCount("#message[aria-live=off]", 0)
		sitetest.Wait(time.Millisecond)
		laid := v.Play(path, "2 play").WantAttr("#pile", "data-laid", "2").WantAttr("#message", "aria-live", "off")
		if said := laid.TextOf("#announcer"); said != "Jack" {
			t.Errorf("the announcer says %q", said)
		}
	})
}

func TestTheSlowerHandAtOneKeyboardIsToldItsMargin(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.NextSeed(sitetest.JackAt(t, 1))
		v := s.Visitor()
		path := v.Sit()
		v.Play(path, "1 play")
		sitetest.Wait(300 * time.Millisecond)
		v.Play(path, "2 slap 1 250").WantCount(".arm", 1)
		v.Play(path, "1 slap 1 280", "1 slap 1 290").WantText("#message", "Player 2 by 30 ms").WantCount(".arm.seat2 + .arm.seat1", 1)
		sitetest.Wait(time.Second)
		v.Get(path).WantAttr(`[data-seat="1"]`, "data-cards", "25").WantAttr(`[data-seat="2"]`, "data-cards", "27")
	})
}

func TestThePictureDeckStartsSmall(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Play(v.Sit("game", "memory", "deck", "pictures"), "1 flip 0").WantCount("[data-slot]", 12).
			WantCount(`[data-slot] [href*="pictures"]`, 1).WantNoText("#message", " of ")
		v.Get(v.Sit("game", "memory", "deck", "pictures", "size", "24")).WantCount("[data-slot]", 24)
	})
}
