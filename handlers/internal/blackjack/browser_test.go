package blackjack_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"

	"slapjack/game/blackjack"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// audit also checks that the coach's words and the hands keep to their own space.
func audit(p *browsertest.Page, name string) {
	p.Resize(360, 640)
	p.Until(`[...document.querySelectorAll("#coach, .bj-layout, .bj-controls")].every((e) => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1)`)
	p.Audit("blackjack-" + name)
}

func TestBrowserPlaysASittingOfBlackjackByKeys(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	seed, end := sitetest.BlackjackSeed(t, "easy", func(v blackjack.View) bool { return len(v.Dealer) > 2 && v.Mistake.Round > 0 },
		"1 bet 60", "1 insure yes", "1 split", "1 hit", "1 stand", "1 double")
	s.NextSeed(seed)
	p := browsertest.Open(t)
	p.Go(s.Listen() + "/blackjack")
	p.Audit("blackjack-home")
	p.Click(`[name=level][value=easy]`)
	p.Follow(".new-table .primary")
	p.Click("#count")
	p.WaitText("#count", "Running 0")
	p.Press("Digit3")
	p.WaitText("#bet", "Bet 50")
	p.Click("#chip10")
	p.WaitText("#bet", "Bet 60")
	audit(p, "betting")

	p.Press("KeyB")
	p.WaitText("#coach", "Best play: no insurance.")
	audit(p, "insurance")
	p.Press("KeyY")
	p.WaitText("#coach", "Insuring cost")
	p.Press("KeyP")
	p.WaitText("#message", "You split.")
	p.Press("KeyH")
	p.WaitText("#message", "You draw")
	audit(p, "split")
	p.Press("KeyS")
	p.WaitText("#message", "Hand 2")
	p.Press("KeyD")
	p.WaitText("#bet", "Repeat 60")
	p.Wait(fmt.Sprintf(`[data-score="%d"]`, end.Chips))
	p.Until(`document.activeElement.id === "bet"`)
	audit(p, "settled")

	p.Press("KeyC")
	p.WaitText("#summary", "Insuring cost")
	p.Audit("blackjack-summary")
	p.Follow("#replay-link")
	p.Go(p.URL() + "?step=5")
	p.WaitText("#message", "You draw")
	p.Audit("blackjack-replay")
}

func TestBrowserFitsTwoLongHandsOfBlackjack(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	moves := []string{"1 bet 10", "1 split", "1 hit", "1 hit", "1 hit", "1 stand", "1 hit", "1 hit", "1 hit"}
	seed, _ := sitetest.BlackjackSeed(t, "easy", func(blackjack.View) bool { return true }, moves...)
	s.NextSeed(seed)
	p := browsertest.Open(t)
	p.Go(s.Listen() + "/blackjack")
	p.Click(`[name=level][value=easy]`)
	p.Follow(".new-table .primary")
	for _, line := range moves {
		version := p.Attr("#table", "data-version")
		p.Click(fmt.Sprintf(`[value=%q]`, line))
		p.Wait(fmt.Sprintf(`#table:not([data-version=%q])`, version))
	}
	p.Until(`document.querySelectorAll("#hands [data-card]").length === 10`)
	audit(p, "long-hands")
}

func TestBrowserPlaysBlackjackWithoutScript(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	seed, _ := sitetest.BlackjackSeed(t, "medium", sitetest.LuckyStand, "1 bet 100", "1 stand")
	s.NextSeed(seed)
	p := browsertest.Open(t)
	p.DisableScript()
	p.Go(s.Listen() + "/blackjack")
	p.Click(`[name=level][value=medium]`)
	p.Follow(".new-table .primary")
	p.Follow("#chip100")
	p.Follow("#bet")
	p.Follow("#stand")
	p.WaitText("#message", "You win 100.")
	p.Follow("#cashout")
	p.WaitText("#message", "cashed out 100 chips ahead after 1 round")
}

