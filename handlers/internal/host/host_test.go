package host_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

func pageOf(s *sitetest.Site, name string) string {
	return fmt.Sprint("/host/players/", s.Player(name).ID)
}

// confirm presses a button, and answers its question.
func confirm(host *sitetest.Visitor, action string) sitetest.Answer {
	host.Helper()
	return host.Submit(host.Post(action), "#question", "password", sitetest.Password)
}

func local(link string) string { return strings.TrimPrefix(link, sitetest.Origin) }

func TestTheLinkMakesOneHost(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v, late, link := s.Visitor(), s.Member("Bo"), s.ClaimPath()
		v.Get("/claim/WRONG").WantStatus(http.StatusGone)
		late.Get(link).WantText("main button", "Make Bo the host")
		v.Post(link, "name", "Bo", "password", "not the password").WantText(".error", "taken")
		v.Post(link, "name", "Ada", "password", "short").WantText(".error", "at least 8")
		v.Follow(v.Submit(v.Get(link+"."), "main form:has(#name)", "name", "Ada", "password", sitetest.Password)).WantText("h1", "Who may come")
		v.Follow(v.Post(link)).WantText("h1", "Health")
		late.Post(link).WantStatus(http.StatusGone)

		s.Must(s.Store.As(store.CommandLine).Switch(context.Background(), s.Player("Ada").ID, store.UnmadeHost))
		late.Post(link).WantStatus(http.StatusGone)
		s.Restart()
		late.Follow(late.Post(s.ClaimPath())).WantText("h1", "Health")
	}, sitetest.ForMembers)
}

func TestARudeNameIsChangedAndStaysChanged(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, pupil := s.Host("Ada"), s.Member("Straße <b>100%")
		table := pupil.Sit()
		host.Get("/host/players?q=STRASSE").WantCount("#players a", 1).WantText("#players", "<b>100%")
		host.Get("/host/players?q=_").WantCount("#players a", 0)
		page := host.Get("/host/players?q=%25").AttrOf("#players a", "href")
		host.Post(page+"/rename", "name", "ADA").WantStatus(http.StatusUnprocessableEntity).WantText(".error", "An account")
		host.Follow(host.Post(page+"/rename", "name", "Bo", "lock", "on")).WantText("#standing", "Name locked")
		pupil.Get(table).WantText("#table", "Bo")
		pupil.Post("/account/rename", "name", "Rude", "password", sitetest.Password).WantText(".error", "locked")
		pupil.Post("/rooms", "name", "Rude").WantText("#problem", "locked")

		host.Post(page + "/unlock").Location()
		pupil.Post("/account/rename", "name", "Bob", "password", sitetest.Password).Location()
		host.Get("/host/log").WantText("#log", "Ada renamed Straße <b>100% to Bo", "Ada locked the name of Bo", "The command line made a host of Ada")
		pupil.Post("/account/delete", "password", sitetest.Password).Location()
		host.Get("/host/log").WantNoText("#log", "Bo", "100%")
	})
}

func TestSuspendingEndsEverySignInUntilItIsLifted(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo := s.Host("Ada"), s.Member("Bo")
		bo.Finish("2")
		table := bo.Pair(host)
		bo.Play(table, "1 play")
		confirm(host, pageOf(s, "Bo")+"/suspend").Location()
		host.Get(table).WantAttr("#table", "data-phase", "over")
		bo.Play(table, "1 slap").WantStatus(http.StatusForbidden)
		bo.SignInAs("Bo").WantText(".error", "suspended")
		bo.Get("/leaderboard").WantNoText("main", "Bo")
		bo.Get("/players/Bo").WantStatus(http.StatusNotFound)

		host.Post(pageOf(s, "Bo") + "/restore").Location()
		bo.SignInAs("Bo").Location()
		bo.Get("/leaderboard").WantText("main", "Bo")
	})
}

