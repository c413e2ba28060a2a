package tables_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserHostsAPartyOfEight(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	host, guest := browsertest.Open(t), browsertest.Open(t)
	host.BeforeLoad(`navigator.share = async ({url}) => void (window.shared = url);
		navigator.wakeLock.request = async () => ((window.awake = true), {release: () => (window.awake = false)})`)
	host.Go(s.Listen())
	host.Audit("home")
	host.Follow(`.tile[href$=slapjack]`)
	host.Click("[name=preset][value=everything]")
	host.Click(`[name=seats][value="8"]`)
	host.Audit("set-up")
	host.Click("summary")
	host.Wait("[value=marriage]:checked")
	host.Click("[value=burn]")
	host.Wait("[value=own]:checked")
	host.Audit("set-up-options")
	host.Follow("[value=online]")
	host.Click("[data-share]")

	guest.Go(browsertest.Eval[string](host, "shared"))
	guest.Type("#join-name", "Wilhelmina Feather")
	guest.Click("[name=emblem][value=cat]")
	path := browsertest.Eval[string](host, "location.pathname")
	s.Visitor().Post(path+"/join", "name", "Ben").Location()
	guest.WaitText(`[data-seat="2"]`, "Ben")
	guest.Audit("party-join")
	guest.Follow("#join-button")
	host.Wait(`[data-seat="3"] [data-emblem=cat]`)

	host.Click(`.actions [popovertarget=seats]`)
	for seat := 4; seat <= 8; seat++ {
		host.Click(`#seats [value="1 addbot easy"]`)
		host.Wait(fmt.Sprintf(`[data-seat="%d"]`, seat))
	}
	host.Click(`[value="1 headstart 3 250"]`)
	guest.WaitText(`[data-seat="3"]`, "+0.25 s")
	host.Audit("party-seats")
	host.Click("#seats .close")
	host.Audit("party-waiting")

	s.Clock.Freeze()
	host.Click("#start")
	host.Until("window.awake")
	host.Press("KeyQ")
	sitetest.WaitForCard(guest, 1)
	s.Pass(path, 10*time.Second)
	host.Audit("party-playing")
	host.Resize(1920, 1080)
	host.Shot("party-1920")
	host.Until(`parseFloat(getComputedStyle(document.querySelector(".seat strong")).fontSize) >= 60`)
	host.Click("[popovertarget=help]")
	host.Audit("party-rules")
	host.Press("Escape")

	s.Pass(path, 5*time.Minute)
	guest.Wait(".standings li:nth-child(8)")
	guest.Audit("party-result")
	host.Until("!window.awake")
	host.Follow("#replay-link")
	host.Click("#last")
	host.Wait("[data-phase=over]")
	host.Audit("party-replay")
}

func TestBrowserSeatsFourAtOneTablet(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p := browsertest.Open(t)
	url := s.Listen()
	p.Go(url + "/rules/slapjack")
	p.Click("[value=ratscrew]")
	p.Click(`[name=seats][value="3"]`)
	p.Follow("[value=here]")
	p.Click(".actions [popovertarget=seats]")
	p.Type("#beside input", "Di")
	p.Follow("#beside button")
	s.Clock.Freeze()
	p.Click("#start")
	p.Wait("[data-phase=playing]")
	for card := 1; card <= 4 && p.Attr("#table", "data-turn") != ""; card++ {
		p.Click(".seat" + p.Attr("#table", "data-turn") + " .play")
		sitetest.WaitForCard(p, card)
	}
	p.Audit("four-sides")
	p.Press("KeyM")
	p.WaitText("#message", "Di")

	p.Go(url + "/rules/memory")
	p.Click(`[name=seats][value="6"]`)
	p.Follow("[value=bot]")
	p.Click("#start")
	p.Click("#board:not([aria-disabled]) #slot-0")
	p.Wait("#slot-0.up")
	p.Audit("memory-six")
}

func TestBrowserKeepsTheCardAndThePlacesReadableOnACrowdedPhone(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, p := s.Listen(), browsertest.Open(t)
	s.Clock.Freeze()
	for _, fields := range []string{"game=lucky7&seats=8&bots=4", "game=lucky7&seats=8&bots=6", "game=lucky7&seats=8&bots=4&cards=falling", "game=slapjack&seats=8&bots=4&preset=everything"} {
		p.Go(url)
		p.Go(browsertest.Eval[string](p, fmt.Sprintf(`fetch("/tables", {method: "POST", body: new URLSearchParams(%q)}).then((r) => r.url)`, fields)))
		p.Click("#start")
		p.Wait("[data-phase=playing]")
		s.Pass(p.URL(), 5*time.Second)
		p.Wait("#pile [data-card]")
		for _, size := range [][2]int64{{360, 640}, {667, 320}} {
			p.Resize(size[0], size[1])
			p.Shot(fmt.Sprint("crowded-", len(fields), "-", fields[len(fields)-1:], "-", size[0]))
			p.Until(`document.querySelector("#pile > :last-child").getBoundingClientRect().width >= 44`)
		}
	}
	s.Pass(p.URL(), 5*time.Minute)
	p.Centre(".standings li:last-child")
}
