package blackjack_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"

	"slapjack/game/blackjack"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
)

func TestSittingSurvivesARestartAndGoesToHistory(t *testing.T) {
	t.Parallel()
	seed, end := sitetest.BlackjackSeed(t, "medium", sitetest.LuckyStand, "1 bet 50", "1 stand")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.NextSeed(seed)
		v := s.Visitor()
		path := v.Sit("game", "blackjack")
		v.Get(path).WantAttr(`[data-seat="1"]`, "data-score", "1000").WantText(".bj-print", "6 decks")
		v.Play(path, "1 hit").WantText("#message", "Place a bet first.")
		v.Play(path, "1 bet lots").WantStatus(http.StatusBadRequest)
		s.Visitor().Play(path, "1 bet 50").WantStatus(http.StatusForbidden)

		dealt := v.Play(path, " 1  BET 50 ").WantAttr(`[data-seat="1"]`, "data-score", "950").WantText("#hands", "hard 11")
		dealt.WantCount(`[value="1 double"]`, 1).WantCount(`[value="1 split"], [value="1 surrender"], [value="1 cashout"], [data-best]`, 0)
		for _, a := range []sitetest.Answer{dealt, v.Get(path), s.Visitor().Get(path), v.Watch(path).Latest()} {
			a.WantCount("[data-card]", 3).WantCount(`[data-card="`+end.Dealer[1].String()+`"]`, 0)
		}

		v.Play(path, "1 stand").WantAttr("#table", "data-phase", "paused").WantCount("#dealer [data-card]", 2).
			WantText("#coach", "Standing cost", "Better: double.")
		v.Get(path).WantCount("noscript", 1)
		sitetest.Wait(700 * time.Millisecond)
		s.Restart()
		v.Get(path).WantCount("#dealer [data-card]", 3)
		sitetest.Wait(time.Second)
		v.Get(path).WantAttr(`[data-seat="1"]`, "data-score", "1050").WantText("#message", "You win 50.").WantText("#bet", "Repeat 50")

		over := v.Play(path, "1 cashout").WantAttr("#table", "data-winner", "1").WantText("#summary", "Costliest mistakes", "hard 11 against a 6")
		v.Get(over.AttrOf("#summary li a", "href")).WantText("#best", "Double")
		v.Get("/history").WantText(`[data-result=win]`, "1 round, +50 chips, 0% best play").WantText("#figures", "Net chips", "Best plays")
		replay := over.AttrOf("#replay-link", "href")
		v.Get(replay+"?step=1").WantCount("#table [data-card]", 3).WantCount("#table button", 0)
		v.Get(replay+"?step=99").WantText("#summary", "Better: double.")
		v.Play(path, "1 again").WantAttr(`[data-seat="1"]`, "data-score", "1000").WantAttr(`[data-seat="1"]`, "data-wins", "1")
	})
}

func TestSittingThatIsWalkedAwayFromIsRecorded(t *testing.T) {
	t.Parallel()
	seed, _ := sitetest.BlackjackSeed(t, "hard", sitetest.LuckyStand, "1 bet 50", "1 stand")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.NextSeed(seed)
		v := s.Visitor()
		v.Play(v.Sit("game", "blackjack", "level", "hard", "opponent", "here"), "1 bet 50")
		sitetest.Wait(table.IdleLimit + time.Minute)
		v.Get("/history").WantText(`[data-result=win]`, "1 round, +50 chips")
	})
}

func TestChipsMakeABet(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit("game", "blackjack")
		page := v.Get(path)
		for _, chip := range []string{"#chip100", "#chip20", "#chip20"} {
			page = v.Get(page.AttrOf(chip, "href"))
		}
		page.WantAttr("#bet", "value", "1 bet 140").WantAttr("#chip500", "href", "")
		for _, bet := range []string{"0", "55", "510", "-10", "x"} {
			v.Get(path+"?bet="+bet).WantAttr("#bet", "value", "1 bet 10")
		}
	})
}

type solution struct {
	Best   solver.Play
	EV     map[solver.Play]float64
	Dealer map[string]float64
	Why    string
}