func TestNothingIsDestroyedWithoutAnAnswer(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo := s.Host("Ada"), s.Member("Bo")
		table, room, page := bo.Sit(), bo.Post("/rooms").Location(), pageOf(s, "Bo")
		host.Post("/host/invitations").Location()
		host.Get("/host/live?q=bo").WantCount("#tables li", 1).WantCount("#rooms li", 1)
		host.Get("/host/live?q="+path.Base(table)).WantCount("#tables li", 1).WantCount("#rooms li", 0)
		logged := func() int { return host.Get("/host/log").Find("#log li").Length() }
		for _, action := range []string{
			"/host/tables/" + path.Base(table) + "/close", "/host/rooms/" + path.Base(room) + "/close", "/host/invitations/1/revoke",
			page + "/promote", page + "/demote", page + "/password", page + "/suspend", page + "/delete",
		} {
			before := logged()
			host.Get(action+"?sure=yes").WantCount("#question", 1)
			question := host.Post(action)
			if logged() != before {
				t.Errorf("%s did not ask", action)
			}
			host.Follow(host.Submit(question, "#question", "password", sitetest.Password)).WantStatus(http.StatusOK)
			if logged() != before+1 {
				t.Errorf("%s was not done once", action)
			}
		}
		bo.Get(table).WantStatus(http.StatusNotFound)
		bo.Get(room).WantStatus(http.StatusNotFound)
		host.Post(page+"/delete", "sure", "yes").WantStatus(http.StatusNotFound)
		host.Get("/host/log").WantText("#log", "Ada deleted a deleted player").WantNoText("#log", "Bo")
		for _, action := range []string{"/demote", "/suspend", "/delete"} {
			confirm(host, pageOf(s, "Ada")+action).WantText("#notice", "their own account")
		}
	})
}

func TestANewAccountGetsASlipThatSaysWhichLineIsThePassword(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		form := host.Get("/host/players")
		send := func(name string) sitetest.Answer { return host.Submit(form, "#new-account form", "name", name) }
		send("ada").WantText(".error", "An account has that name")
		at := send("Bo").Location()
		sheet := host.Follow(send("Bo")).WantText(".slips", "Name: Bo", "Password: ").WantCount(".slips .qr", 1)
		s.Host("Di").Get(at).WantStatus(http.StatusNotFound)
		host.Get("/host/players").WantAttr("#sheets a", "href", at)

		bo, link := s.Visitor(), local(sheet.AttrOf(".slips li", "data-link"))
		s.Visitor().Post("/signin", "name", "bo", "password", sheet.TextOf(".slips code")).Location()
		asked := bo.Get(link).WantText("main button", "Sign in as Bo")
		bo.Get("/history").WantStatus(http.StatusSeeOther)
		bo.Follow(bo.Submit(asked, "main form")).WantText("header", "Bo")
		s.Visitor().Post(link).WantStatus(http.StatusNotFound)
		s.Visitor().Get(link).WantStatus(http.StatusNotFound).WantNoText("main", "Bo")

		fresh := host.Follow(confirm(host, pageOf(s, "Bo")+"/password"))
		bo.Get("/history").WantStatus(http.StatusSeeOther)
		bo.Post(link).WantStatus(http.StatusNotFound)
		bo.Post(local(fresh.AttrOf(".slips li", "data-link"))).Location()
		sitetest.Wait(31 * time.Minute)
		host.SignInAs("Ada")
		host.Get(at).WantStatus(http.StatusNotFound)
	}, sitetest.ForMembers)
}

func TestAnInvitationIsUsedUpExpiresOrIsRevoked(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		invite := func(pairs ...string) string {
			return local(host.Follow(host.Post("/host/invitations", pairs...)).AttrOf("[data-invitation] input", "value"))
		}
		accept := func(link, name string) sitetest.Answer {
			return s.Visitor().Post(link, "name", name, "password", sitetest.Password)
		}
		once, aDay, always := invite(), invite("uses", "0", "days", "1"), invite("uses", "0", "days", "0")
		s.Visitor().Get(once).WantText("h1", "invited")
		accept(once, "Ada").WantText(".error", "taken")
		accept(once, "Bo").Location()
		accept(once, "Cy").WantStatus(http.StatusGone).WantText("#problem", "has been used")
		accept(aDay, "Cy").Location()
		accept(aDay, "Di").Location()
		s.Stop()
		sitetest.Wait(24 * time.Hour)
		s.Start()
		accept(aDay, "Ed").WantText("#problem", "expired")
		accept(always, "Ed").Location()
		host.SignInAs("Ada")
		confirm(host, "/host/invitations/3/revoke").Location()
		accept(always, "Flo").WantText("#problem", "revoked")
		host.Get("/host").WantText("#accounts", "5")
	}, sitetest.NoSignUps)
}

func TestHealthTellsOfTroubleAndGivesABackupThatRestores(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		host.Finish("2")
		s.SQL(`CREATE TRIGGER picky BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'no more games'); END`)
		host.Finish("2")
		host.Get("/host").WantText("#verdict", "no more games").WantText("#set-aside", "1").WantText("#games", "1")

		file, restored := filepath.Join(t.TempDir(), "download.db"), t.TempDir()
		s.Must(os.WriteFile(file, []byte(host.Post("/host/backup", "password", sitetest.Password).WantStatus(http.StatusOK).Body), 0o600))
		host.Get("/host/log").WantText("#log", "Ada downloaded a backup")
		_, err := store.Restore(context.Background(), restored, file)
		s.Must(err)
		s.Stop()
		s.Dir = restored
		s.Start()
		host.Get("/history").WantCount("[data-result]", 1)
	})
}

