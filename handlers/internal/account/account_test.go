package account_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
	"slapjack/views/ui"
)

// thief has a copy of a visitor's cookie as it is now.
func thief(v *sitetest.Visitor) *sitetest.Visitor {
	site, _ := url.Parse(sitetest.Origin)
	other := v.Visitor()
	other.Client.Jar.SetCookies(site, v.Client.Jar.Cookies(site))
	return other
}

func wantSignedOut(v *sitetest.Visitor) {
	v.Helper()
	if to := v.Get("/account").Location(); to != "/signin" {
		v.Fatalf("/account leads to %s", to)
	}
}

func TestAGuestBecomesAnAccountThatFollowsThem(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		laptop, phone := s.Visitor(), s.Visitor()
		path := laptop.Sit()
		laptop.Play(path, "1 play", "2 resign")
		laptop.Get(laptop.Post("/name", "name", " Zoe\u0308 ", "next", path).Location()).WantText(`[data-seat="1"] b`, "Zoë")
		phone.Get("/players/Zoë").WantStatus(http.StatusNotFound)
		laptop.Get("/signup").WantAttr("#name", "value", "Zoë")

		before := thief(laptop)
		laptop.SignUpAs("Zoë")
		wantSignedOut(before)
		phone.SignInAs("ZOË ").Location()
		unplayed := phone.Sit()
		phone.Get(unplayed).WantAttr(`[data-seat="1"]`, "data-wins", "1").WantText(`[data-seat="1"] b`, "Zoë")
		s.Visitor().Get("/players/zoë").WantCount("[data-result=win]", 1)
		s.Visitor().Get("/leaderboard").WantText(".ranking tbody", "Zoë")

		before = thief(phone)
		phone.Post("/signout").Location()
		wantSignedOut(phone)
		wantSignedOut(before)
		phone.Get(unplayed).WantText(`[data-seat="1"] b`, "Player 1").WantAttr(`[data-seat="1"]`, "data-wins", "0")
		laptop.Get("/account").WantText("h1", "Zoë")
	})
}

func TestGuestsOfOneBrowserTakeTurnsAndKeepTheirWins(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		wins := func(name, want string) {
			v.Post("/name", "name", name).Location()
			v.Get(v.Sit()).WantAttr(`[data-seat="1"]`, "data-wins", want)
		}
		wins("Aad", "0")
		wins("Ada", "0")
		v.Finish("2")
		wins("Ben", "0")
		wins("ada", "1")
		v.Post("/name", "name", "Ada", "seat", "2").WantStatus(http.StatusUnprocessableEntity).WantText(".error", "other seat")
		s.Visitor().Post("/name", "name", "Aad").Location()
		s.Visitor().Post("/name", "name", "ADA").Location()
	})
}

func TestSigningInOffersGuestGames(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ada").Finish("2")
		v := s.Visitor()
		v.Finish("2")
		offer := v.Get(v.SignInAs("Ada", "next", "/history").Location()).WantText("main", "1 game")
		v.Get("/history").WantCount("[data-result]", 1)
		guest := offer.AttrOf("[name=guest]", "value")

		sitetest.Wait(11 * time.Minute)
		v.Post("/account/guests", "guest", guest).WantStatus(http.StatusUnprocessableEntity).WantText(".error", "Sign in again")
		v.SignInAs("Ada").Location()
		v.Get(v.Post("/account/guests", "guest", guest, "next", "/history").Location()).WantCount("[data-result=win]", 2).WantText(".tally", "Streak 2")
	})
}

func TestTwoAccountsAtOneKeyboard(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ben := s.Visitor()
		ben.Post("/signup", "name", "Ben", "password", "bens password").Location()
		v := s.Visitor().SignUpAs("Ada")
		path := v.Sit()
		v.SignInAs("Ada", "seat", "2").WantText(".error", "other seat")
		v.Post("/signin", "name", "Ben", "password", "bens password", "seat", "2").Location()
		v.Play(path, "1 play").WantText(`[data-seat="2"] b`, "Ben")
		v.Post(path + "/swap").WantStatus(http.StatusConflict)
		v.Play(path, "2 resign")
		v.Get(v.Post(path+"/swap").Location()).WantText(`[data-seat="1"] b`, "Ben").WantAttr(`[data-seat="2"]`, "data-wins", "1")
		v.Play(path, "1 play", "1 resign")
		v.Get("/history").WantCount("[data-result=win]", 2)
		ben.Get("/history").WantCount("[data-result=loss]", 2).WantText("#rivals", "Ada")

		for _, action := range []string{"rename", "password", "export", "delete"} {
			v.Post("/account/"+action, "password", "bens password", "name", "Mine", "new-password", "stolen goods").
				WantStatus(http.StatusUnprocessableEntity).WantText("#"+action+" .error", "not this account's password")
		}
		v.Post("/signout", "seat", "2").Location()
		v.Get("/account").WantText("h1", "Ada")
		v.Get("/account?seat=2").Location()
	})
}

func TestSigningUpUnderAnotherName(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Taken")
		v := s.Visitor()
		v.Post("/name", "name", "Ada")
		v.Finish("2")
		if a := v.Post("/signup", "name", "Taken", "password", sitetest.Password); a.Header.Get("Set-Cookie") != "" {
			t.Error("a failed sign-up replaced the token")
		}
		v.Get(v.Post("/signup", "name", "Ada L", "password", sitetest.Password).Location()).WantText("main", "Ada 1 game")
	})
}

