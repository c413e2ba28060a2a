package handlers

import (
	"fmt"
	"testing"

	"slapjack/handlers/browsertest"
)

// lucky7SlapOn presses a key as soon as a card shows. The page does it itself, since on a
// busy machine a press sent from here could find the next card.
func lucky7SlapOn(p *browsertest.Page, card int, key string) {
	p.Run(fmt.Sprintf(`new MutationObserver((_, watcher) => {
		if (document.getElementById("pile").dataset.laid !== "%d") return;
		watcher.disconnect();
		setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", {code: %q, bubbles: true})), 20);
	}).observe(document.getElementById("live"), {subtree: true, attributes: true})`, card, key))
}

func TestBrowserPlaysAWholeGameOfLucky7(t *testing.T) {
	s := newSite(t)
	s.nextSeed(lucky7Opening(t, "7 7 7"))
	url := s.listen()
	p := browsertest.Open(t)
	p.Go(url + "/rules/lucky7")
	p.Audit("lucky7-rules")
	p.Click("summary")
	p.Click("[name=speed][value=slow]")
	p.Follow(".hero .primary")
	p.Audit("lucky7-waiting")
	p.Press("KeyJ")
	p.WaitText("#message", "Nothing to slap yet")

	lucky7SlapOn(p, 1, "KeyJ")
	lucky7SlapOn(p, 2, "KeyJ")
	lucky7SlapOn(p, 3, "KeyF")
	p.Click("#start")
	p.Wait(".lucky7-count")
	p.Shot("lucky7-countdown")
	p.Wait(`#table[data-winner="1"] [data-seat="1"][data-wins="1"]`)
	p.WaitText("#message", "Player 1 wins! Player 1 slapped three 7s.")
	p.WaitText(".lucky7-awards li:first-child", "Three sevens 77 + Lucky seven 7 + Pair 3")
	p.WaitText(`[data-seat="2"]`, "2 sevens")
	p.Audit("lucky7-over")
	p.Until(`[...document.querySelectorAll("#pile > .card")].every((card) => {
		const box = card.getBoundingClientRect();
		return card.contains(document.elementFromPoint(box.x + box.width * 0.2, box.y + box.height * 0.2));
	})`) // each card's corner shows

	p.Follow("#replay-link")
	p.Click("#last")
	p.Wait(`#table[data-winner="1"]`)
	p.Audit("lucky7-replay")
}

func TestBrowserHostsLucky7ForFour(t *testing.T) {
	s := newSite(t)
	p := browsertest.Open(t)
	p.Go(s.listen() + "/rules/lucky7")
	p.Click("summary")
	p.Click("[name=speed][value=slow]")
	p.Follow("[name=opponent][value=online]")
	path := browsertest.Eval[string](p, "location.pathname")
	p.Audit("lucky7-alone")
	s.nextSeed(1)
	for range 3 {
		s.visitor().post(path + "/join").location()
	}
	p.Wait(`[data-seat="4"]`)
	p.Audit("lucky7-four-waiting")

	p.Click("#start")
	p.Wait("#pile > :nth-child(3)")
	for !p.Has(".lucky7-awards li + li") {
		p.Click(".pad")
		p.Run("new Promise((done) => setTimeout(done, 200))")
	}
	p.Audit("lucky7-four-playing")
	p.Click("#stop")
	p.WaitText("#message", "Player 1 stopped the dealer.")
	p.Audit("lucky7-four-stopped")
}

func TestBrowserWaitsForTheHostOfLucky7(t *testing.T) {
	s := newSite(t)
	host := s.visitor()
	path := host.sit("game", "lucky7", "opponent", "online")
	p := browsertest.Open(t)
	p.Go(s.listen() + path)
	p.Click("#join-button")
	p.Wait(".pad")
	p.WaitText(".lucky7-middle", "Waiting for host")
	p.Audit("lucky7-guest")
	host.play(path, "1 start")
	p.Wait("#pile [data-card]")
}
