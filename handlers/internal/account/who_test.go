package account_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

func seat(n int) string { return fmt.Sprintf(`[data-seat="%d"]`, n) }

func TestTypingOverANameIsAnotherPlayer(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.WantFaces("/who", "")
		v.Finish("2")
		v.Post("/who", "name", "Mia").Location()
		path := v.Sit()
		page := v.Get(path).WantAttr(seat(1), "data-wins", "1")
		v.Get(v.Submit(page, "#who1-new", "name", "Grandpa").Location()).WantText(seat(1), "Grandpa").WantAttr(seat(1), "data-wins", "0")
		v.WantFaces("/who", "Grandpa 1, Mia")
		v.Post("/who", "name", " MIA ", "seat", "2").Location()
		v.Get(path).WantText(seat(2), "Mia").WantAttr(seat(2), "data-wins", "1").WantCount("#line-up [aria-current]", 2)

		v.Pick("Mia", 1)
		v.WantFaces("/who", "Grandpa 2, Mia 1")
		v.Get(path).WantText(seat(1), "Mia").WantText(seat(2), "Grandpa")
		v.Post("/who", "player", "guest", "seat", "2").Location()
		v.Get(path).WantText(seat(2), "Player 2")
	})
}

func TestAGuestsNameReservesNothingAndTheirFaceIsTheirDevicesAlone(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		phone, tablet := s.Visitor(), s.Visitor()
		phone.Post("/who", "name", "Mia").Location()
		id := phone.FaceID("/who", "Mia")
		tablet.Post("/who", "player", id).WantStatus(http.StatusForbidden)
		tablet.Post("/who", "name", "Mia").Location()
		for _, other := range []string{id, "0", "-1", "Mia", "99999999999999999999"} {
			tablet.Post("/who", "player", other).WantStatus(http.StatusForbidden)
			tablet.Post(phone.Sit("opponent", "online")+"/join", "player", other).WantStatus(http.StatusForbidden)
		}
		rival := s.Visitor().SignUpAs("Mia")
		for _, v := range []*sitetest.Visitor{phone, tablet} {
			rival.Play(rival.Pair(v), "1 play", "1 resign")
		}
		page := rival.Get("/history?rival=mia").WantStatus(http.StatusConflict).WantCount("main .face", 2)
		rival.Get(page.Find("main .narrow a").First().AttrOr("href", "")).WantCount("[data-result]", 1)
	})
}

func TestFourSeatsHoldRealPlayersWhoKeepTheirBadges(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Dee")
		v := s.Visitor()
		v.Post("/who", "name", "Ada", "emblem", "cat", "colour", "5").Location()
		v.Post("/who", "name", "Ben", "emblem", "boat", "colour", "1", "seat", "2").Location()
		v.Post("/who", "name", "Cy", "emblem", "cat", "colour", "5", "seat", "3").Location()
		v.SignInAs("Dee", "seat", "4").Location()
		v.Post("/account/badge", "seat", "4", "colour", "8", "emblem", "flag").Location()
		v.Post("/who", "name", "Eve", "colour", "9").WantStatus(http.StatusBadRequest)

		path := v.Sit("game", "memory", "seats", "4")
		v.Get(path).WantAttr("#table", "data-colours", "15 21 33 48").WantCount(seat(1)+" [data-emblem=cat], "+seat(3)+" [data-emblem=cat]", 1)
		v.Play(path, "1 start", "1 flip 0", "1 resign", "2 resign", "3 resign")
		v.Get("/history?as="+v.FaceID("/who", "Dee")).WantCount("[data-result=win]", 1)
		v.Pick("Cy", 1)
		v.Get(v.Sit()).WantAttr("#table", "data-colours", "15 21").WantAttr(seat(1)+" [data-emblem]", "data-emblem", "cat")
	})
}

func TestSigningInAgainTakesBackTheSeatAndLeavesTheRivalSignedIn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ben")
		v := s.Visitor().SignUpAs("Ada")
		v.SignInAs("Ben", "seat", "2").Location()
		path := v.Sit()
		v.Play(path, "1 play", "2 play")
		v.Post("/signout", "seat", "2").Location()
		v.Play(path, "2 resign").WantStatus(http.StatusForbidden)
		v.SignInAs("Ben").Location()
		v.WantFaces("/who", "Ada 1, Ben 2")
		v.Play(path, "1 play", "2 resign").WantText("#message", "Ada wins")
	})
}

