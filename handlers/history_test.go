package handlers

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestHistoryFiltersAndPages(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		v.post("/name", "name", "=Ada")
		v.post("/name", "name", "@Zoë, \"Z\"", "seat", "2")
		for i := range 60 {
			v.finish(fmt.Sprint(min(2, 1+i%3)))
			wait(time.Minute)
		}
		v.play(v.sit("opponent", "bot", "level", "hard"), "1 resign")

		first := v.get("/history").wantCount("[data-result]", historyPageSize).wantCount(".chart polyline[points]", 4)
		first.wantText("[data-result]:first-child", "Lost", "SlapJack v Hard bot", "=Ada resigned.", "1 Jan 2000, 01:00 UTC", "Against a bot")
		first.wantText(".tally[data-opponent=here]", "40 wins", "20 losses", "Streak 2 · best 2").wantText(".tally[data-opponent=bot]", "0 wins", "1 loss")

		seen := map[string]bool{}
		for page := v.get("/history?result=WIN&game=slapjack&rival=@zoë,+%22z%22"); ; {
			for _, link := range page.Find("[data-result=win] a").EachIter() {
				seen[link.AttrOr("href", "")] = true
			}
			if page.Find("#older").Length() == 0 {
				break
			}
			v.finish("2") // a game that ends meanwhile shifts nothing
			page = v.get(page.attr("#older a", "hx-get"), "HX-Request", "true").wantCount("h1", 0)
		}
		if len(seen) != 40 {
			t.Errorf("%d wins in all pages", len(seen))
		}
		v.get(strings.TrimSuffix(first.attr("#older a", "href"), "#games")).wantCount("h1", 1).wantCount("[data-result]", historyPageSize)
		v.get("/history?rival=id:-3").wantCount("[data-result]", 1)
		v.get("/history?rival=nobody").wantText("main", "No game matches")
		v.get(first.attr(".tabs a:last-child", "href")).wantText(".tally[data-opponent=here]", "20 wins")
		s.visitor().get(first.attr(".tabs a:last-child", "href")).wantStatus(http.StatusNotFound)
		for _, query := range []string{"game=poker", "result=great", "before=x"} {
			v.get("/history?" + query).wantStatus(http.StatusBadRequest)
		}

		body, marked := strings.CutPrefix(v.get("/history.csv?result=loss").body, "\uFEFF")
		rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
		s.must(err)
		if !marked || len(rows) != 22 || strings.Count(body, "\r\n") != 22 {
			t.Fatalf("%d rows in %q", len(rows), body)
		}
		if got := strings.Join(rows[2][:8], "|"); got != `2000-01-01 00:57:00|SlapJack|here|'=Ada|'@Zoë, "Z"|loss|resigned|'=Ada resigned.` {
			t.Error(got)
		}
	})
}

func TestAReplayShowsEachStep(t *testing.T) {
	seed := jackAt(t, 2)
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		s.nextSeed(seed)
		path := v.sit()
		var live []string
		see := func(a answer) { live = append(live, a.text("#message")+a.attr("#pile", "data-count")) }
		see(v.get(path))
		for _, move := range []string{"1 play", "2 play", "1 slap", "", "2 resign"} {
			if wait(700 * time.Millisecond); move == "" {
				wait(300 * time.Millisecond)
				see(v.get(path))
			} else {
				see(v.play(path, move))
			}
		}
		history := v.get("/history").wantText("#slaps", "700 ms").wantText("#figures", "Piles won1").wantCount(".chart", 2)
		replay := history.attr("[data-result] a", "href")
		if len(replay) < len("/games/")+26 {
			t.Errorf("%s could be guessed", replay)
		}
		for step, want := range live {
			a := s.visitor().get(fmt.Sprint(replay, "?step=", step)).wantAttr("#slider", "max", "5").wantCount("[name=move]", 0)
			if got := a.text("#message") + a.attr("#pile", "data-count"); got != want {
				t.Errorf("step %d: %q, want %q", step, got, want)
			}
		}
		v.get(replay+"?step=999").wantAttr("#table", "data-winner", "1")
		v.get(replay + "?step=-1").wantStatus(http.StatusBadRequest)
	})
}
