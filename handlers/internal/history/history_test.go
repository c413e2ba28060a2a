package history_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

func TestHistoryFiltersAndPages(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Post("/name", "name", "=Ada")
		v.Post("/name", "name", "@Zoë, \"Z\"", "seat", "2")
		for i := range 60 {
			v.Finish(fmt.Sprint(min(2, 1+i%3)))
			sitetest.Wait(time.Minute)
		}
		v.Play(v.Sit("opponent", "bot", "level", "hard"), "1 play", "1 resign")

		first := v.Get("/history").WantCount("[data-result]", 25).WantCount(".chart polyline[points]", 4)
		first.WantText("[data-result]:first-child", "Lost", "SlapJack v Hard bot", "=Ada resigned.", "1 Jan 2000, 01:00 UTC", "Against a bot")
		first.WantText(".tally[data-opponent=here]", "40 wins", "20 losses", "Streak 2 · best 2").WantText(".tally[data-opponent=bot]", "0 wins", "1 loss")

		seen := map[string]bool{}
		page := v.Get("/history?result=WIN&game=slapjack&rival=@zoë,+%22z%22")
		for range 3 {
			for _, link := range page.Find("[data-result=win] a").EachIter() {
				seen[link.AttrOr("href", "")] = true
			}
			if page.Find("#older").Length() == 0 {
				break
			}
			v.Finish("2") // a game that ends meanwhile shifts nothing
			page = v.Get(page.AttrOf("#older a", "hx-get"), "HX-Request", "true").WantCount("h1", 0)
		}
		if len(seen) != 40 {
			t.Errorf("%d wins in all pages", len(seen))
		}
		v.Get(strings.TrimSuffix(first.AttrOf("#older a", "href"), "#games")).WantCount("h1", 1).WantCount("[data-result]", 25)
		v.Get("/history?rival=id:-3").WantCount("[data-result]", 1)
		v.Get("/history?rival=nobody").WantText("main", "No game matches")
		v.Get(first.AttrOf(".tabs a:last-child", "href")).WantText(".tally[data-opponent=here]", "20 wins")
		s.Visitor().Get(first.AttrOf(".tabs a:last-child", "href")).WantStatus(http.StatusNotFound)
		for _, query := range []string{"game=poker", "result=great", "before=x"} {
			v.Get("/history?" + query).WantStatus(http.StatusBadRequest)
		}

		body, marked := strings.CutPrefix(v.Get("/history.csv?result=loss").Body, "\uFEFF")
		rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
		s.Must(err)
		if !marked || len(rows) != 22 || strings.Count(body, "\r\n") != 22 {
			t.Fatalf("%d rows in %q", len(rows), body)
		}
		if got := strings.Join(rows[2][:8], "|"); got != `2000-01-01 00:57:00|SlapJack|here|'=Ada|'@Zoë, "Z"|loss|resigned|'=Ada resigned.` {
			t.Error(got)
		}
	})
}

func TestAReplayShowsEachStep(t *testing.T) {
	t.Parallel()
	seed := sitetest.JackAt(t, 2)
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		s.NextSeed(seed)
		path := v.Sit()
		var live []string
		see := func(a sitetest.Answer) { live = append(live, a.TextOf("#message")+a.AttrOf("#pile", "data-count")) }
		see(v.Get(path))
		for _, move := range []string{"1 play", "2 play", "1 slap", "", "2 resign"} {
			sitetest.Wait(700 * time.Millisecond)
			if move == "" {
				sitetest.Wait(300 * time.Millisecond)
				see(v.Get(path))
			} else {
				see(v.Play(path, move))
			}
		}
		history := v.Get("/history").WantText("#slaps", "700 ms").WantText("#figures", "Piles won1").WantCount(".chart", 2)
		replay := history.AttrOf("[data-result] a", "href")
		if len(replay) < len("/games/")+26 {
			t.Errorf("%s could be guessed", replay)
		}
		for step, want := range live {
			a := s.Visitor().Get(fmt.Sprint(replay, "?step=", step)).WantAttr("#slider", "max", "5").WantCount("[name=move]", 0)
			if got := a.TextOf("#message") + a.AttrOf("#pile", "data-count"); got != want {
				t.Errorf("step %d: %q, want %q", step, got, want)
			}
		}
		v.Get(replay+"?step=999").WantAttr("#table", "data-winner", "1")
		v.Get(replay + "?step=-1").WantStatus(http.StatusBadRequest)
	})
}
