package account_test

import (
	"fmt"
	"net/http"
	"testing"

	"slapjack/handlers/internal/sitetest"
	"slapjack/store/identity"
	"slapjack/views/ui"
)

func TestBothNamesAreSavedWithOnePress(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		v.Post("/names", "name1", "Easy bot", "name2", "Bob").WantStatus(http.StatusUnprocessableEntity).WantText("#problem", "The site uses that name")
		v.Get(path).WantText(`[data-seat="2"] b`, "Bob")
		v.Post("/names", "name1", "Ann", "name2", " ").Location()
		v.Get(path).WantText(`[data-seat="1"] b`, "Ann").WantText(`[data-seat="2"] b`, "Bob")
		v.Post("/name", "name", "ann", "seat", "2").WantStatus(http.StatusUnprocessableEntity)
	})
}

func TestANewNameIsACorrectionOrSomeoneElse(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/name", "name", "Aad")
		v.Post("/settings", "theme", "dark")
		v.Finish("2")
		path := v.Sit()
		name := func(typed, as, wins, theme string) {
			t.Helper()
			v.Get(v.Post("/names", "name1", typed, "as", as, "next", path).Location()).
				WantText(`[data-seat="1"] b`, typed).WantAttr(`[data-seat="1"]`, "data-wins", wins).WantAttr("html", "data-theme", theme)
		}
		name("Ada", "rename", "1", "dark")
		name("Ben", "someone-else", "0", "")
		name("Ada", "rename", "1", "dark") // a name that the browser knows is that guest's
		v.Post("/name", "name", "Ada L", "as", "rename").Location()
		v.Get(path).WantText(`[data-seat="1"] b`, "Ada L").WantAttr(`[data-seat="1"]`, "data-wins", "1")
	})
}

func TestGuestsCannotRenameWithoutLimit(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/name", "name", "Ann").Location()
		for i := range 199 {
			v.Post("/account/rename", "name", fmt.Sprint("Ann ", i)).Location()
		}
		v.Post("/account/rename", "name", "Bob").WantStatus(http.StatusTooManyRequests).WantText("#name-note", "new names")
	}, sitetest.WithLimits)
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for name, typed := range map[string]string{"İpek": "ipek", "O’Hara": "O'Hara", "Mia 👩\u200d🚀": "mia 👩\u200d🚀", "Sam 🏳\ufe0f\u200d🌈": "Sam 🏳🌈", "علی\u200cرضا": "علیرضا"} {
			s.Visitor().SignUpAs(name)
			v := s.Visitor()
			v.Post("/signup", "name", typed, "password", sitetest.Password).WantText("#name-note", "taken")
			v.SignInAs(typed).Location()
			v.Get(ui.ProfilePath(name)).WantText("h1", name)
			v.Play(v.Sit("game", "memory"), "1 flip 0", "2 resign").WantText(".running bdi", name)
			v.Get("/history").WantText("[data-result] p bdi", "Player 2")
		}
		for _, name := range []string{"Easy bot", "player 2"} {
			s.Visitor().Post("/name", "name", name).WantText("#problem", "The site uses that name")
		}
	})
}

func TestAccountsWhoseNamesNowCollideEachStillSignIn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		names := []string{"İpek", "ipek", "Easy bot"}
		for i, typed := range names {
			s.Visitor().Post("/signup", "name", fmt.Sprint("Old ", i), "password", "password of "+typed).Location()
			name, err := identity.ParseName(typed)
			s.Must(err)
			s.SQL(`UPDATE players SET name = ?, name_key = ?, likeness = NULL WHERE name = ?`, typed, name.Key(), fmt.Sprint("Old ", i))
		}
		s.Restart()
		for _, try := range [][2]string{{"İpek", "İpek"}, {"ipek", "ipek"}, {"ipek", "İpek"}, {"easy bot", "Easy bot"}} {
			v := s.Visitor()
			v.Post("/signin", "name", try[0], "password", "password of "+try[1]).Location()
			v.Get("/account").WantText("h1", try[1])
			v.Get(ui.ProfilePath(try[1])).WantText("h1", try[1])
			if try[1] == "İpek" {
				v.Post("/account/delete", "password", "password of ipek").WantStatus(http.StatusUnprocessableEntity)
			}
		}
	}, sitetest.WithOldSentences)
}

func TestOnlyGamesThatCanBeTakenAlongAreOffered(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ada")
		v := s.Visitor()
		v.Finish("2")
		v.Post("/name", "name", "Bob", "seat", "2")
		v.SignInAs("Ada", "seat", "2").Location()
		v.Finish("2")
		v.Post("/signout").Location()
		offer := v.Get(v.SignInAs("Ada").Location()).WantCount("[name=guest]", 2).WantText("main", "1 more was against Ada")
		if labels := offer.Find(".offer b"); labels.Eq(0).Text() == labels.Eq(1).Text() {
			t.Errorf("both guests are called %q", labels.Eq(0).Text())
		}
		// The other guest's one game is then against Ada too.
		v.Get(v.Post("/account/guests", "guest", offer.AttrOf("[name=guest]", "value")).Location()).WantText("#notice", "in your account")
		if to := v.SignInAs("Ada").Location(); to != "/" {
			t.Errorf("with nothing to take, signing in leads to %s", to)
		}
	})
}

func TestSettingsAreNotCalledSavedForSomeoneWhoHasSignedOut(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor().SignUpAs("Ada")
		page := v.Get("/settings")
		v.Post("/signout").Location()
		again := v.Submit(page, "main form", "theme", "dark").WantStatus(http.StatusConflict).WantText("#notice", "Nothing was saved").WantCount("[value=dark][checked]", 1)
		v.Get("/settings?done=1").WantNoText("main", "Saved")
		v.Get(v.Submit(again, "main form", "theme", "dark").Location()).WantText("[role=status]", "Saved for this browser")
	})
}
