package handlers

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"slapjack/views"
)

const testPassword = "correct horse"

func (v *visitor) signUpAs(name string, more ...string) *visitor {
	v.Helper()
	v.post("/signup", append(more, "name", name, "password", testPassword)...).location()
	return v
}

func (v *visitor) signInAs(name string, more ...string) answer {
	v.Helper()
	return v.post("/signin", append(more, "name", name, "password", testPassword)...)
}

// finish plays a game on one keyboard that a seat resigns.
func (v *visitor) finish(loser string) {
	v.Helper()
	v.play(v.sit(), "1 play", loser+" resign").wantAttr("#table", "data-phase", "over")
}

// thief has a copy of a visitor's cookie as it is now.
func (v *visitor) thief() *visitor {
	site, _ := url.Parse(testOrigin)
	other := v.visitor()
	other.client.Jar.SetCookies(site, v.client.Jar.Cookies(site))
	return other
}

func (v *visitor) wantSignedOut() {
	v.Helper()
	if to := v.get("/account").location(); to != "/signin" {
		v.Fatalf("/account leads to %s", to)
	}
}

func TestAGuestBecomesAnAccountThatFollowsThem(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		laptop, phone := s.visitor(), s.visitor()
		path := laptop.sit()
		laptop.play(path, "2 resign")
		laptop.get(laptop.post("/name", "name", " Zoe\u0308 ", "next", path).location()).wantText(`[data-seat="1"] b`, "Zoë")
		phone.get("/players/Zoë").wantStatus(http.StatusNotFound)
		laptop.get("/signup").wantAttr("#name", "value", "Zoë")

		before := laptop.thief()
		laptop.signUpAs("Zoë")
		before.wantSignedOut()
		phone.signInAs("ZOË ").location()
		phone.get(phone.sit()).wantAttr(`[data-seat="1"]`, "data-wins", "1").wantText(`[data-seat="1"] b`, "Zoë")
		s.visitor().get("/players/zoë").wantCount("[data-result=win]", 1)
		s.visitor().get("/leaderboard").wantText(".ranking tbody", "Zoë")

		before = phone.thief()
		phone.post("/signout").location()
		phone.wantSignedOut()
		before.wantSignedOut()
		phone.get(phone.get("/").attr(".resume a", "href")).wantText(`[data-seat="1"] b`, "Player 1").wantAttr(`[data-seat="1"]`, "data-wins", "0")
		laptop.get("/account").wantText("h1", "Zoë")
	})
}

func TestGuestsOfOneBrowserTakeTurnsAndKeepTheirWins(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		wins := func(name, want string) {
			v.post("/name", "name", name).location()
			v.get(v.sit()).wantAttr(`[data-seat="1"]`, "data-wins", want)
		}
		wins("Aad", "0")
		wins("Ada", "0")
		v.finish("2")
		wins("Ben", "0")
		wins("ada", "1")
		v.post("/name", "name", "Ada", "seat", "2").wantStatus(http.StatusUnprocessableEntity).wantText(".error", "other seat")
		s.visitor().post("/name", "name", "Aad").location()
		s.visitor().post("/name", "name", "ADA").wantText("#name-note", "taken")
	})
}

func TestSigningInOffersGuestGames(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		s.visitor().signUpAs("Ada").finish("2")
		v := s.visitor()
		v.finish("2")
		offer := v.get(v.signInAs("Ada", "next", "/history").location()).wantText("main", "1 game")
		v.get("/history").wantCount("[data-result]", 1)
		guest := offer.attr("[name=guest]", "value")

		wait(11 * time.Minute)
		v.post("/account/guests", "guest", guest).wantStatus(http.StatusUnprocessableEntity).wantText(".error", "Sign in again")
		v.signInAs("Ada").location()
		v.get(v.post("/account/guests", "guest", guest, "next", "/history").location()).wantCount("[data-result=win]", 2).wantText(".tally", "Streak 2")
	})
}

