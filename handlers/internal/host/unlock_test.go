package host_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

func TestThePagesLockAfterFifteenIdleMinutes(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		host.Post("/host/players", "name", "Bo").Location()
		for range 3 {
			sitetest.Wait(14 * time.Minute)
			host.Get("/host/log").WantStatus(http.StatusOK)
		}
		host.Get("/players/Bo").WantStatus(http.StatusOK)

		sitetest.Wait(15 * time.Minute)
		host.SignUpAs("Eve", "seat", "2")
		host.Get("/host/log").WantStatus(http.StatusForbidden).WantCount("#log", 0)
		host.Get("/players/Bo").WantStatus(http.StatusNotFound)

		asked := host.Get("/host/players?q=bo")
		asked = host.Submit(asked, "#unlock", "password", "a wrong guess").WantText(".error", "not this account")
		host.Get("/host").WantStatus(http.StatusForbidden)
		host.Follow(host.Submit(asked, "#unlock", "password", sitetest.Password)).WantCount("#players a", 1)

		sitetest.Wait(15 * time.Minute)
		asked = host.Post("/host/invitations", "label", "4B")
		host.Follow(host.Submit(asked, "#unlock", "password", sitetest.Password)).WantText("[data-invitation]", "4B")
	})
}

func TestABackupANewHostAndAHostsResetAlwaysAsk(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		s.Host("Di")
		s.Member("Eve")
		logged := host.Get("/host/log").TextOf("#log")
		for _, action := range []string{
			"/host/backup", pageOf(s, "Eve") + "/promote", pageOf(s, "Ada") + "/password", pageOf(s, "Di") + "/password", pageOf(s, "Di") + "/delete", pageOf(s, "Di") + "/restore",
		} {
			host.Post(action, "sure", "yes").WantStatus(http.StatusForbidden).WantCount("#unlock", 1)
			host.Post(action, "sure", "yes", "password", "a wrong guess").WantStatus(http.StatusUnprocessableEntity)
		}
		if now := host.Get("/host/log").TextOf("#log"); now != logged {
			t.Errorf("something was done: %s", now)
		}
		host.Post(pageOf(s, "Eve")+"/password", "sure", "yes").Location()
	})
}

func TestTheLastHostCannotDeleteThemselves(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, di := s.Host("Ada"), s.Host("Di")
		confirm(ada, pageOf(s, "Di")+"/suspend").Location()
		ada.Post("/account/delete", "password", sitetest.Password).WantText(".error", "only host")
		ada.Post(pageOf(s, "Di")+"/restore", "password", sitetest.Password).Location()
		ada.Post("/account/delete", "password", sitetest.Password).Location()
		di.SignInAs("Di").Location()
		di.Post("/account/delete", "password", sitetest.Password).WantText(".error", "only host")
	})
}

func TestALockedHostCannotLetAFamilyIntoASiteForMembers(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		sitetest.Wait(16 * time.Minute)
		room := host.Post("/rooms", "name", "Ada").Location()
		host.Post(room+"/keep", "name", "Ours").WantStatus(http.StatusForbidden).WantCount("#unlock", 1)
		asked := host.Post("/groups", "name", "Ours", "names", "Mia").WantStatus(http.StatusForbidden)
		host.Follow(host.Submit(asked, "#unlock", "password", sitetest.Password)).WantText("h1", "Ours")
	}, sitetest.ForMembers)
}

func TestAHostsPasswordIsShownOnlyOnce(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		s.Host("Di")
		reset := confirm(host, pageOf(s, "Di")+"/password").Location()
		host.Get(reset).WantText("main", "only once").WantCount(".slips code", 1)
		host.Get(reset).WantStatus(http.StatusNotFound)

		made := host.Post("/host/players", "name", "Bo").Location()
		confirm(host, pageOf(s, "Bo")+"/promote").Location()
		host.Get(made).WantStatus(http.StatusNotFound)
	})
}
