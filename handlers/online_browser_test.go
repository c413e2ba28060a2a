package handlers

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
)

// slapAfter presses the slap key a set time after the next card appears, and keeps what the
// pause then says in window.verdict.
func slapAfter(p *browsertest.Page, millis int) {
	p.Run(`new MutationObserver(() => {
		if (document.querySelector("[data-phase=paused]")) window.verdict = document.getElementById("message").textContent;
	}).observe(document.getElementById("live"), {subtree: true, attributes: true})`)
	p.Run(fmt.Sprintf(`new MutationObserver((_, self) => {
		if (document.getElementById("pile").dataset.laid === "0") return;
		self.disconnect();
		const press = new KeyboardEvent("keydown", {code: "KeyJ", bubbles: true});
		Object.defineProperty(press, "timeStamp", {value: performance.now() + %d});
		setTimeout(() => document.body.dispatchEvent(press), %[1]d);
	}).observe(document.getElementById("live"), {subtree: true, attributes: true})`, millis))
}

func TestBrowserFasterHandBeatsFasterNetwork(t *testing.T) {
	s := newSite(t)
	url := s.listen()
	nearURL, farURL := browsertest.NewProxy(t, url, 10*time.Millisecond).URL, browsertest.NewProxy(t, url, 150*time.Millisecond).URL
	near := openSlapJack(t, nearURL, "online")
	near.Audit("invitation")
	near.Click("[data-copy]")
	near.WaitText("[data-copy]", "Copied")

	far := browsertest.Open(t)
	far.Go(farURL)
	far.Type("#code", strings.ToLower(near.Text(".code")))
	far.Follow(`[action="/join"] button`)
	far.Audit("join")
	s.nextSeed(jackAt(t, 1))
	far.Follow("#join-button")
	near.WaitText(`[data-seat="2"]`, "online")
	far.Audit("slapjack-online")

	near.Run("window.confirm = () => true")
	// A machine that stalls can add more lag than the race forgives, so a miss is tried again.
	// Judging by arrival could never give this verdict.
	verdict := regexp.MustCompile(`Player 2 by \d+ ms \(2[45]\d against 30\d\)`)
	for try, won := 1, false; !won; try++ {
		slapAfter(near, 300)
		slapAfter(far, 250)
		near.Press("KeyP")
		far.WaitText("#message", "takes the pile")
		said := browsertest.Eval[string](far, "window.verdict")
		if won = verdict.MatchString(said); !won && try == 8 {
			t.Fatalf("the race ended: %s", said)
		}
		t.Log(said)

		near.Click(`[aria-label="Players and table"]`)
		near.Click(`[value="1 resign"]`)
		far.WaitText("#message", "Player 2 wins!")
		far.Click("#again")
		near.WaitText("#again", "Accept the rematch")
		if won {
			near.Audit("rematch")
		}
		s.nextSeed(jackAt(t, 1))
		near.Click("#again")
		for _, p := range []*browsertest.Page{near, far} {
			p.Wait(fmt.Sprintf(`[data-phase=playing] [data-seat="2"][data-wins="%d"]`, try))
		}
	}

	// A hidden tab gives up its stream, and catches up when it is shown again.
	setHidden := func(hidden bool) {
		far.Run(fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %v, configurable: true}); document.dispatchEvent(new Event("visibilitychange"))`, hidden))
	}
	setHidden(true)
	near.WaitText(`[data-seat="2"]`, "away")
	near.Press("KeyQ")
	waitForCard(near, 1)
	setHidden(false)
	waitForCard(far, 1)
	near.WaitText(`[data-seat="2"]`, "online")
}

func TestBrowserWithEightTabsStillPlays(t *testing.T) {
	first := openSlapJack(t, newSite(t).listen(), "here")
	tabs := []*browsertest.Page{first}
	for range 7 {
		tab := first.NewTab()
		tab.Go(first.URL())
		tab.Until(`!document.hidden`)
		tabs = append(tabs, tab)
	}
	tabs[7].Press("KeyQ")
	waitForCard(first, 1)
	first.Press("KeyP")
	for _, tab := range tabs {
		waitForCard(tab, 2)
	}
}

func TestBrowserPlaysABot(t *testing.T) {
	s := newSite(t)
	p := browsertest.Open(t)
	p.Go(s.listen())
	p.Click(".hero summary")
	p.Click(".hero [value=hard]")
	p.Audit("home-options")
	p.Follow(".hero [value=bot]")
	p.WaitText(`[data-seat="2"]`, "Hard bot")
	p.Press("KeyP")
	p.Until(`document.querySelector('[data-seat="2"]').dataset.cards !== "26"`)
}
