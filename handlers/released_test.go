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

// promised is the markup that docs/http.md lists, by selector.
var promised = [][2]string{
	{"html", "data-theme"}, {"#table", "data-game data-phase data-turn data-winner data-mine"},
	{"[data-seat]", "data-seat data-wins data-cards data-score"}, {"#pile", "data-count data-laid"},
	{"#pile [data-card], #jackpot [data-card], #dealer [data-card], #hands [data-card]", "data-card"},
	{"[data-slot]:has([data-card])", "data-slot"}, {"[data-slot] [data-card]", "data-card"},
	{"[data-fen]", "data-fen"}, {"[data-result]", "data-result"}, {"#slider", "max"},
}

// facts boils an answer down to what is promised of it.
func facts(a sitetest.Answer) (list []string) {
	if body, isCSV := strings.CutPrefix(a.Body, "\uFEFF"); isCSV {
		rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
		if err != nil {
			a.Fatal(err)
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

// The archive is the data directory that the release left when it was killed, and the sightings
// are its own answers after a restart on that directory. See TestRecordARelease.
func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Stop()
		s.Dir = s.TempDir()
		archive, err := zip.OpenReader("testdata/e067993.zip")
		s.Must(err)
		defer archive.Close()
		s.Must(os.CopyFS(s.Dir, archive))
		data, err := os.ReadFile("testdata/e067993.json")
		s.Must(err)
		var sightings []sighting
		s.Must(json.Unmarshal(data, &sightings))

		for range 2 { // the second time, from what this version has stored
			s.Start()
			for _, seen := range sightings {
				if got := facts(s.Visitor().Get(seen.Path, "Cookie", seen.Cookie)); !slices.Equal(got, seen.Facts) {
					t.Errorf("%s:\n got %q\nwant %q", seen.Path, got, seen.Facts)
				}
			}
			s.Stop()
		}
		s.Start()
		s.Visitor().SignInAs("Ada").Location()
		for _, seen := range sightings {
			if !strings.HasPrefix(seen.Path, "/t/") {
				continue
			}
			v := s.Visitor()
			if table := v.Get(seen.Path, "Cookie", seen.Cookie); table.AttrOf("#table", "data-phase") == "playing" {
				v.Request("POST", seen.Path+"/moves", sitetest.Form("move", table.AttrOf("#table", "data-mine")[:1]+" resign"), "Cookie", seen.Cookie).Location()
				v.Get(v.Get(seen.Path, "Cookie", seen.Cookie).AttrOf("#replay-link, .brand", "href")).WantStatus(http.StatusOK)
				v.Get(seen.Path).WantAttr("#table", "data-phase", "over")
			}
		}
	}, sitetest.WithOldSentences)
}