func TestANameInARoomIsTheHostsToChangeToo(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo, guest := s.Host("Ada"), s.Member("Bo"), s.Visitor()
		room := bo.Post("/rooms").Location()
		guest.Post(room+"/join", "name", "Poo Poo").Location()
		bo.Post(room+"/play", "game", "checkers").Location()
		table := guest.Get(room).AttrOf("#to-seat", "href")
		guest.Play(table, guest.Get(table).AttrOf("#table", "data-mine")+" resign")
		sitetest.Wait(2 * time.Second)

		page := host.Get("/host/players?q=poo").WantCount("#players a", 1).AttrOf("#players a", "href")
		host.Post(page+"/rename", "name", "Sam").Location()
		for _, path := range []string{room, "/history", bo.Get("/history").AttrOf("#evenings a", "href")} {
			bo.Get(path).WantText("main", "Sam").WantNoText("main", "Poo")
		}

		guest.Get(room)
		confirm(host, pageOf(s, "Bo")+"/delete").Location()
		guest.Post(room + "/lock").Location()
	})
}

func TestASlipsLinkExpiresAndItsPasswordDoesNot(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		sheet := host.Follow(host.Post("/host/players", "name", "Bo"))
		link := local(sheet.AttrOf(".slips li", "data-link"))
		for _, later := range []struct {
			by     time.Duration
			status int
		}{{14*24*time.Hour - time.Minute, http.StatusOK}, {time.Minute, http.StatusNotFound}} {
			s.Stop()
			sitetest.Wait(later.by)
			s.Start()
			s.Visitor().Get(link).WantStatus(later.status)
		}
		s.Visitor().Post(link).WantStatus(http.StatusNotFound)
		s.Visitor().Post("/signin", "name", "Bo", "password", strings.ToUpper(sheet.TextOf(".slips code"))+" ").Location()
	})
}

func TestANameThatIsCorrectedAfterBackGetsItsOwnAccount(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		form := host.Get("/host/players")
		for _, name := range []string{"Zoe", "Alvro", "Álvaro"} {
			host.Follow(host.Submit(form, "#new-account form", "name", name)).WantText(".slips", name)
		}
		if names := host.Get("/host/players").TextOf("#players a"); names != "AdaÁlvaroAlvroZoe" {
			t.Errorf("the order is %s", names)
		}
		host.Get("/host/players?q=alvaro").WantCount("#players a", 1)
	})
}

func TestManyInvitationsComeAPageAtATime(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		for range 45 {
			host.Post("/host/invitations").Location()
		}
		path := "/host/invitations"
		for _, shown := range []int{20, 20, 5} {
			path = host.Get(path).WantCount("[data-invitation]", shown).AttrOf("[rel=next]", "href")
		}
		if path != "" {
			t.Errorf("the last page leads to %s", path)
		}
	})
}

func TestASlipGoesWithItsPlayer(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, cy := s.Host("Ada"), s.Visitor()
		renamed, left := host.Post("/host/players", "name", "Bo").Location(), host.Post("/host/players", "name", "Cy").Location()
		host.Post(pageOf(s, "Bo")+"/rename", "name", "Bob").Location()
		confirm(host, pageOf(s, "Bob")+"/delete").Location()
		password := host.Get(left).TextOf(".slips code")
		cy.Post("/signin", "name", "Cy", "password", password).Location()
		cy.Post("/account/delete", "password", password).Location()
		host.Get("/host/players").WantCount("#sheets a", 0)
		host.Get(renamed).WantStatus(http.StatusNotFound)
		host.Get(left).WantStatus(http.StatusNotFound)
	})
}

func TestNoGameByDaysBeginsAgainstASuspendedPlayer(t *testing.T) {
	t.Parallel()
	for _, asleep := range []bool{false, true} {
		sitetest.OnFakeClock(t, func(s *sitetest.Site) {
			host, bo := s.Host("Ada"), s.Member("Bo")
			table := bo.Sit("game", "checkers", "opponent", "online", "days", "1")
			if asleep {
				s.Restart()
			}
			confirm(host, pageOf(s, "Bo")+"/suspend").Location()
			host.Post(table + "/join")
			host.Get(table).WantCount("[data-phase=playing]", 0).WantNoText("main", "Bo")
		})
	}
}
