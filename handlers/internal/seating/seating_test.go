package seating_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

func TestAGameStaysWithWhoeverMovedInIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ada")
		s.Visitor().SignUpAs("Ben")
		for game, opening := range sitetest.Openings {
			v := s.Visitor()
			v.SignInAs("Ada")
			path := v.Sit("game", game, "opponent", "bot")
			v.Play(path, opening)
			sitetest.Wait(4 * time.Second)
			v.Post("/signout").Location()
			v.SignInAs("Ben").Location()
			v.Play(path, "1 resign").WantStatus(http.StatusForbidden)
			v.Get(path).WantText(`[data-seat="1"] b`, "Ada").WantText("#aside", "Ada can sign in again").WantAttr("#table", "data-mine", "")
			v.Get("/").WantCount(".resume a", 0)

			phone := s.Visitor()
			phone.SignInAs("Ada")
			phone.Get("/").WantCount(`.resume a[href="`+path+`"]`, 1)
			phone.Play(path, "1 resign").WantAttr("#table", "data-phase", "over")
			v.Get("/history").WantText("h1", "Ben").WantCount("[data-result]", 0)
		}
		s.Visitor().Get("/players/Ada").WantCount("[data-result]", len(sitetest.Openings))
	})
}

func TestASeatThatHasNotMovedFollowsItsChair(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ben")
		v := s.Visitor().SignUpAs("Ada")
		path := v.Sit()
		v.Play(path, "1 play")
		v.SignInAs("Ben", "seat", "2").Location()
		v.Play(path, "2 play", "2 resign").WantText("#message", "Ada wins! Ben resigned.")
	})
}

func TestAFinishedTableKeepsItsNamesAndTheNextGameIsTheNewcomers(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Cy")
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		path := ada.Pair(ben)
		ada.Play(path, "1 play")
		ben.Play(path, "2 resign")
		ada.Post("/signout").Location()
		ada.SignInAs("Cy").Location()
		ben.Get(path).WantText("#message", "Ada wins!")
		ada.Get(path).WantText("#message", "Ada wins!").WantText(".chip", "Cy").WantNoText("#who1", "Ada").WantNoText(`[data-seat="1"]`, "you")
		ada.Play(path, "1 again")
		ben.Play(path, "2 again").WantText(`[data-seat="1"] b`, "Cy").WantAttr(`[data-seat="1"]`, "data-wins", "0")
		ada.Play(path, "1 play", "1 resign").WantText(".running", "Cy: 0 · Ben: 1")
	})
}

func TestSigningOutDoesNotDodgeARatedLoss(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		path := ada.Pair(ben)
		ada.Watch(path)
		ada.Play(path, "1 play")
		ben.Play(path, "2 play")
		ada.Post("/signout").Location()
		ada.Get(path).WantAttr("#table", "data-mine", "").WantCount("#who1 .sign-out", 0).WantText("#aside", "sign in again")
		ben.Watch(path)
		sitetest.Wait(time.Minute)
		ben.Play(path, "2 claim")
		ben.Get("/history").WantText("[data-result=win]", "Ada", "Rating +162")
		ben.Get("/leaderboard").WantText(".ranking:first-child tbody", "1Ben1662?", "2Ada1338?")
	})
}

func TestASignOutButtonSignsOutOnlyWhomItNamed(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Cy")
		v := s.Visitor().SignUpAs("Ada")
		page := v.Get(v.Sit("opponent", "online"))
		v.SignInAs("Cy").Location()
		v.Submit(page, "#who1 .sign-out").Location()
		v.Get("/account").WantText("h1", "Cy")
	})
}

func TestAGuestKeepsTheGameInWhichTheySignIn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ada")
		guest, ben := s.Visitor(), s.Visitor().SignUpAs("Ben")
		guest.Finish("2")
		path := guest.Pair(ben)
		guest.Play(path, "1 play")
		offer := guest.Get(guest.SignInAs("Ada").Location())
		ben.Play(path, "2 play").WantText(`[data-seat="1"] b`, "Player 1")
		guest.Play(path, "1 play").WantAttr("#pile", "data-laid", "3")

		// Taken along, it is the account's, but not rated.
		guest.Submit(offer, `[action="/account/guests"]`, "guest", offer.AttrOf("[name=guest]", "value")).Location()
		ben.Play(path, "2 resign").WantText("#message", "Ada wins!")
		guest.Get("/history").WantCount("[data-result=win]", 2).WantNoText(".history", "Rating")
	})
}