func TestTwoAccountsAtOneKeyboard(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		ben := s.visitor()
		ben.post("/signup", "name", "Ben", "password", "bens password").location()
		v := s.visitor().signUpAs("Ada")
		path := v.sit()
		v.signInAs("Ada", "seat", "2").wantText(".error", "other seat")
		v.post("/signin", "name", "Ben", "password", "bens password", "seat", "2").location()
		v.play(path, "1 play").wantText(`[data-seat="2"] b`, "Ben")
		v.post(path + "/swap").wantStatus(http.StatusConflict)
		v.play(path, "2 resign")
		v.get(v.post(path+"/swap").location()).wantText(`[data-seat="1"] b`, "Ben").wantAttr(`[data-seat="2"]`, "data-wins", "1")
		v.play(path, "1 resign")
		v.get("/history").wantCount("[data-result=win]", 2)
		ben.get("/history").wantCount("[data-result=loss]", 2).wantText("#rivals", "Ada")

		for _, action := range []string{"rename", "password", "export", "delete"} {
			v.post("/account/"+action, "password", "bens password", "name", "Mine", "new-password", "stolen goods").
				wantStatus(http.StatusUnprocessableEntity).wantText("#"+action+" .error", "not this account's password")
		}
		v.post("/signout", "seat", "2").location()
		v.get("/account").wantText("h1", "Ada")
		v.get("/account?seat=2").location()
	})
}

func TestSigningOutDoesNotDodgeARatedLoss(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		ada, ben := s.visitor().signUpAs("Ada"), s.visitor().signUpAs("Ben")
		path := ada.sit("opponent", "online")
		ben.post(path + "/join").location()
		ada.play(path, "1 play")
		ada.post("/signout").location()
		ada.play(path, "1 resign", "1 again")
		ben.play(path, "2 again").wantText(`[data-seat="1"] b`, "Player 1")
		ben.get("/history").wantText("[data-result=win]", "Ada", "Rating +162")
		ben.get("/leaderboard").wantText(".ranking:first-child tbody", "1Ben1662?", "2Ada1338?")
	})
}

func TestSigningInMidGameCreditsItButDoesNotRateIt(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		s.visitor().signUpAs("Ada")
		guest, ben := s.visitor(), s.visitor().signUpAs("Ben")
		path := guest.sit("opponent", "online")
		ben.post(path + "/join")
		guest.play(path, "1 play")
		guest.signInAs("Ada")
		ben.play(path, "2 resign")
		if row := guest.get("/history").wantText("h1", "Ada").text("[data-result=win]"); row == "" || strings.Contains(row, "Rating") {
			t.Errorf("the row is %q", row)
		}
	})
}

func TestSigningUpUnderAnotherName(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		s.visitor().signUpAs("Taken")
		v := s.visitor()
		v.post("/name", "name", "Ada")
		v.finish("2")
		if a := v.post("/signup", "name", "Taken", "password", testPassword); a.header.Get("Set-Cookie") != "" {
			t.Error("a failed sign-up replaced the token")
		}
		v.get(v.post("/signup", "name", "Ada L", "password", testPassword).location()).wantText("main", "Ada: 1 game")
	})
}

