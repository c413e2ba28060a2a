package handlers_test

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/sitetest"
)

var releasedRoutes = map[string]string{
	http.MethodGet: `/ /rules/:game /healthz /t/:code /join /t/:code/events /history /history.csv /players/:name /leaderboard
		/games/:id /games/:id/pdn /name /signup /signin /account /account/guests /settings /blackjack /blackjack/solver
		/blackjack/charts /blackjack/learn /blackjack/learn/:lesson /blackjack/drills/strategy /blackjack/drills/counting
		/checkers/analysis /checkers/import /checkers/import/:id/:game`,
	http.MethodPost: `/tables /t/:code/join /t/:code/moves /t/:code/swap /t/:code/leave /name /signup /signin /signout
		/account/guests /account/rename /account/password /account/export /account/delete /settings /settings/sound
		/blackjack/learn/:lesson /blackjack/drills/strategy /blackjack/drills/counting /checkers/import`,
}

func TestReleasedRoutesAreStillThere(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for method, paths := range releasedRoutes {
			for path := range strings.FieldsSeq(paths) {
				if !slices.ContainsFunc(s.Routes(), func(r *echo.Route) bool { return r.Method == method && r.Path == path }) {
					t.Errorf("%s %s is gone", method, path)
				}
			}
		}
	})
}

// sighting is what a released binary answered to one browser's request.
type sighting struct {
	Cookie, Path string
	Facts        []string
}

// links is what a recording printed or led to, and its pages do not show again.
type links struct {
	Slips                                        []slipLinks
	Invitation, Evening, Room, ByDays, Challenge string
}

type slipLinks struct{ Name, Password, Link string }

// acceptFor asks a room for its JSON, which is all that is promised of it.
func acceptFor(path string) string {
	if strings.HasPrefix(path, "/r/") {
		return "application/json"
	}
	return "text/html"
}

// promised is the markup that docs/http.md lists, by selector.
var promised = [][2]string{
	{"html", "data-theme"}, {"#table", "data-game data-phase data-turn data-winner data-mine"},
	{"[data-seat]", "data-seat data-wins data-cards data-score"}, {"#pile", "data-count data-laid"},
	{"#pile [data-card], #jackpot [data-card], #dealer [data-card], #hands [data-card]", "data-card"},
	{"[data-slot]:has([data-card])", "data-slot"}, {"[data-slot] [data-card]", "data-card"},
	{"[data-fen]", "data-fen"}, {"[data-result]", "data-result"}, {"#slider", "max"},
}

type roomFacts struct {
	Phase, Standings string
	Members          []struct {
		Name          string
		Points, Place int
	}
}

// facts boils an answer down to what is promised of it.
func facts(a sitetest.Answer) (list []string) {
	if strings.HasPrefix(a.Body, "{") {
		return []string{fmt.Sprint(sitetest.JSON[roomFacts](a))}
	}
	if body, isCSV := strings.CutPrefix(a.Body, "\uFEFF"); isCSV {
		rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
		if err != nil {
			a.Fatal(err)
		}
		if len(rows[0]) < 13 {
			return strings.Split(body, "\r\n") // an evening's standings
		}
		const columns = 13 // later ones are added after these
		const seconds = 10 // e067993 rounded these up where the pages round down
		for _, row := range rows[1:] {
			list = append(list, strings.Join(slices.Delete(row[:columns], seconds, seconds+1), "|"))
		}
		return append(list, strings.Join(rows[0][:columns], "|"))
	}
	for _, p := range promised {
		for name := range strings.FieldsSeq(p[1]) {
			var values []string
			for _, e := range a.Find(p[0]).EachIter() {
				if value, ok := e.Attr(name); ok {
					values = append(values, value)
				}
			}
			if len(values) > 0 {
				list = append(list, fmt.Sprint(name, values))
			}
		}
	}
	for _, selector := range []string{"#message", "[data-seat] > b", "#slaps strong", "#figures dt:contains(Rating) + dd"} {
		if text := a.TextOf(selector); text != "" {
			list = append(list, text)
		}
	}
	return append(list, fmt.Sprint(a.Status))
}

func readFixture[T any](s *sitetest.Site, name string) (value T) {
	data, err := os.ReadFile("testdata/" + name)
	s.Must(err)
	s.Must(json.Unmarshal(data, &value))
	return value
}

// unpack stops the site, and gives it the data directory that a release left when it was killed.
// The fake clock is moved on to that moment. See TestRecordARelease.
func unpack(s *sitetest.Site, release string) {
	s.Stop()
	s.Dir = s.TempDir()
	archive, err := zip.OpenReader("testdata/" + release + ".zip")
	s.Must(err)
	defer archive.Close()
	s.Must(os.CopyFS(s.Dir, archive))
	for _, file := range archive.File {
		time.Sleep(time.Until(file.Modified))
	}
}