func TestSolverAnswersInJSON(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		solve := func(query string) (got solution) {
			a := s.Visitor().Get("/blackjack/solver?"+query, "Accept", "application/json").WantStatus(http.StatusOK)
			s.Must(json.Unmarshal([]byte(a.Body), &got))
			return got
		}
		pair := solve("decks=1&soft17=hit&hand=8,8&up=A")
		if pair.Best != solver.Split || len(pair.EV) != 4 || math.Abs(pair.EV[solver.Split]+0.470283120) > 1e-9 || len(pair.Dealer) != 6 {
			t.Errorf("%+v", pair)
		}
		plain := solve("decks=6&soft17=stand&hand=T,6&up=T")
		for _, query := range []string{"hand=10+6&up=10", "hand=k,6&up=Q&soft17=+Stand", "hand=6&hand=J&up=kh"} {
			if got := solve(query); got.Why != plain.Why || got.EV[solver.Hit] != plain.EV[solver.Hit] || len(got.EV) != 3 {
				t.Errorf("%s: %+v", query, got)
			}
		}
		if got := solve("hand=T,6&up=T&surrender=yes"); got.Best != solver.Surrender {
			t.Errorf("%+v", got)
		}
	})
}

func TestSolverNamesWhatIsImpossible(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for hand, cause := range map[string]string{"A,A,A,A,A": "5 aces", "K,Q,2": "bust", "<b>,5": "is not a card"} {
			path := "/blackjack/solver?" + sitetest.Form("decks", "1", "up", "5", "hand", hand)
			v.Get(path).WantStatus(http.StatusBadRequest).WantText("#problem", cause).WantAttr("[name=hand]", "value", hand).WantCount("#values", 0)
			v.Get(path, "Accept", "application/json").WantStatus(http.StatusBadRequest).WantText("body", `{"error":`, cause)
		}
		v.Get("/blackjack/solver?hand=5&up=5").WantStatus(http.StatusOK).WantText("#best", "Pick one more card")
		v.Get("/blackjack/solver?hand=5&up=5", "Accept", "application/json").WantStatus(http.StatusBadRequest).WantText("body", "two cards")
		v.Get("/blackjack/solver?decks=1&hand=A,A,A,K&up=A").WantAttr("#add-A", "href", "").WantAttr("#add-9", "href", "").WantCount("#add-8[href]", 1)
	})
}

func TestChartCellsOpenTheSolver(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Get("/blackjack/charts").WantText("#edge", "0.4569%").WantText("#exceptions", "10, 2 against a 4: hit")
		v.Get("/blackjack/charts?decks=12").WantStatus(http.StatusBadRequest)
		chart := v.Get("/blackjack/charts?decks=2&soft17=hit&surrender=yes").WantCount(".bj-chart td a", 350)
		chart.Find(".bj-chart td:last-child").Each(func(_ int, cell *goquery.Selection) {
			v.Get(cell.Find("a").AttrOr("href", "")).WantText("#best", phrase.Capital(phrase.Of(solver.Play(cell.AttrOr("data-play", "")).Said())).String())
		})
	})
}

func TestQuizIsMarkedAndKept(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for _, path := range []string{"", "/learn", "/learn/strategy", "/learn/advanced", "/charts", "/solver", "/drills/strategy", "/drills/counting"} {
			page := v.Get("/blackjack" + path).WantStatus(http.StatusOK)
			if page.Header.Get("Set-Cookie") != "" {
				t.Errorf("reading %s started a session", path)
			}
			if strings.ContainsRune(page.Body, utf8.RuneError) || strings.Contains(page.Body, "%!") {
				t.Errorf("%s has garbled text", path)
			}
			page.Find(`a[href^="#"]`).Each(func(_ int, a *goquery.Selection) { page.WantCount(a.AttrOr("href", ""), 1) })
		}
		v.Get("/blackjack/learn/poker").WantStatus(http.StatusNotFound)
		v.Post("/blackjack/learn/rules", "q1", "7").WantStatus(http.StatusBadRequest)
		marked := v.Post("/blackjack/learn/rules", "q1", "0", "q2", "0", "q3", "2").Location()
		v.Get(marked).WantText("#mark", "2 of 6 right").WantText("form", "The answer: soft 19. One ace can count 11").WantCount(":checked", 3)
		s.Restart()
		v.Get("/blackjack/charts").WantText(".bj-learn nav", "2/6")
		s.Visitor().Get("/blackjack/charts").WantCount(".bj-learn nav small", 0)
	})
}