func TestBrowserSolvesAndLearnsBlackjack(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url := s.Listen()
	p := browsertest.Open(t)
	p.Go(url + "/blackjack/solver")
	p.Audit("blackjack-solver-empty")
	p.Follow("#up-T")
	p.Follow("#add-8")
	p.Until(`document.activeElement.id === "add-8"`)
	p.Press("Enter")
	p.WaitText("#best", "Split")
	p.Audit("blackjack-solver")
	p.Follow("#held-1")
	p.WaitText("#best", "Pick one more card")
	p.Type("[name=hand]", "k 6")
	p.Follow(".bj-typed button")
	p.Follow("#surrender-yes")
	p.WaitText("#best", "Surrender")

	p.Follow(`.bj-answer a[href*=charts]`)
	p.Audit("blackjack-charts")
	p.Follow(`nav a[href$="/learn/rules"]`)
	for q := range 6 {
		p.Click(fmt.Sprintf(`[name=q%d][value="0"]`, q+1))
	}
	p.Follow("form .primary")
	p.WaitText("#mark", "2 of 6 right")
	p.Audit("blackjack-rules-marked")
	p.Follow("form .primary")
	p.Audit("blackjack-strategy")
	p.Follow(`nav a[href$="/learn/advanced"]`)
	p.Audit("blackjack-advanced")

	p.Follow(`nav a[href$="/drills/strategy"]`)
	p.Follow(`[name=play][value=stand]`)
	p.WaitText("#tally", "of 1")
	p.Audit("blackjack-drill")
	p.Follow(`nav a[href$="/drills/counting"]`)
	p.Audit("blackjack-counting")
	dealt := browsertest.Eval[[]string](p, `[...document.querySelectorAll("[data-card]")].map((c) => c.dataset.card)`)
	p.Type("#said", strconv.Itoa(tags(dealt)))
	p.Press("Enter")
	p.WaitText("#verdict", "Right.")
	p.Audit("blackjack-counted")
}

func TestBrowserTakesADoubleTapForOne(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	seed, _ := sitetest.BlackjackSeed(t, "hard", func(blackjack.View) bool { return true }, "1 bet 10", "1 split", "1 stand", "1 hit", "1 hit", "1 hit", "1 hit")
	s.NextSeed(seed)
	p := browsertest.Open(t)
	p.Tolerate("ERR_INTERNET_DISCONNECTED", "Failed to fetch")
	p.Go(s.Listen() + "/blackjack")
	p.Click(`[name=level][value=hard]`)
	p.Follow(".new-table .primary")
	p.Click(`[value="1 bet 10"]`)
	p.Click("#split:enabled")
	p.WaitText("#message", "You split.")
	// The second tap comes as soon as the first is answered. No timer runs meanwhile, so that is quick on any machine.
	tapTwice := func(id string) {
		p.Centre("#" + id)
		p.Run(fmt.Sprintf(`new Promise((done) => {
			const { setTimeout } = window, button = document.getElementById(%q), held = [];
			window.setTimeout = (...timer) => void held.push(timer);
			addEventListener("htmx:after:swap", () => {
				button.click();
				window.setTimeout = setTimeout;
				held.forEach((timer) => setTimeout(...timer));
				done();
			}, {once: true});
			button.click();
		})`, id))
		p.Centre("#" + id)
	}
	wantCards := func(n int) {
		t.Helper()
		p.Until(fmt.Sprint(`document.querySelector("#stand:enabled") && document.querySelectorAll("#hands [data-card]").length === `, n))
	}
	tapTwice("stand")
	wantCards(4)
	tapTwice("hit")
	wantCards(5)

	p.SetOffline(true)
	p.Click("#hit")
	p.Click("#hit")
	p.Wait("#offline:not([hidden])")
	p.SetOffline(false)
	p.WaitText("#message", "came too late")
	wantCards(6)
}

func TestBrowserOpensTheLongCountingDrillAtItsFirstCard(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	p.Resize(360, 640)
	p.Go(sitetest.New(t).Listen() + "/blackjack/drills/counting")
	p.Follow(`[href*="size=20"]`)
	const seen = `["#verdict", ".bj-dealt li"].every((part) => document.querySelector(part).getBoundingClientRect().top >= 0)`
	p.Until(`document.activeElement.id === "said" && ` + seen)
	browsertest.Call(p, input.InsertText, input.InsertTextParams{Text: "0"})
	p.Press("Enter")
	p.Until(`document.activeElement.id === "next-deal" && ` + seen)
}