// The sightings are a release's own answers after a restart on its data directory.
func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"e067993", "cf62f5e"} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			sitetest.OnFakeClock(t, func(s *sitetest.Site) {
				unpack(s, release)
				sightings := readFixture[[]sighting](s, release+".json")
				for range 2 { // the second time, from what this version has stored
					s.Start()
					for _, seen := range sightings {
						got := facts(s.Visitor().Get(seen.Path, "Cookie", seen.Cookie, "Accept", acceptFor(seen.Path)))
						for i, fact := range seen.Facts {
							seen.Facts[i] = reworded.Replace(fact)
						}
						if !slices.Equal(got, seen.Facts) {
							t.Errorf("%s:\n got %q\nwant %q", seen.Path, got, seen.Facts)
						}
					}
					s.Stop()
				}
				s.Start()
				s.Visitor().SignInAs("Ada").Location()
				resignEveryGame(s, sightings)
			}, sitetest.WithOldSentences)
		})
	}
}

// resignEveryGame shows that the games in progress can be ended, and then replayed.
func resignEveryGame(s *sitetest.Site, sightings []sighting) {
	for _, seen := range sightings {
		if !strings.HasPrefix(seen.Path, "/t/") {
			continue
		}
		v := s.Visitor()
		table := v.Get(seen.Path, "Cookie", seen.Cookie)
		if table.AttrOf("#table", "data-phase") != "playing" {
			continue
		}
		v.Request("POST", seen.Path+"/moves", sitetest.Form("move", table.AttrOf("#table", "data-mine")[:1]+" resign"), "Cookie", seen.Cookie).Location()
		over := v.Get(seen.Path, "Cookie", seen.Cookie).WantAttr("#table", "data-phase", "over")
		if over.Find("#to-daily").Length() == 0 { // a daily try's replay opens tomorrow
			v.Get(over.AttrOf("#replay-link, .brand", "href")).WantStatus(http.StatusOK)
		}
	}
}

func TestTheHostingAndPracticeOfFormat5OpenWhole(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		unpack(s, "cf62f5e")
		s.Start()
		kept := readFixture[links](s, "cf62f5e-links.json")
		signedIn := func(name, password string) *sitetest.Visitor {
			v := s.Visitor()
			v.Post("/signin", "name", name, "password", password).Location()
			return v
		}
		host, ben, cy := signedIn("Ms Okafor", sitetest.Password), signedIn("Ben", sitetest.Password), signedIn("Cy", sitetest.Password)
		ida := signedIn(kept.Slips[0].Name, kept.Slips[0].Password)

		host.Get("/host/log").WantText("#log", "Ms Okafor made an account for Álvaro Rey", "Ms Okafor became the first host")
		host.Get("/host/invitations").WantText("[data-invitation]", "Grandparents")
		alvaro := s.Visitor()
		alvaro.Follow(alvaro.Post(kept.Slips[1].Link)).WantText("header", "Álvaro Rey")
		s.Visitor().Post(kept.Invitation, "name", "Gran", "password", sitetest.Password).Location()

		ida.Get(kept.Evening).WantText("main", "Ms Okafor", "Ida", "Mia", "Grandpa")
		for _, name := range []string{"Mia", "Grandpa"} { // they had those names only in the room
			if p := s.Player(name); p.Account || p.Emblem == "" {
				t.Errorf("%s is now %+v", name, p)
			}
		}
		host.Post(kept.Room+"/play", "game", "memory").Location()

		cy.Get("/").WantAttr("#your-turn a", "href", kept.ByDays)
		cy.Play(kept.ByDays, "2 move 24-20").WantAttr("#table", "data-turn", "1")
		ben.Follow(ben.Post(kept.Challenge, "answer", "accept")).WantAttr("#table", "data-game", "checkers")

		cy.Get("/daily").WantText("#memory .me", "Cy").WantText("#checkers", "did not earn a place").WantText("#streak", "1 day")
		ida.Get("/daily").WantText("#memory button", "Carry on")
		cy.Get("/trainer").WantCount("#rounds tbody tr", 1)

		for name, status := range map[string]int{"Ben": http.StatusOK, "Cy": http.StatusNotFound, "Ida%20Voss": http.StatusNotFound} {
			s.Visitor().Get("/players/" + name).WantStatus(status)
		}
		s.Visitor().Get(kept.Slips[0].Link).WantStatus(http.StatusNotFound) // it was used before the upgrade
		host.Get("/host/log").WantNoText("#log", "Gone Pupil")
	})
}

// reworded has the messages whose English has changed since a release.
var reworded = strings.NewReplacer("Waiting for host ", "Waiting for ")
