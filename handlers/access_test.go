package handlers_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game/checkers/puzzle"
	"slapjack/handlers/internal/sitetest"
)

// parametersOf turns routes into the paths of real things, which a host called Ada makes.
func parametersOf(v *sitetest.Visitor) *strings.Replacer {
	v.Play(v.Sit("game", "checkers"), "1 move 11-15", "2 resign")
	replay := v.Get("/history").AttrOf("[data-result] a", "href")
	table, room := v.Sit(), v.Post("/rooms").Location()
	v.Post("/host/invitations")
	sheet := v.Post("/host/players", "name", "Bo").Location()
	v.Must(v.Store.SetPrivate(v.Context(), v.Player("Bo").ID, false))
	challenge := v.Post("/challenges", "name", "Bo").Location()
	family := v.Post("/groups", "name", "Vossens", "names", "Ada\nMia").Location()
	return strings.NewReplacer(
		"/g/:id", family, "/members/:player", fmt.Sprint("/members/", v.Player("Mia").ID), ":player", fmt.Sprint(v.Player("Ada").ID),
		"/challenges/:id", challenge, ":puzzle", puzzle.Set()[0].ID(),
		"/t/:code", table, "/r/:code", room, "/tables/:code", "/tables/"+path.Base(table), "/rooms/:code", "/rooms/"+path.Base(room),
		"/games/:id", replay, "/host/sheets/:id", sheet, "/host/players/:id", fmt.Sprint("/host/players/", v.Player("Bo").ID), "/invitations/:id", "/invitations/1",
		":lesson", "rules", ":name", "Ada", "/rules/:game", "/rules/memory",
	)
}

// walk asks for every route that is picked, as a page, as a fragment and as JSON, and checks that each is refused.
func walk(v *sitetest.Visitor, fill *strings.Replacer, picked func(route string) bool) (walked int) {
	v.Helper()
	for _, r := range v.Routes() {
		if !picked(r.Path) || r.Method != http.MethodGet && r.Method != http.MethodPost {
			continue
		}
		walked++
		for _, headers := range [][]string{nil, {"HX-Request", "true"}, {"Accept", "application/json"}} {
			body := map[string]string{http.MethodPost: "sure=yes&name=Eve&password=long+enough&names=Eve&guests=yes"}[r.Method]
			a := v.Open(r.Method, fill.Replace(r.Path), body, headers...)
			v.Must(a.Body.Close())
			wrongPassword := a.StatusCode == http.StatusUnprocessableEntity && strings.HasPrefix(r.Path, "/host")
			if a.StatusCode != http.StatusForbidden && !wrongPassword && !strings.HasPrefix(a.Header.Get("Location"), "/signin") {
				v.Errorf("%s %s %v: %d", r.Method, r.Path, headers, a.StatusCode)
			}
		}
	}
	return walked
}

func TestOnlyAHostOpensAnyRouteUnderHost(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		idle := s.Host("Flo")
		sitetest.Wait(15 * time.Minute)
		host, guest, former := s.Host("Ada"), s.Visitor(), s.Host("Di")
		fill := parametersOf(host)
		guest.Post("/name", "name", "Gus")
		host.Post(fmt.Sprint("/host/players/", s.Player("Di").ID, "/demote"), "sure", "yes", "password", sitetest.Password).Location()
		logged := host.Get("/host/log").TextOf("#log")
		for _, v := range []*sitetest.Visitor{s.Visitor(), guest, s.Member("Cy"), former, idle} {
			if walked := walk(v, fill, func(route string) bool { return strings.HasPrefix(route, "/host") }); walked < 30 {
				t.Errorf("only %d routes were walked", walked)
			}
		}
		if now := host.Get("/host/log").TextOf("#log"); now != logged {
			t.Errorf("something was done: %s", now)
		}
		for _, r := range s.Routes() {
			if r.Method == http.MethodGet && strings.HasPrefix(r.Path, "/host") {
				if a := host.Get(fill.Replace(r.Path)); a.Status != http.StatusOK {
					host.Follow(a).WantStatus(http.StatusOK)
				}
			}
		}
	})
}

// forAll is every route that needs no account. A new one is closed until it is put here.
var forAll = []string{"/signin", "/g/:id/join", "/language", "/pass/:key", "/invitation/:key", "/claim/:key", "/healthz", "/static/*", "/favicon.ico", "/manifest.webmanifest"}

