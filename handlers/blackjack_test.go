package handlers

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

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/gametest"
	"slapjack/game/table"
)

// blackjackSeed finds a shoe that accepts some moves, and shows what is wanted after them.
// The dealer is given time after each.
func blackjackSeed(t *testing.T, level string, wanted func(blackjack.View) bool, moves ...string) (int, blackjack.View) {
	t.Helper()
seeds:
	for n := range 200_000 {
		state := blackjack.Rules.New(gametest.Options(t, blackjack.Rules, "level", level), gametest.Seed(n))
		for _, line := range moves {
			if m, err := blackjack.Rules.Verbs.Parse(line); err != nil || state.Apply(m, 0) != nil {
				continue seeds
			}
			gametest.RunUntil(state, time.Minute)
		}
		if v := state.View(game.Nobody).(blackjack.View); wanted(v) {
			return n, v
		}
	}
	t.Fatal("no such shoe")
	return 0, blackjack.View{}
}

// blackjackLuckyStand is a win by standing on 11, after the dealer has drawn twice.
func blackjackLuckyStand(v blackjack.View) bool {
	return v.Hands[0].Total().Points() == 11 && v.Hands[0].Fate == blackjack.Won && len(v.Dealer) == 4 && v.Dealer[0].Rank() == 6
}

func TestBlackjackSittingSurvivesARestartAndGoesToHistory(t *testing.T) {
	seed, end := blackjackSeed(t, "medium", blackjackLuckyStand, "1 bet 50", "1 stand")
	onFakeClock(t, func(s *testSite) {
		s.nextSeed(seed)
		v := s.visitor()
		path := v.sit("game", "blackjack")
		v.get(path).wantAttr(`[data-seat="1"]`, "data-score", "1000").wantText(".bj-print", "House edge 0.4569%")
		v.play(path, "1 hit").wantText("#message", "Place a bet first.")
		v.play(path, "1 bet lots").wantStatus(http.StatusBadRequest)
		s.visitor().play(path, "1 bet 50").wantStatus(http.StatusForbidden)

		dealt := v.play(path, " 1  BET 50 ").wantAttr(`[data-seat="1"]`, "data-score", "950").wantText("#hands", "hard 11")
		dealt.wantCount(`[value="1 double"]`, 1).wantCount(`[value="1 split"], [value="1 surrender"], [value="1 cashout"], [data-best]`, 0)
		for _, a := range []answer{dealt, v.get(path), s.visitor().get(path), v.watch(path).latest()} {
			a.wantCount("[data-card]", 3).wantCount(`[data-card="`+end.Dealer[1].String()+`"]`, 0)
		}

		v.play(path, "1 stand").wantAttr("#table", "data-phase", "paused").wantCount("#dealer [data-card]", 2).
			wantText("#coach", "Standing cost", "Better: double.")
		v.get(path).wantCount("noscript", 1)
		wait(700 * time.Millisecond)
		s.restart()
		v.get(path).wantCount("#dealer [data-card]", 3)
		wait(time.Second)
		v.get(path).wantAttr(`[data-seat="1"]`, "data-score", "1050").wantText("#message", "You win 50.").wantText("#bet", "Repeat 50")

		over := v.play(path, "1 cashout").wantAttr("#table", "data-winner", "1").wantText("#summary", "Costliest mistakes", "hard 11 against a 6")
		v.get(over.attr("#summary li a", "href")).wantText("#best", "Double")
		v.get("/history").wantText(`[data-result=win]`, "1 round, +50 chips, 0% best play").wantText("#figures", "Net chips", "Best plays")
		replay := over.attr("#replay-link", "href")
		v.get(replay+"?step=1").wantCount("#table [data-card]", 3).wantCount("#table button", 0)
		v.get(replay+"?step=99").wantText("#summary", "Better: double.")
		v.play(path, "1 again").wantAttr(`[data-seat="1"]`, "data-score", "1000").wantAttr(`[data-seat="1"]`, "data-wins", "1")
	})
}