func TestAGuestInAGameKeepsTheirNameWhenAnotherSitsDown(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/name", "name", "Ann")
		path := v.Sit()
		v.Play(path, "1 play")
		v.Post("/name", "name", "Bob").Location()
		v.Play(path, "2 resign").WantText("#message", "Ann wins!")
		v.Play(path, "1 again").WantText(`[data-seat="1"] b`, "Bob").WantAttr(`[data-seat="1"]`, "data-wins", "0")
		v.Get("/players/Ann").WantCount("[data-result=win]", 1)
	})
}

func TestANewPasswordTakesTheSeatFromEveryOtherDevice(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, other, ben := s.Visitor().SignUpAs("Ada"), s.Visitor(), s.Visitor().SignUpAs("Ben")
		other.SignInAs("Ada")
		moved, unmoved := other.Pair(ben), ben.Pair(other)
		other.Play(moved, "1 play")
		ben.Play(unmoved, "1 play")
		pushes := other.Watch(moved)
		ada.Post("/account/password", "password", sitetest.Password, "new-password", "battery staple").Location()
		pushes.Latest().WantAttr("#table", "data-mine", "")
		other.Get(unmoved)
		other.Play(moved, "1 resign").WantStatus(http.StatusForbidden)
		other.Play(unmoved, "2 resign").WantStatus(http.StatusForbidden)
		ada.Play(unmoved, "2 play").WantAttr("#pile", "data-laid", "2")

		// The host's command changes the database while the server runs, or while it does not.
		reset := func(name string) {
			s.SQL(`DELETE FROM chairs WHERE player_id = (SELECT id FROM players WHERE name = ?)`, name)
		}
		reset("Ada")
		sitetest.Wait(store.NoticedWithin)
		ada.Play(moved, "1 resign").WantStatus(http.StatusForbidden)
		s.Stop()
		reset("Ben")
		s.Start()
		ben.Play(moved, "2 resign").WantStatus(http.StatusForbidden)
	})
}

func TestAnAccountOnTwoDevicesHasOneSeat(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		laptop, phone, ben := s.Visitor().SignUpAs("Ada"), s.Visitor(), s.Visitor()
		phone.SignInAs("Ada")
		path := laptop.Pair(phone)
		phone.Get(path).WantAttr("#table", "data-mine", "1").WantAttr("#table", "data-phase", "waiting")

		// Nor does a guest who has the other seat get it for that account by signing in.
		tablet := s.Visitor()
		tablet.Post(path + "/join").Location()
		tablet.SignInAs("Ada")
		tablet.Get(path).WantAttr("#table", "data-mine", "1").WantAttr("#table", "data-phase", "waiting")

		ben.Post(path + "/join").Location()
		laptop.Play(path, "1 play")
		ben.Play(path, "2 play")
		phone.Play(path, "1 play").WantAttr("#pile", "data-laid", "3")
		s.Restart()
		laptop.Play(path, "1 resign")
		phone.Get("/history").WantCount("[data-result]", 1).WantText(".tally", "0 wins", "1 loss")
	})
}

func TestTheSecondPlayerLeadsOnceTheFirstHasSignedOut(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ben")
		v := s.Visitor().SignUpAs("Ada")
		v.SignInAs("Ben", "seat", "2").Location()
		path := v.Sit()
		for _, page := range []string{"/", "/history", path} {
			v.Get(page).WantText(".bar", "Ada", "Ben")
		}
		v.Post("/signout", "seat", "1").Location()
		v.Get("/").WantText(".bar", "Ben").WantNoText(".bar", "Ada", "Sign in")
		v.Get("/history").WantText("h1", "Ben")
		v.Play(v.Sit("opponent", "bot"), "1 play", "1 resign").WantText("#message", "Ben resigned")
		v.Submit(v.Get("/account").WantText("h1", "Ben"), `[action="/signout"]`).Location()
		v.Get("/").WantText(".bar", "Who is playing?").WantNoText(".bar", "Ben")
	})
}

