package tables_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

const firstCard = `#pile[data-laid="1"]`

// slapAfter presses the slap key, with the page's own clock showing a set time since the card was painted.
func slapAfter(p *browsertest.Page, millis int) {
	p.Run(fmt.Sprintf(`{
		const press = new KeyboardEvent("keydown", {code: "KeyJ", bubbles: true});
		Object.defineProperty(press, "timeStamp", {value: performance.now() + %d});
		document.body.dispatchEvent(press);
		delete performance.now;
	}`, millis))
}

// All three clocks are the test's, so the verdict does not depend on the speed of the machine.
func TestBrowserFasterHandBeatsFasterNetwork(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url := s.Listen()
	near := sitetest.OpenSlapJack(t, url, "online")
	near.Audit("invitation")
	near.Click("[data-copy]")
	near.WaitText("[data-copy]", "Copied")

	far := browsertest.Open(t)
	far.Go(url)
	far.Type("#code", strings.ToLower(near.Text(".code")))
	far.Follow(`[action="/join"] button`)
	far.Audit("join")
	s.NextSeed(sitetest.JackAt(t, 1))
	far.Follow("#join-button")
	near.WaitText(`[data-seat="2"]`, "online")
	far.Audit("slapjack-online")

	s.Clock.Freeze()
	for _, p := range []*browsertest.Page{near, far} {
		p.Run("{ const now = performance.now(); performance.now = () => now }")
	}
	near.Press("KeyP")
	near.WaitPainted(firstCard)
	far.WaitPainted(firstCard)
	s.Pass(near.URL(), 310*time.Millisecond)
	slapAfter(near, 300)
	sitetest.Eventually(t, "the near slap arrives", func() bool { return s.Metric("slapjack_moves_total") == 2 })
	s.Pass(near.URL(), 190*time.Millisecond)
	slapAfter(far, 250)
	near.WaitText("#message", "Player 2 slapped a Jack! Player 2 by 50 ms (250 against 300).")
	s.Clock.Thaw()
	far.WaitText("#message", "takes the pile")

	near.Run("window.confirm = () => true")
	near.Click("[popovertarget=menu]")
	near.Click(`[value="1 resign"]`)
	far.WaitText("#message", "Player 2 wins!")
	far.Click("#again")
	near.WaitText("#again", "Accept the rematch")
	near.Audit("rematch")
	near.Click("#again")
	for _, p := range []*browsertest.Page{near, far} {
		p.Wait(`[data-phase=playing] [data-seat="2"][data-wins="1"]`)
	}

	// A hidden tab gives up its stream, and catches up when it is shown again.
	setHidden := func(hidden bool) {
		far.Run(fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %v, configurable: true}); document.dispatchEvent(new Event("visibilitychange"))`, hidden))
	}
	setHidden(true)
	near.WaitText(`[data-seat="2"]`, "away")
	near.Press("KeyQ")
	sitetest.WaitForCard(near, 1)
	setHidden(false)
	sitetest.WaitForCard(far, 1)
	near.WaitText(`[data-seat="2"]`, "online")
}

// paintsIn stops a page's clock, but for the milliseconds that it takes to paint the first card.
func paintsIn(p *browsertest.Page, millis int) {
	p.Run(fmt.Sprintf(`{
		let now = performance.now();
		performance.now = () => now;
		new MutationObserver((_, observer) => {
			if (!document.querySelector(%q)) return;
			observer.disconnect();
			requestAnimationFrame(() => (now += %d));
		}).observe(document.body, {subtree: true, childList: true, attributes: true});
	}`, firstCard, millis))
}

func TestBrowserFasterHandBeatsFasterLaptop(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	fast, slow := sitetest.OpenSlapJack(t, s.Listen(), "online"), browsertest.Open(t)
	slow.Go(fast.URL())
	s.NextSeed(sitetest.JackAt(t, 1))
	slow.Follow("#join-button")
	fast.WaitText(`[data-seat="2"]`, "online")

	s.Clock.Freeze()
	paintsIn(fast, 10)
	paintsIn(slow, 120)
	fast.Press("KeyP")
	fast.WaitPainted(firstCard)
	slow.WaitPainted(firstCard)
	s.Pass(fast.URL(), 310*time.Millisecond)
	slapAfter(fast, 300)
	sitetest.Eventually(t, "the first slap arrives", func() bool { return s.Metric("slapjack_moves_total") == 2 })
	s.Pass(fast.URL(), 90*time.Millisecond)
	slapAfter(slow, 280)
	fast.WaitText("#message", "Player 2 by 20 ms (280 against 300).")
}

func TestBrowserWithEightTabsStillPlays(t *testing.T) {
	t.Parallel()
	first := sitetest.OpenSlapJack(t, sitetest.New(t).Listen(), "here")
	tabs := []*browsertest.Page{first}
	for range 7 {
		tab := first.NewTab()
		tab.Go(first.URL())
		tab.Until(`!document.hidden`)
		tabs = append(tabs, tab)
	}
	tabs[7].Press("KeyQ")
	sitetest.WaitForCard(first, 1)
	first.Press("KeyP")
	for _, tab := range tabs {
		sitetest.WaitForCard(tab, 2)
	}
}

func TestBrowserPlaysABot(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p := browsertest.Open(t)
	p.Go(s.Listen() + "/rules/slapjack")
	p.Click(".hero summary")
	p.Click(".hero [value=hard]")
	p.Audit("home-options")
	p.Follow(".hero [value=bot]")
	p.WaitText(`[data-seat="2"]`, "Hard bot")
	p.Press("KeyP")
	p.Until(`document.querySelector('[data-seat="2"]').dataset.cards !== "26"`)
}
