package tables_test

import (
	"testing"
	"time"

	"slapjack/game/cards"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserPausesABotBehindTheRules(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(sitetest.SeedWhere(t, 2, func(pile []cards.Card) bool {
		return pile[0].Rank() != cards.Jack && pile[1].Rank() != cards.Jack && pile[0].Rank() != pile[1].Rank()
	}))
	p := browsertest.Open(t)
	// As in a browser from before popovers.
	p.BeforeLoad(`delete HTMLElement.prototype.popover; addEventListener("beforetoggle", (e) => e.preventDefault(), true)`)
	p.Go(s.Listen() + "/rules/slapjack")
	p.Click(".hero summary")
	p.Click(".hero [value=easy]")
	p.Press("Enter")
	p.WaitText(`[data-seat="2"]`, "Easy bot")

	s.Clock.Freeze()
	p.Press("KeyQ")
	sitetest.WaitForCard(p, 1)
	p.Click("[popovertarget=help]")
	p.Centre("#help.open h2")
	sitetest.Eventually(t, "the pause arrives", func() bool { return s.Metric("slapjack_moves_total") == 2 })
	s.Pass(p.URL(), 5*time.Second)
	s.Visitor().Get(browsertest.Eval[string](p, "location.pathname")).WantAttr("#pile", "data-laid", "1").WantAttr(`[data-seat="2"]`, "data-cards", "26")
	p.Press("Escape")
	s.Clock.Thaw()
	p.Wait(`[data-seat="2"]:not([data-cards="26"])`)
}

func TestBrowserAsksBeforeALossAndCountsDownToTheClaim(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p, rival := sitetest.OpenSlapJack(t, s.Listen(), "online"), s.Visitor()
	path := browsertest.Eval[string](p, "location.pathname")
	p.Resize(667, 320)
	p.Shot("invitation-667")
	p.Until(`document.getElementById("invite-url").getBoundingClientRect().bottom <= document.getElementById("invite").getBoundingClientRect().bottom`)
	rival.Post(path + "/join").Location()
	p.Wait("[data-phase=playing]")
	p.Press("KeyQ")
	sitetest.WaitForCard(p, 1)

	s.Clock.Freeze()
	s.Pass(path, 11*time.Second)
	p.Until(`/is away.\s+Claim the win in\s*0:[12]\d/.test(document.getElementById("aside").textContent)`)
	p.Audit("rival-away")
	p.Run("window.confirm = (question) => void (window.asked = question)")
	p.Click("[popovertarget=menu]")
	p.Click("#leave button")
	p.Until(`window.asked.includes("loses this game")`)
	p.Press("Escape")
	s.Pass(path, 30*time.Second)
	p.Wait("#claim")
	p.Audit("rival-gone")
	p.Click("#claim")
	p.Wait(`#table[data-winner="1"]`)
}

func TestBrowserNoticesADeadLine(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	proxy := browsertest.NewProxy(t, s.Listen(), 0)
	p := browsertest.Open(t)
	p.Tolerate("ERR_", "Failed to fetch", "abort")
	p.BeforeLoad(`addEventListener("htmx:sse:after:message", () => (window.heard = true))`)
	p.Go(proxy.URL)
	p.Follow(".hero .primary")
	p.Until("window.heard")
	proxy.Dead.Store(true)
	p.Wait("#offline:not([hidden])")
	proxy.Dead.Store(false)
	p.Wait("#offline[hidden]")

	p.SetOffline(true)
	p.Click("#mute")
	p.Wait("#mute[aria-pressed=true]")
}

func TestBrowserFitsLucky7OnAPhoneHeldFlat(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p := browsertest.Open(t)
	p.Resize(667, 320)
	p.Go(s.Listen() + "/rules/lucky7")
	p.Follow(".hero .primary")
	const apart = `(([jackpot, shoe, ...rest]) => [jackpot, shoe].every((a) => rest.every((b) => a.bottom <= b.top + 1 || b.bottom <= a.top + 1)))(
		[".lucky7-jackpot", ".lucky7-shoe", ".lucky7-key", ".plates", "#message"].map((part) => {
			const range = new Range();
			range.selectNodeContents(document.querySelector(part));
			return range.getBoundingClientRect();
		}))`
	p.Shot("lucky7-667")
	p.Until(apart)
	p.Click("#start")
	p.Wait("#pile [data-card]")
	p.Shot("lucky7-667-playing")
	p.Until(apart)
}
