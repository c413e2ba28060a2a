package history_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/handlers/internal/sitetest"
)

func TestTotalsAndFiltersSayWhatTheyAre(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor().SignUpAs("Ada")
		for range 31 {
			v.Play(v.Pair(s.Visitor()), "1 play", "1 resign", "1 leave")
		}
		page := v.Get("/history?game=slapjack&rival=id:-2").WantText("#scope", "Totals for SlapJack, whatever the rival").
			WantText("#filter-rival [selected]", "Medium bot").WantNoText("#filter-rival", "id:", "#").
			WantCount("#rivals tbody tr", 30).WantText("#rivals", "30 rivals played most often")
		values := page.Find("#filter-rival option").Map(func(_ int, o *goquery.Selection) string { return o.AttrOr("value", "") })
		slices.Sort(values)
		if len(slices.Compact(values)) != 32 {
			t.Errorf("the rivals are %q", values)
		}
		v.Get("/history?pages=2").WantCount("[data-result]", 31)

		stranger := s.Visitor()
		stranger.Finish("1")
		stranger.Get(fmt.Sprint("/history?rival=id:", sitetest.PlayerID(t, s.Store, "Ada"))).WantNoText("main", "Ada")
	})
}

func TestTheLeaderboardHasNoPlaceForNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Visitor().SignUpAs("Ada")
		ada.Finish("1")
		seed, _ := sitetest.BlackjackSeed(t, "medium", func(v blackjack.View) bool { return v.Chips == 600 }, "1 bet 400", "1 stand")
		s.NextSeed(seed)
		ada.Play(ada.Sit("game", "blackjack"), "1 bet 400", "1 stand", "1 cashout")
		for _, id := range []string{"slapjack", "blackjack"} {
			ada.Get("/leaderboard?game="+id).WantCount(".ranking", 0)
		}
		var batch game.Batch
		for i, level := range []string{"easy", "easy", "hard"} {
			r := sitetest.MadeUpGame(t, 1+21*i, sitetest.PlayerID(t, s.Store, "Ada"), 0)
			r.Tape.Options.Choices["level"] = level
			batch.Results = append(batch.Results, r)
		}
		s.Must(s.Store.SaveBatch(s.Context(), batch))
		ada.Get("/leaderboard").WantCount(".ranking", 2).WantText(`.ranking:contains("easy bot") tbody`, "Ada22").WantText(`.ranking:contains("hard bot") tbody`, "Ada11")
	})
}

func TestAReplayHasTheReadersOwnSideAtTheBottom(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		black, white := s.Visitor(), s.Visitor()
		replay := black.Play(black.Pair(white, "game", "checkers"), "1 move 11-15", "1 resign").AttrOf("#replay-link", "href")
		for v, seat := range map[*sitetest.Visitor]string{black: "1", white: "2", s.Visitor(): "1"} {
			v.Get(replay).WantAttr(".ck-own .seat", "data-seat", seat)
			v.Get(replay+"?step=1", "HX-Request", "true").WantAttr(".ck-own .seat", "data-seat", seat)
		}
	})
}