func TestEachOfTwoPlayersHasTheirOwnSettings(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ben := s.Visitor().SignUpAs("Ben")
		v := s.Visitor().SignUpAs("Ada")
		v.SignInAs("Ben", "seat", "2").Location()
		v.Post("/settings", "play1", "KeyA").Location()
		form := v.Get(v.Get("/settings").AttrOf(".tabs a:last-child", "href"))
		v.Submit(form, "main form", "play2", "KeyA").WantStatus(http.StatusUnprocessableEntity).WantText("#play2-note", "other player")
		v.Get(v.Submit(form, "main form", "play2", "KeyL", "theme", "dark").Location()).WantText("[role=status]", "Saved for Ben")
		v.Post("/settings/sound", "seat", "2", "sound", "off").WantStatus(http.StatusNoContent)

		v.Get(v.Sit()).WantText("#message", "Ada plays with a", "Ben plays with l").WantAttr("html", "data-theme", "").
			WantAttr("#mute", "aria-pressed", "true").WantAttr("#mute", "data-url", "")
		v.Get(v.Sit("opponent", "bot")).WantAttr("#mute", "aria-pressed", "false").WantAttr("#mute", "data-url", "/settings/sound?seat=1")
		ben.Get(ben.Sit("opponent", "bot")).WantAttr("html", "data-theme", "dark").WantAttr("#mute", "aria-pressed", "true")
	})
}

func TestAnAccountDeletedInAGameLeavesItAndItsNameGoes(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor()
		path, alone := ada.Pair(ben), ada.Sit("game", "blackjack")
		ada.Play(path, "1 play")
		ada.Play(alone, "1 bet 10")
		pushes := ben.Watch(path)
		ada.Get(ada.Post("/account/delete", "password", sitetest.Password).Location()).WantText("#notice", "The account is deleted.")
		pushes.Latest().WantText("#message", "Player 2 wins! a deleted player left").WantNoText("#table", "Ada")
		ben.Get("/history").WantText("[data-result=win]", "v a deleted player").WantText("#rivals", "a deleted player").WantNoText("main", "Ada", "uest #")
		s.SQL(`CREATE TABLE one_game (n CHECK (n = 1)); INSERT INTO one_game SELECT count(*) FROM games`)
	})
}

func TestANewcomerStartsTheRunningScoreAgainAndNumbersStay(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest, friend := s.Visitor(), s.Visitor(), s.Visitor()
		path := host.Pair(guest)
		host.Play(path, "1 play", "1 leave")
		guest.Play(path, "2 again").WantAttr("#table", "data-mine", "1").WantText(`[data-seat="1"] b`, "Player 2")
		friend.Post(path + "/join").Location()
		guest.Play(path, "1 play")
		friend.Play(path, "2 resign").WantText(".running", "Games won", "Player 2: 1 · Player 1: 0").WantAttr(`[data-seat="1"]`, "data-wins", "2")
		guest.Get("/history").WantText("[data-result]:first-child", "v Player 1", "Player 1 resigned")

		path = host.Sit()
		host.Play(path, "1 play", "2 resign")
		host.Get(host.Post(path+"/swap").Location()).WantText(`[data-seat="2"] b`, "Player 1").WantAttr(`[data-seat="2"]`, "data-wins", "1")
	})
}

func TestEightSitAtATableOfPeopleAndBots(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Visitor()
		path := host.Sit("game", "lucky7", "opponent", "online", "seats", "8", "bots", "2", "level", "hard", "speed", "fast")
		var last *sitetest.Visitor
		for range 5 {
			last = s.Visitor()
			last.Post(path + "/join").Location()
		}
		s.Visitor().Post(path + "/join").WantStatus(http.StatusConflict)
		last.Get(path).WantAttr("#table", "data-mine", "6").WantText(`[data-seat="8"] b`, "Hard bot")
		host.Play(path, "1 start")
		sitetest.Wait(10 * time.Second)
		s.Restart()
		pushes := last.Watch(path)
		sitetest.Wait(2 * time.Minute)
		replay := pushes.Latest().WantAttr("#table", "data-phase", "over").AttrOf("#replay-link", "href")
		last.Get(replay+"?step=9999").WantCount("[data-seat]", 8).WantAttr("#table", "data-phase", "over")
		last.Get("/history").WantCount("#rivals tbody tr", 6)
	})
}