func TestAPickedAccountPlaysAndDoesNothingElse(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v, rival := s.Host("Dad"), s.Member("Eve")
		slow := v.Pair(rival, "game", "checkers", "days", "3")
		v.Post("/who", "name", "Mia").Location()
		v.Pick("Dad", 1)

		path := v.Pair(rival)
		v.Play(path, "1 play")
		rival.Play(path, "2 play", "2 resign").WantNoText("#result", "Rating")
		v.Get("/history").WantText("h1", "Dad").WantCount("[data-result=win]", 1)

		v.Post(slow + "/join").WantStatus(http.StatusConflict)
		v.Play(slow, "1 move 11-15").WantStatus(http.StatusForbidden)
		for _, post := range [][]string{
			{"/challenges", "name", "Eve"}, {"/settings", "profile", "private"}, {"/account/export"}, {"/account/handover"},
			{"/account/rename", "name", "X"}, {"/account/badge", "colour", "2"},
		} {
			v.Post(post[0], post[1:]...).WantStatus(http.StatusForbidden)
		}
		sitetest.Wait(16 * time.Minute)
		v.Get("/host").WantStatus(http.StatusForbidden).WantCount("[name=password]", 1)

		v.SignInAs("Dad").Location()
		v.Play(slow, "1 move 11-15").WantStatus(http.StatusOK)
		v.Pick("Mia", 1)
		v.Post("/signout").Location()
		v.WantFaces("/who", "Mia 1")
	})
}

func TestAPlayerIsHandedOverOnceAndCanBeForgotten(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, phone, tablet, laptop := s.Host("Ada"), s.Visitor(), s.Visitor(), s.Visitor()
		link := func(page sitetest.Answer) string {
			return strings.TrimPrefix(page.AttrOf("#pass", "value"), sitetest.Origin)
		}
		phone.Post("/who", "name", "Mia").Location()
		phone.Finish("2")
		game := phone.Pair(host, "game", "checkers")
		phone.Play(game, "1 move 11-15")
		pass := link(phone.Submit(phone.Get("/account"), "#handover"))
		tablet.Get(pass).WantText("main", "Play here as Mia")
		tablet.Post(pass).Location()
		laptop.Post(pass).WantStatus(http.StatusNotFound)
		tablet.Get("/history").WantCount("[data-result=win]", 1)

		host.Play(game, "2 move 22-18")
		tablet.Play(game, "1 move 15x22").WantStatus(http.StatusForbidden)
		tablet.Submit(tablet.Get(game), "#join-as", "player", tablet.Get(game).AttrOf("#carry-on button", "value")).Location()
		tablet.Play(game, "1 move 15x22").WantStatus(http.StatusOK)

		id := phone.FaceID("/who", "Mia")
		for _, v := range []*sitetest.Visitor{phone, tablet} {
			v.Post("/who/forget", "player", id).Location()
			v.WantFaces("/who", "")
			v.Play(game, "1 resign").WantStatus(http.StatusForbidden)
		}
		s.Must(s.Store.Sweep(context.Background()))
		laptop.Post(link(host.Post("/host/players/"+id+"/handover", "sure", "yes"))).Location()
		laptop.Get("/history").WantText("h1", "Mia").WantCount("[data-result=win]", 1)
	})
}

func TestAGuestAddsAPasswordUnderAFreeNameOrIsDeleted(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Mia")
		v := s.Visitor()
		v.Post("/who", "name", "Mia").Location()
		v.Post("/who", "name", "Ben", "seat", "2").Location()
		v.Finish("2")
		page := v.Get("/account")
		v.Submit(page, "#password", "name", "Mia", "new-password", sitetest.Password).WantText("#account-name-note", "taken")
		v.Submit(page, "#password", "name", "Mia Voss", "new-password", sitetest.Password).Location()
		other := s.Visitor()
		other.SignInAs("Mia Voss").Location()
		other.Get("/history").WantCount("[data-result=win]", 1).WantText("[data-result]", "Ben")

		v.Post("/account/delete", "seat", "2").Location()
		v.WantFaces("/who", "Ben 2, Mia Voss 1")
		v.Submit(v.Get("/account?seat=2"), "#delete").Location()
		v.WantFaces("/who", "Mia Voss 1")
		other.Get("/history").WantText("[data-result]", "a deleted player")
	})
}

func TestAProgramGetsAFormsMistakeAsJSON(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for _, path := range []string{"/who", "/name", "/signin", "/signup"} {
			answer := s.Visitor().Request(http.MethodPost, path, "name=", "Accept", "application/json").WantStatus(http.StatusUnprocessableEntity)
			if sitetest.JSON[struct{ Error string }](answer).Error == "" {
				t.Errorf("%s names no cause", path)
			}
		}
	})
}