func TestDrillReturnsToAMissedHand(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		reply := func(hand, up, play string) sitetest.Answer {
			return v.Post("/blackjack/drills/strategy", "table", "hard", "hand", hand, "up", up, "play", play)
		}
		missed := reply("5,6", "A", "hit").Location()
		v.Get(missed)
		v.Get(missed).WantText("#verdict", "Not hit.", "hard 11 against an ace: double.").WantText("#tally", "0 of 1").WantText("#reviews", "1")
		reply("T,9", "5", "stand")
		v.Get(reply("8,8", "5", "split").Location()).WantText("#verdict", "Right.").WantText("#drill h2", "Once more").
			WantAttr("[name=hand]", "value", "6,5").WantAttr("[name=up]", "value", "A")
		for _, bad := range [][3]string{{"T,6", "T", "surrender"}, {"T,6", "T", ""}, {"2,3,4", "T", "hit"}, {"T", "T", "hit"}, {"T,X", "T", "hit"}} {
			reply(bad[0], bad[1], bad[2]).WantStatus(http.StatusBadRequest)
		}
		v.Get("/blackjack/drills/strategy?table=vip").WantStatus(http.StatusBadRequest)
		v.Get("/blackjack/drills/strategy").WantText("#tally", "2 of 3").WantText("#reviews", "0")
	})
}

// tags is the Hi-Lo count of some cards, worked out apart from the game.
func tags(codes []string) (sum int) {
	for _, c := range cards.List(strings.Join(codes, " ")) {
		sum += strings.Count("23456", c.Rank().String()) - strings.Count("TJQKA", c.Rank().String())
	}
	return sum
}

func TestCountingDrillCarriesTheCountOn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		page, running := v.Get("/blackjack/drills/counting?size=5"), 0
		for _, slip := range []int{0, 1, 0} {
			running += tags(page.WantCount("[data-card]", 5).Find("[data-card]").Map(func(_ int, c *goquery.Selection) string { return c.AttrOr("data-card", "") }))
			action := page.AttrOf("#drill", "action")
			v.Post(action, "said", "lots").WantStatus(http.StatusBadRequest).WantText("#problem", "whole number").WantAttr("#drill", "action", action)
			marked := v.Get(v.Post(action, "said", fmt.Sprintf("%+d", running+slip)).Location()).WantCount("#verdict .bj-lost", slip)
			page = v.Get(marked.AttrOf("#next-deal", "href"))
		}
		page.WantText("#tally", "2 of 3")
		for _, query := range []string{"size=7", "from=79", "shoe=-1", "from=x"} {
			v.Get("/blackjack/drills/counting?" + query).WantStatus(http.StatusBadRequest)
		}
	})
}

func TestCalculationsAreLimited(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for range 1500 {
			v.Get("/blackjack/solver?hand=T,9&up=T", "Accept", "application/json").WantStatus(http.StatusOK)
		}
		for _, path := range []string{"solver", "charts", "drills/strategy"} {
			v.Get("/blackjack/" + path).WantStatus(http.StatusTooManyRequests)
		}
	}, func(c *handlers.Config) { c.RateLimits = true })
}

func TestADrillCountsEachQuestionOnce(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		hand := v.Get("/blackjack/drills/strategy")
		deal := v.Get("/blackjack/drills/counting")
		for range 2 {
			v.Get(v.Submit(hand, "#drill", "play", "stand").Location()).WantText("#tally", "of 1")
			v.Get(v.Submit(v.Get(deal.AttrOf("#drill", "action")), "#drill", "said", "0").Location()).WantText("#tally", "of 1")
		}
	})
}

func TestOneSittingHasOneAccuracyAndItsInsuranceStaysOnTheTable(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		moves := []string{"1 bet 60", "1 insure yes", "1 split"}
		seed, _ := sitetest.BlackjackSeed(t, "medium", func(v blackjack.View) bool { return v.Review.Best == 2 }, append(moves, "1 stand", "1 leave")...)
		s.NextSeed(seed)
		v := s.Visitor()
		path := v.Sit("game", "blackjack")
		v.Play(path, moves...).WantText("#insurance", "Insurance 30")
		v.Play(path, "1 stand", "1 leave").WantText("#summary", "2 of 3", "66%")
		v.Get("/history").WantText("[data-result]", "66% best play").WantText(`dt:contains("Best plays") + dd`, "66%")
	})
}
