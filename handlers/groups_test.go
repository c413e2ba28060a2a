package handlers_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

// forInsiders is every route of a group that needs no organiser. A new one is the organisers' until it is put here.
var forInsiders = []string{"GET /g/:id", "GET /g/:id/rivals/:player", "GET /g/:id/share"}

func TestEveryRouteOfAGroupIsClosedToThoseWhoseItIsNot(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		idOf := func(name string) string { return fmt.Sprint(s.Player(name).ID) }
		newGroup := func(v *sitetest.Visitor, kind, names string) string {
			return v.Post("/groups", "kind", kind, "name", "Vossens", "names", names).Location()
		}
		joined := func(organiser *sitetest.Visitor, page string) *sitetest.Visitor {
			v := s.Visitor()
			v.Post(strings.TrimPrefix(organiser.Get(page).AttrOf("#family-link", "value"), sitetest.Origin)).Location()
			return v
		}
		idle := s.Member("Ada")
		family, class := newGroup(idle, "family", "Ada\nMia"), newGroup(idle, "class", "Ida Voss\nBen Roy")
		picked, pupil := joined(idle, family), s.Visitor()
		picked.Post("/who", "player", idOf("Ada")).Location()
		slip := idle.Follow(idle.Post(class+"/slips")).AttrOf(".slips li:last-child", "data-link")
		pupil.Post(strings.TrimPrefix(slip, sitetest.Origin)).Location()
		sitetest.Wait(15 * time.Minute)
		ada, host := s.Visitor(), s.Host("Di")
		ada.SignInAs("Ada").Location()
		otherFamily := joined(host, newGroup(host, "family", "Zed"))
		state := func() (all string) {
			for _, page := range []string{family + "/settings", family + "/members", class + "/settings", class + "/members", class + "/slips"} {
				all += ada.Get(page).WantStatus(http.StatusOK).Body
			}
			return all
		}
		before := state()

		walk := func(v *sitetest.Visitor, page, member string, inside bool) {
			t.Helper()
			device := path.Base(path.Dir(ada.Get(page+"/settings").AttrOf("#devices li a", "href")))
			fill := strings.NewReplacer("/g/:id", page, ":player", idOf(member), ":device", device)
			body := sitetest.Form("sure", "yes", "name", "Eve", "names", "Eve", "account", "Di", "accounts", "Di", "into", idOf("Mia"), "player", idOf(member))
			walked := 0
			for _, r := range s.Routes() {
				if !strings.HasPrefix(r.Path, "/g/") || inside && slices.Contains(forInsiders, r.Method+" "+r.Path) {
					continue
				}
				walked++
				want := http.StatusNotFound
				if inside && r.Path != "/g/:id/join" {
					want = http.StatusForbidden
				}
				for _, accept := range []string{"text/html", "application/json"} {
					a := v.Request(r.Method, fill.Replace(r.Path)+"?key=GUESS", map[string]string{http.MethodPost: body}[r.Method], "Accept", accept)
					if a.Status != want || strings.Contains(a.Body, "Ida Voss") {
						t.Errorf("%s %s: %d, want %d", r.Method, r.Path, a.Status, want)
					}
				}
			}
			if walked < 35 {
				t.Errorf("only %d routes were walked", walked)
			}
		}
		for _, v := range []*sitetest.Visitor{s.Visitor(), otherFamily, host} {
			walk(v, family, "Ada", false)
			walk(v, class, "Ben", false)
		}
		walk(pupil, family, "Ada", false)
		walk(picked, class, "Ben", false)
		walk(pupil, class, "Ida", true)
		walk(picked, family, "Ada", true)
		walk(idle, family, "Ada", true)
		walk(idle, class, "Ben", true)
		if state() != before {
			t.Error("something was changed")
		}
		if otherFamily.Get(family).TextOf("main") != otherFamily.Get("/g/NOSUCHGROUP").TextOf("main") {
			t.Error("a stranger can tell that the family exists")
		}
	})
}