func TestAccountChanges(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, phone, ben := s.Visitor().SignUpAs("Ada"), s.Visitor(), s.Visitor().SignUpAs("Ben")
		phone.SignInAs("Ada")
		path := ada.Sit("opponent", "online")
		ben.Post(path + "/join")
		pushes := ben.Watch(path)
		ada.Play(path, "1 play", "1 resign")

		ada.Post("/account/rename", "password", sitetest.Password, "name", "BEN").WantText("#name-note", "taken").WantAttr("#name", "value", "BEN")
		ada.Get(ada.Post("/account/rename", "password", sitetest.Password, "name", "Ada L").Location()).WantText("main", "name is changed")
		pushes.Latest().WantText(`[data-seat="1"] b`, "Ada L")

		var data struct {
			Player struct{ Name string }
			Games  []struct{ Moves, Players []string }
		}
		export := ada.Post("/account/export", "password", sitetest.Password).WantStatus(http.StatusOK).Body
		s.Must(json.Unmarshal([]byte(export), &data))
		if data.Player.Name != "Ada L" || len(data.Games) != 1 || len(data.Games[0].Moves) != 2 || data.Games[0].Players[1] != "Ben" || strings.Contains(export, "argon2") {
			t.Errorf("export: %s", export)
		}

		ada.Post("/account/password", "password", sitetest.Password, "new-password", "short").WantText("#new-password-note", "at least 8")
		copied := thief(ada)
		ada.Post("/account/password", "password", sitetest.Password, "new-password", "battery staple").Location()
		wantSignedOut(phone)
		wantSignedOut(copied)
		phone.SignInAs("Ada L").WantStatus(http.StatusUnprocessableEntity)

		ada.Post("/account/delete", "password", "battery staple").Location()
		wantSignedOut(ada)
		ben.Get("/players/Ada L").WantStatus(http.StatusNotFound)
		history := ben.Get("/history").WantText("[data-result=win]", "v a deleted player", "a deleted player resigned")
		if replay := ben.Get(history.AttrOf("[data-result] a", "href")).WantStatus(http.StatusOK); strings.Contains(history.Body+replay.Body+pushes.Latest().Body, "Ada") {
			t.Error("the name outlives the account")
		}
		s.Visitor().SignUpAs("Ada L").Get("/history").WantCount("[data-result]", 0)
	})
}

func TestFormErrorsStandBesideTheirFields(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		a := v.Post("/signup", "name", "a\tb", "password", "secret!").WantStatus(http.StatusUnprocessableEntity).
			WantText("#name-note.error", "control characters").WantText("#password-note.error", "at least 8").WantAttr("#name", "value", "a\tb")
		if strings.Contains(a.Body, "secret!") {
			t.Error("a password came back")
		}
		v.SignInAs("Nobody").WantText("#password-note", "do not match").WantAttr("#name", "value", "Nobody")
		for _, next := range []string{"//elsewhere.test", "https://elsewhere.test", `/\elsewhere.test`, "/\t/elsewhere.test"} {
			if to := v.Post("/name", "name", "Ada", "next", next).Location(); to != "/" {
				t.Errorf("next=%q leads to %q", next, to)
			}
		}
	})
}

func TestClosedSignUps(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/signup", "name", "Ada", "password", sitetest.Password).WantStatus(http.StatusForbidden).WantText("main", "closed")
		v.Get("/signin").WantCount(`a[href="/signup"]`, 0)
	}, sitetest.NoSignUps)
}

func TestANameStaysText(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for _, name := range []string{`<img src=x>"'`, "a/b?c#d", "100%", "%41", "..", "{2}", "id:1", "x');--"} {
			v := s.Visitor().SignUpAs(name)
			v.Play(v.Sit(), "1 play", "2 resign").WantText("#message", name+" wins!").WantCount("img", 0)
			link := v.Get("/leaderboard").Find(".me a").AttrOr("href", "")
			if link != ui.ProfilePath(name) {
				t.Errorf("%q links to %q", name, link)
			}
			v.Get(link).WantStatus(http.StatusOK).WantText("h1", name).WantCount("main img", 0)
		}
	})
}

func TestSettingsFollowTheProfile(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/settings", "theme", "dark", "slap2", "KeyF").WantStatus(http.StatusUnprocessableEntity).
			WantText("#slap2-note", "Player 1 slaps").WantCount("[value=dark][checked]", 1)
		v.Post("/settings", "play1", "Tab").WantText("#play1-note", "cannot be used")
		v.Post("/settings", "theme", "pink").WantStatus(http.StatusBadRequest)
		v.Post("/settings", "theme", "dark", "deck", "four", "play1", "KeyA").Location()
		v.Post("/settings/sound", "sound", "off").WantStatus(http.StatusNoContent)
		v.SignUpAs("Ada")

		phone := s.Visitor()
		phone.SignInAs("Ada")
		phone.Get(phone.Sit()).WantAttr("html", "data-theme", "dark").WantCount("html[data-four-colour]", 1).
			WantAttr("#mute", "aria-pressed", "true").WantText("#message", "plays with a and")
		phone.Get("/t/AAAAAAAA").WantStatus(http.StatusNotFound).WantAttr("html", "data-theme", "dark")
	})
}
