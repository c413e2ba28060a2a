package host_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"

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
	browsertest.Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})

	pupil := browsertest.Open(t)
	pupil.Tolerate("403")
	pupil.Go(url)
	pupil.Audit("members-sign-in")
	pupil.Go(p.Attr(".slips li:last-child", "data-link"))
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
	pupil.Go(p.Attr("[data-invitation] input", "value"))
	sitetest.FillIn(pupil, "Gran", sitetest.Password)
	pupil.WaitText("header", "Gran")
	p.Follow(`[href="/host/log"]`)
	p.Audit("host-log")
}