func TestBlackjackSittingThatIsWalkedAwayFromIsRecorded(t *testing.T) {
	seed, _ := blackjackSeed(t, "hard", blackjackLuckyStand, "1 bet 50", "1 stand")
	onFakeClock(t, func(s *testSite) {
		s.nextSeed(seed)
		v := s.visitor()
		v.play(v.sit("game", "blackjack", "level", "hard", "opponent", "here"), "1 bet 50")
		wait(table.IdleLimit + time.Minute)
		v.get("/history").wantText(`[data-result=win]`, "1 round, +50 chips")
	})
}

func TestBlackjackChipsMakeABet(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit("game", "blackjack")
		page := v.get(path)
		for _, chip := range []string{"#chip100", "#chip20", "#chip20"} {
			page = v.get(page.attr(chip, "href"))
		}
		page.wantAttr("#bet", "value", "1 bet 140").wantAttr("#chip500", "href", "")
		for _, bet := range []string{"0", "55", "510", "-10", "x"} {
			v.get(path+"?bet="+bet).wantAttr("#bet", "value", "1 bet 10")
		}
	})
}

func TestBlackjackSolverAnswersInJSON(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		solve := func(query string) (solution blackjackSolution) {
			a := s.visitor().get("/blackjack/solver?"+query, "Accept", "application/json").wantStatus(http.StatusOK)
			s.must(json.Unmarshal([]byte(a.body), &solution))
			return solution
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

func TestBlackjackSolverNamesWhatIsImpossible(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for hand, cause := range map[string]string{"A,A,A,A,A": "5 aces", "K,Q,2": "bust", "<b>,5": "is not a card"} {
			path := "/blackjack/solver?" + form("decks", "1", "up", "5", "hand", hand)
			v.get(path).wantStatus(http.StatusBadRequest).wantText("#problem", cause).wantAttr("[name=hand]", "value", hand).wantCount("#values", 0)
			v.get(path, "Accept", "application/json").wantStatus(http.StatusBadRequest).wantText("body", `{"error":`, cause)
		}
		v.get("/blackjack/solver?hand=5&up=5").wantStatus(http.StatusOK).wantText("#best", "Pick one more card")
		v.get("/blackjack/solver?hand=5&up=5", "Accept", "application/json").wantStatus(http.StatusBadRequest).wantText("body", "two cards")
		v.get("/blackjack/solver?decks=1&hand=A,A,A,K&up=A").wantAttr("#add-A", "href", "").wantAttr("#add-9", "href", "").wantCount("#add-8[href]", 1)
	})
}

func TestBlackjackChartCellsOpenTheSolver(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		v.get("/blackjack/charts").wantText("#edge", "0.4569%").wantText("#exceptions", "10, 2 against a 4: hit")
		v.get("/blackjack/charts?decks=12").wantStatus(http.StatusBadRequest)
		chart := v.get("/blackjack/charts?decks=2&soft17=hit&surrender=yes").wantCount(".bj-chart td a", 350)
		chart.Find(".bj-chart td:last-child").Each(func(_ int, cell *goquery.Selection) {
			v.get(cell.Find("a").AttrOr("href", "")).wantText("#best", solver.Play(cell.AttrOr("data-play", "")).Label())
		})
	})
}

