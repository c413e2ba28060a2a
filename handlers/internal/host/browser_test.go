package host_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"slapjack/handlers"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserRunsASiteForMembers(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t, sitetest.ForMembers)
	url, p := s.Listen(), browsertest.Open(t)
	p.Go(url + s.ClaimPath())
	p.Audit("host-claim")
	sitetest.FillIn(p, "Ms Okafor", sitetest.Password)
	p.Follow(`[href="/host"]`)
	p.Audit("host-health")

	p.Follow(`[href="/host/groups"]`)
	p.Audit("host-groups")
	p.Follow(`[href="/host/players"]`)
	p.Click("#new-account summary")
	p.Type("#name", "Big Stinky")
	p.Follow("#new-account button")
	p.Audit("host-sheet")
	browsertest.Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	p.Until(`!document.querySelector("header").checkVisibility() && document.querySelector(".slips").checkVisibility()`)
	p.Shot("host-sheet-print")
	slip := p.Scan(".slips .qr")
	browsertest.Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})

	pupil := browsertest.Open(t)
	pupil.Tolerate("403")
	pupil.Go(url)
	pupil.Audit("members-sign-in")
	pupil.Go(slip)
	pupil.Follow("main .primary")
	pupil.Follow(`.hero [value="here"]`)
	pupil.WaitText("#table", "Big Stinky")

	p.Follow(`[href="/host/live"]`)
	p.Audit("host-live")
	p.Follow(`[href="/host/players"]`)
	p.Audit("host-players")
	p.Follow(`#players a`)
	p.Run(`document.querySelector("#name").value = ""`)
	p.Type("#name", "Sam")
	p.Click("[name=lock]")
	p.Follow("#rename button")
	p.Audit("host-player")
	pupil.WaitText("#table", "Sam")
	p.Follow("#suspend")
	p.Audit("host-question")
	p.Follow("#question button")
	pupil.WaitText("h1", "Sign in")

	p.Follow(`[href="/host/invitations"]`)
	p.Follow("#invite button")
	p.Audit("host-invitations")
	pupil.Go(p.Scan("[data-invitation] .qr"))
	sitetest.FillIn(pupil, "Gran", sitetest.Password)
	pupil.WaitText("header", "Gran")
	p.Follow(`[href="/host/log"]`)
	p.Audit("host-log")
}

func TestBrowserPlaysFirstAndSetsTheSiteUpLater(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, p := s.Listen(), browsertest.Open(t)
	s.Machine.Addresses = []handlers.Origin{origin("wlan0", "192.168.1.20"), origin("vboxnet0", "192.168.56.1")}
	p.Go(url + s.ClaimPath())
	p.Audit("first-page")
	p.Follow("#play-now")
	p.Press("KeyQ")
	sitetest.WaitForCard(p, 1)

	p.Go(url + "/rooms")
	p.Follow("#new-room button")
	screen := p.URL()
	p.Until(`!document.querySelector(".qr")`)
	p.Audit("screen-unreachable")
	p.Follow(".poster .button")
	sitetest.FillIn(p, "Ada", sitetest.Password)
	p.Audit("set-up")
	p.Follow("#set-up button")
	if scanned := p.Scan(".poster .qr"); scanned != wifi+strings.TrimSuffix(strings.TrimPrefix(screen, url), "/screen") {
		t.Errorf("on %s, the code leads to %s", p.URL(), scanned)
	}

	p.Go(url + "/host/settings")
	p.Audit("host-settings")
	p.Run(`document.querySelector("#name").value = ""`)
	p.Type("#name", "Okafor Nwosu Adeyemi Balogun Chukwuemeka")
	p.Press("Enter")
	p.WaitText("#notice", "saved")
	p.Audit("host-settings-named")
	p.Go(url + "/rules/memory")
	p.Follow("[name=opponent][value=online]")
	if scanned := p.Scan("#invite .qr"); scanned != wifi+strings.TrimPrefix(p.URL(), url) {
		t.Errorf("a table's code leads to %s", scanned)
	}
}
