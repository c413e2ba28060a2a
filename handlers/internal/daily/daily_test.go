package daily_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// layout turns every card over once, and returns them by slot.
func layout(v *sitetest.Visitor, table string) (cards [24]string) {
	for slot := range cards {
		cards[slot] = v.Play(table, fmt.Sprint("1 flip ", slot)).AttrOf(fmt.Sprintf(`[data-slot="%d"] [data-card]`, slot), "data-card")
		sitetest.Wait(time.Duration(slot%2) * 1100 * time.Millisecond)
	}
	return cards
}

func pairUp(v *sitetest.Visitor, table string, cards [24]string) (last sitetest.Answer) {
	first := map[byte]int{}
	for slot, card := range cards {
		if other, seen := first[card[0]]; seen {
			last = v.Play(table, fmt.Sprint("1 flip ", other), fmt.Sprint("1 flip ", slot))
			delete(first, card[0])
		} else {
			first[card[0]] = slot
		}
	}
	return last
}

func nextDay(s *sitetest.Site) {
	s.Stop()
	sitetest.Wait(24 * time.Hour)
	s.Start()
}

func TestEveryoneHasOneTryAtABoardOfTheirOwn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo, cy := s.Member("Ada"), s.Member("Bo"), s.Member("Cy")
		start := func(v *sitetest.Visitor) string { return v.Post("/daily", "game", "memory").Location() }
		table := start(ada)
		cards := layout(ada, table)
		s.Restart()
		if start(ada) != table {
			t.Error("a second press gives a second table")
		}
		pairUp(ada, table, cards).WantCount("#to-daily", 1).WantCount("#again", 0)
		// Leaving before the first card is no try.
		bo.Post(start(bo) + "/leave").Location()
		table = start(bo)
		others := layout(bo, table)
		if others == cards {
			t.Error("one player's board gives away another's")
		}
		pairUp(bo, table, others).WantAttr("#table", "data-phase", "over")
		table = start(cy)
		cy.Play(table, "1 flip 0")
		cy.Follow(cy.Post(table+"/leave")).WantText("#memory", "did not earn a place")
		for _, v := range []*sitetest.Visitor{ada, cy} {
			if start(v) != "/daily" {
				t.Error("there is a second try")
			}
		}
		ada.Get("/daily").WantCount("#memory tbody tr", 2).WantText("#memory .me", "Ada").WantText("#streak", "1 day")
		ada.Get("/leaderboard?game=memory").WantNoText("main", "Fewest")
		replay := bo.Get("/history").AttrOf("[data-result] a", "href")
		cy.Get(replay).WantStatus(http.StatusForbidden)

		nextDay(s)
		cy.Get(replay).WantStatus(http.StatusOK)
		page := ada.Get("/daily").WantText("#streak", "1 day").WantCount("#memory tr", 0)
		ada.Get(page.AttrOf("[rel~=prev]", "href")).WantAttr("#memory tr:not(.me) td a", "href", replay)
		table = start(ada)
		pairUp(ada, table, layout(ada, table))
		ada.Get("/daily").WantText("#streak", "2 days")
		ada.Post("/account/export", "password", sitetest.Password).WantText("body", `"daily":[{"day"`)
		nextDay(s)
		nextDay(s)
		ada.Get("/daily").WantCount("#streak", 0)
	})
}

func TestTheDaysLucky7IsTheSameGameForAll(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		var games [2]string
		for i := range games {
			v := s.Member(fmt.Sprint("Kid ", i))
			table := v.Post("/daily", "game", "lucky7").Location()
			sitetest.Wait(time.Duration(i) * 3 * time.Second)
			v.Play(table, "1 start")
			for shown := v.Get(table); shown.AttrOf("#table", "data-phase") != "over"; shown = v.Get(table) {
				games[i] += shown.AttrOf("#pile [data-card]", "data-card") + shown.AttrOf(`[data-seat="2"]`, "data-score") + " "
				sitetest.Wait(5 * time.Second)
			}
		}
		if games[0] != games[1] || len(games[0]) < 30 {
			t.Errorf("%s\n%s", games[0], games[1])
		}
		s.Visitor().Get("/daily").WantCount("#lucky7 tbody tr", 2)
	})
}

func TestAGuestsTryBecomesThatOfWhoeverSignsInOrUp(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Member("Ada")
		s.Member("Bo")
		for name, become := range map[string]func(*sitetest.Visitor){
			"Ada": func(v *sitetest.Visitor) { v.SignInAs("Ada") },
			"Bo":  func(v *sitetest.Visitor) { v.SignInAs("Bo", "seat", "2") },
			"Cy": func(v *sitetest.Visitor) {
				v.Post("/name", "name", "Scout")
				v.SignUpAs("Cy")
			},
		} {
			v := s.Visitor()
			table := v.Post("/daily", "game", "memory").Location()
			cards := layout(v, table)
			become(v)
			if again := v.Post("/daily", "game", "memory").Location(); again != table {
				t.Errorf("%s gets a second try, at %s", name, again)
			}
			pairUp(v, table, cards)
			v.Get("/daily").WantText("#memory .me", name)
		}
	})
}

func TestOnASiteForMembersAGuestHasNoTry(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Member("Ada")
		v := s.Visitor()
		v.SignInAs("Ada", "seat", "2").Location()
		v.Post("/name", "name", "Scout").Location()
		v.Post("/daily", "game", "memory").WantStatus(http.StatusForbidden)
		v.Post("/checkers/daily").WantStatus(http.StatusForbidden)
	}, sitetest.ForMembers)
}

func TestThePageHasTheBestThirtyAndTheReadersOwnPlace(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Member("Ada")
		s.SQL(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 100) INSERT INTO players (id, created_at) SELECT i, 0 FROM n;
			INSERT INTO daily_tries SELECT '2000-01-01', g.value, p.id, '', '', 0, 0, 20 + (p.id + 1) % 4, 1000 * (200 - p.id)
			FROM players p, json_each('["memory", "lucky7"]') g`)
		// Ada has 22 points, like 24 others who were all quicker. 50 have fewer, and 25 more.
		page := ada.Get("/daily").WantCount("#memory tbody tr", 31).WantCount("#lucky7 tbody tr", 31)
		page.WantText("#memory .me", "75Ada22").WantText("#lucky7 .me", "50Ada22")
		page.WantText("#memory tbody tr:first-child", "201:41").WantText("#lucky7 tbody tr:first-child", "231:42")
	})
}

func TestBrowserPlaysTheDailyChallenge(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p := browsertest.Open(t)
	p.Go(s.Listen())
	p.Follow("#daily-link")
	p.Follow("#checkers button")
	p.Audit("daily-puzzle")
	p.Run("window.confirm = () => true")
	p.Click("#show")
	p.Wait("#line")
	p.Follow("#next")
	p.WaitText("#checkers", "did not earn")
	p.Follow("#lucky7 button")
	p.Audit("daily-lucky7")
	p.Follow(".brand")
	p.Follow("#daily-link")
	p.WaitText("#lucky7 button", "Carry on")
	p.Audit("daily")
}
