package handlers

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
	onFakeClock(t, func(s *testSite) {
		for method, paths := range releasedRoutes {
			for path := range strings.FieldsSeq(paths) {
				if !slices.ContainsFunc(s.echo.Routes(), func(r *echo.Route) bool { return r.Method == method && r.Path == path }) {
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
func facts(a answer) (list []string) {
	if body, isCSV := strings.CutPrefix(a.body, "\uFEFF"); isCSV {
		rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
		if err != nil {
			a.Fatal(err)
		}
		const seconds = 10 // e067993 rounded these up where the pages round down
		for _, row := range rows[1:] {
			list = append(list, strings.Join(slices.Delete(row, seconds, seconds+1), "|"))
		}
		return append(list, strings.Join(rows[0], "|"))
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
		if text := a.text(selector); text != "" {
			list = append(list, text)
		}
	}
	return append(list, fmt.Sprint(a.status))
}

// The archive is the data directory that the release left when it was killed, and the sightings
// are its own answers after a restart on that directory. See TestRecordARelease.
func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		s.stop()
		s.dir = s.TempDir()
		archive, err := zip.OpenReader("testdata/e067993.zip")
		s.must(err)
		defer archive.Close()
		s.must(os.CopyFS(s.dir, archive))
		data, err := os.ReadFile("testdata/e067993.json")
		s.must(err)
		var sightings []sighting
		s.must(json.Unmarshal(data, &sightings))

		for range 2 { // the second time, from what this version has stored
			s.start()
			for _, seen := range sightings {
				if got := facts(s.visitor().get(seen.Path, "Cookie", seen.Cookie)); !slices.Equal(got, seen.Facts) {
					t.Errorf("%s:\n got %q\nwant %q", seen.Path, got, seen.Facts)
				}
			}
			s.stop()
		}
		s.start()
		s.visitor().signInAs("Ada").location()
		for _, seen := range sightings {
			if !strings.HasPrefix(seen.Path, "/t/") {
				continue
			}
			v := s.visitor()
			if table := v.get(seen.Path, "Cookie", seen.Cookie); table.attr("#table", "data-phase") == "playing" {
				v.request("POST", seen.Path+"/moves", form("move", table.attr("#table", "data-mine")[:1]+" resign"), "Cookie", seen.Cookie).location()
				v.get(v.get(seen.Path, "Cookie", seen.Cookie).attr("#replay-link, .brand", "href")).wantStatus(http.StatusOK)
				v.get(seen.Path).wantAttr("#table", "data-phase", "over")
			}
		}
	})
}