func TestAccountChanges(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		ada, phone, ben := s.visitor().signUpAs("Ada"), s.visitor(), s.visitor().signUpAs("Ben")
		phone.signInAs("Ada")
		path := ada.sit("opponent", "online")
		ben.post(path + "/join")
		pushes := ben.watch(path)
		ada.play(path, "1 play", "1 resign")

		ada.post("/account/rename", "password", testPassword, "name", "BEN").wantText("#name-note", "taken").wantAttr("#name", "value", "BEN")
		ada.get(ada.post("/account/rename", "password", testPassword, "name", "Ada L").location()).wantText("main", "name is changed")
		pushes.latest().wantText(`[data-seat="1"] b`, "Ada L")

		var data struct {
			Player struct{ Name string }
			Games  []struct{ Moves, Players []string }
		}
		export := ada.post("/account/export", "password", testPassword).wantStatus(http.StatusOK).body
		s.must(json.Unmarshal([]byte(export), &data))
		if data.Player.Name != "Ada L" || len(data.Games) != 1 || len(data.Games[0].Moves) != 2 || data.Games[0].Players[1] != "Ben" || strings.Contains(export, "argon2") {
			t.Errorf("export: %s", export)
		}

		ada.post("/account/password", "password", testPassword, "new-password", "short").wantText("#new-password-note", "at least 8")
		copied := ada.thief()
		ada.post("/account/password", "password", testPassword, "new-password", "battery staple").location()
		phone.wantSignedOut()
		copied.wantSignedOut()
		phone.signInAs("Ada L").wantStatus(http.StatusUnprocessableEntity)

		ada.post("/account/delete", "password", "battery staple").location()
		ada.wantSignedOut()
		ben.get("/players/Ada L").wantStatus(http.StatusNotFound)
		history := ben.get("/history").wantText("[data-result=win]", "v a deleted player", "a deleted player resigned")
		if replay := ben.get(history.attr("[data-result] a", "href")).wantStatus(http.StatusOK); strings.Contains(history.body+replay.body+pushes.latest().body, "Ada") {
			t.Error("the name outlives the account")
		}
		s.visitor().signUpAs("Ada L").get("/history").wantCount("[data-result]", 0)
	})
}

func TestFormErrorsStandBesideTheirFields(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		a := v.post("/signup", "name", "a\tb", "password", "secret!").wantStatus(http.StatusUnprocessableEntity).
			wantText("#name-note.error", "control characters").wantText("#password-note.error", "at least 8").wantAttr("#name", "value", "a\tb")
		if strings.Contains(a.body, "secret!") {
			t.Error("a password came back")
		}
		v.signInAs("Nobody").wantText("#password-note", "do not match").wantAttr("#name", "value", "Nobody")
		for _, next := range []string{"//elsewhere.test", "https://elsewhere.test", `/\elsewhere.test`, "/\t/elsewhere.test"} {
			if to := v.post("/name", "name", "Ada", "next", next).location(); to != "/" {
				t.Errorf("next=%q leads to %q", next, to)
			}
		}
	})
}

func TestClosedSignUps(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		v.post("/signup", "name", "Ada", "password", testPassword).wantStatus(http.StatusForbidden).wantText("main", "closed")
		v.get("/signin").wantCount(`a[href="/signup"]`, 0)
	}, func(c *Config) { c.Signups = false })
}

func TestANameStaysText(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		for _, name := range []string{`<img src=x>"'`, "a/b?c#d", "100%", "%41", "..", "{2}", "id:1", "x');--"} {
			v := s.visitor().signUpAs(name)
			v.play(v.sit(), "2 resign").wantText("#message", name+" wins!").wantCount("img", 0)
			link := v.get("/leaderboard").Find(".me a").AttrOr("href", "")
			if link != views.ProfilePath(name) {
				t.Errorf("%q links to %q", name, link)
			}
			v.get(link).wantStatus(http.StatusOK).wantText("h1", name).wantCount("main img", 0)
		}
	})
}

func TestSettingsFollowTheProfile(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		v.post("/settings", "theme", "dark", "slap2", "KeyF").wantStatus(http.StatusUnprocessableEntity).
			wantText("#slap2-note", "Player 1 slaps").wantCount("[value=dark][checked]", 1)
		v.post("/settings", "play1", "Tab").wantText("#play1-note", "cannot be used")
		v.post("/settings", "theme", "pink").wantStatus(http.StatusBadRequest)
		v.post("/settings", "theme", "dark", "deck", "four", "play1", "KeyA").location()
		v.post("/settings/sound", "sound", "off").wantStatus(http.StatusNoContent)
		v.signUpAs("Ada")

		phone := s.visitor()
		phone.signInAs("Ada")
		phone.get(phone.sit()).wantAttr("html", "data-theme", "dark").wantCount("html[data-four-colour]", 1).
			wantAttr("#mute", "aria-pressed", "true").wantText("#message", "plays with a and")
		phone.get("/t/AAAAAAAA").wantStatus(http.StatusNotFound).wantAttr("html", "data-theme", "dark")
	})
}