func TestBlackjackQuizIsMarkedAndKept(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for _, path := range []string{"", "/learn", "/learn/strategy", "/learn/advanced", "/charts", "/solver", "/drills/strategy", "/drills/counting"} {
			page := v.get("/blackjack" + path).wantStatus(http.StatusOK)
			if page.header.Get("Set-Cookie") != "" {
				t.Errorf("reading %s started a session", path)
			}
			if strings.ContainsRune(page.body, utf8.RuneError) || strings.Contains(page.body, "%!") {
				t.Errorf("%s has garbled text", path)
			}
			page.Find(`a[href^="#"]`).Each(func(_ int, a *goquery.Selection) { page.wantCount(a.AttrOr("href", ""), 1) })
		}
		v.get("/blackjack/learn/poker").wantStatus(http.StatusNotFound)
		v.post("/blackjack/learn/rules", "q1", "7").wantStatus(http.StatusBadRequest)
		marked := v.post("/blackjack/learn/rules", "q1", "0", "q2", "0", "q3", "2").location()
		v.get(marked).wantText("#mark", "2 of 6 right").wantText("form", "The answer: soft 19. One ace can count 11").wantCount(":checked", 3)
		s.restart()
		v.get("/blackjack/charts").wantText(".bj-learn nav", "2/6")
		s.visitor().get("/blackjack/charts").wantCount(".bj-learn nav small", 0)
	})
}

func TestBlackjackDrillReturnsToAMissedHand(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		reply := func(hand, up, play string) answer {
			return v.post("/blackjack/drills/strategy", "table", "hard", "hand", hand, "up", up, "play", play)
		}
		missed := reply("5,6", "A", "hit").location()
		v.get(missed)
		v.get(missed).wantText("#verdict", "Not hit.", "hard 11 against an ace: double.").wantText("#tally", "0 of 1").wantText("#reviews", "1")
		reply("T,9", "5", "stand")
		v.get(reply("8,8", "5", "split").location()).wantText("#verdict", "Right.").wantText("#drill h2", "Once more").
			wantAttr("[name=hand]", "value", "6,5").wantAttr("[name=up]", "value", "A")
		for _, bad := range [][3]string{{"T,6", "T", "surrender"}, {"T,6", "T", ""}, {"2,3,4", "T", "hit"}, {"T", "T", "hit"}, {"T,X", "T", "hit"}} {
			reply(bad[0], bad[1], bad[2]).wantStatus(http.StatusBadRequest)
		}
		v.get("/blackjack/drills/strategy?table=vip").wantStatus(http.StatusBadRequest)
		v.get("/blackjack/drills/strategy").wantText("#tally", "2 of 3").wantText("#reviews", "0")
	})
}

// blackjackTags is the Hi-Lo count of some cards, worked out apart from the game.
func blackjackTags(codes []string) (sum int) {
	for _, c := range cards.List(strings.Join(codes, " ")) {
		sum += strings.Count("23456", c.Rank().String()) - strings.Count("TJQKA", c.Rank().String())
	}
	return sum
}

func TestBlackjackCountingDrillCarriesTheCountOn(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		page, running := v.get("/blackjack/drills/counting?size=5"), 0
		for _, slip := range []int{0, 1, 0} {
			running += blackjackTags(page.wantCount("[data-card]", 5).Find("[data-card]").Map(func(_ int, c *goquery.Selection) string { return c.AttrOr("data-card", "") }))
			action := page.attr("#drill", "action")
			v.post(action, "said", "lots").wantStatus(http.StatusBadRequest).wantText("#problem", "whole number").wantAttr("#drill", "action", action)
			marked := v.get(v.post(action, "said", fmt.Sprintf("%+d", running+slip)).location()).wantCount("#verdict .bj-lost", slip)
			page = v.get(marked.attr("#next-deal", "href"))
		}
		page.wantText("#tally", "2 of 3")
		for _, query := range []string{"size=7", "from=79", "shoe=-1", "from=x"} {
			v.get("/blackjack/drills/counting?" + query).wantStatus(http.StatusBadRequest)
		}
	})
}

func TestBlackjackCalculationsAreLimited(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for range solutions.burst {
			v.get("/blackjack/solver?hand=T,9&up=T", "Accept", "application/json").wantStatus(http.StatusOK)
		}
		for _, path := range []string{"solver", "charts", "drills/strategy"} {
			v.get("/blackjack/" + path).wantStatus(http.StatusTooManyRequests)
		}
	}, func(c *Config) { c.RateLimits = true })
}