func TestWithMembersOnlyEveryOtherRouteIsClosed(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		fill := parametersOf(host)
		// A guest who has been let into one room is a stranger everywhere else.
		open, guest, gone := host.Post("/rooms").Location(), s.Visitor(), s.Member("Cy")
		host.Post("/host/rooms/"+path.Base(open)+"/guests", "guests", "yes").Location()
		guest.Post(open+"/join", "name", "Gus").Location()
		gone.Post("/signout")
		for _, v := range []*sitetest.Visitor{s.Visitor(), guest, gone} {
			if walked := walk(v, fill, func(route string) bool {
				return !slices.Contains(forAll, route) && (v != guest || route != "/settings/sound")
			}); walked < 120 {
				t.Errorf("only %d routes were walked", walked)
			}
		}
		stranger := s.Visitor()
		stranger.Get("/healthz").WantStatus(http.StatusOK)
		stranger.Follow(stranger.Get("/no/such/page")).WantCount("#password", 1)
		asked := stranger.Follow(stranger.Get("/players/Ada"))
		if to := stranger.Submit(asked, "main form[method=post]", "name", "Cy", "password", sitetest.Password).Location(); to != "/players/Ada" {
			t.Errorf("signing in leads to %s", to)
		}
		stranger.Post("/signup", "name", "Eve", "password", sitetest.Password).WantStatus(http.StatusForbidden)
	}, sitetest.ForMembers, sitetest.WithLimits)
}

func TestARoomsCodeAdmitsGuestsOnlyWhileTheSitesHostSaysSo(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, pupil, guest := s.Host("Ada"), s.Member("Bo"), s.Visitor()
		room := pupil.Post("/rooms", "name", "Bo").Location()
		guests, typed := "/host/rooms/"+path.Base(room)+"/guests", "/join?code="+strings.ToLower(path.Base(room))
		guest.Follow(guest.Get(typed)).WantText("#notice", "does not let guests in")
		pupil.Get(room).WantText("#guests", "Only members").WantCount("#guests button", 0)
		pupil.Post(guests, "guests", "yes").WantStatus(http.StatusForbidden)

		host.Submit(host.Get(room), "#guests", "guests", "yes").Location()
		s.Restart()
		guest.Submit(guest.Follow(guest.Get(typed)), "#join .newcomer", "name", "Gus").Location()
		pupil.Post(room+"/play", "game", "checkers").Location()
		sitetest.Wait(time.Second)
		table := guest.Get(room).AttrOf("#to-seat", "href")
		guest.Watch(table)
		guest.Play(table, guest.Get(table).AttrOf("#table", "data-mine")+" resign").WantAttr("#table", "data-phase", "over")

		host.Post(guests, "guests", "no").Location()
		guest.Get(table, "HX-Request", "true").WantStatus(http.StatusForbidden)
		if sitetest.Wait(16 * time.Second); s.Metric("slapjack_streams") != 0 {
			t.Error("the guest's stream is still open")
		}
	}, sitetest.ForMembers)
}

func TestAPrivateNameIsOnNoPublicPage(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, zoe, bo, stranger := s.Host("Ada"), s.Member("Zoe"), s.Member("Bo"), s.Visitor()
		room := zoe.Post("/rooms", "name", "Zoe").Location()
		bo.Post(room + "/join").Location()
		zoe.Post(room+"/play", "game", "checkers").Location()
		sitetest.Wait(time.Second)
		table := bo.Get(room).AttrOf("#to-seat", "href")
		zoe.Play(table, zoe.Get(table).AttrOf("#table", "data-mine")+" move 11-15")
		bo.Play(table, bo.Get(table).AttrOf("#table", "data-mine")+" resign")
		sitetest.Wait(time.Minute)
		history := bo.Get("/history")
		replay := history.AttrOf("[data-result] a", "href")
		paths := []string{"/players/Bo", "/leaderboard?game=checkers", replay, replay + "?step=9", replay + "/pdn", history.AttrOf("#evenings a", "href")}
		shows := func(v *sitetest.Visitor, want bool, paths ...string) {
			t.Helper()
			for _, p := range paths {
				if got := strings.Contains(v.Get(p).WantStatus(http.StatusOK).Body, "Zoe"); got != want {
					t.Errorf("%s has the name: %v", p, got)
				}
			}
		}
		shows(stranger, true, paths...)

		zoe.Post("/settings", "profile", "private").Location()
		zoe.Post("/settings", "theme", "dark").Location()
		shows(stranger, false, paths...)
		stranger.Get("/players/Zoe").WantStatus(http.StatusNotFound)
		shows(bo, true, "/history", replay)
		shows(host, true, "/players/Zoe", replay)
		zoe.Get("/players/Zoe").WantText(".note", "not public")

		zoe.Post("/settings", "profile", "public").Location()
		shows(stranger, true, paths...)
	})
}
