package account_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"

	"slapjack/game"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserSignsUpPlaysAndFindsItOnAnotherDevice(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	// Plain HTTP on a name other than localhost, as on a home network.
	url := strings.Replace(s.Listen(), "127.0.0.1", browsertest.LANHost, 1)
	laptop := browsertest.Open(t)
	laptop.Tolerate("422", "404")
	for _, path := range []string{"/history", "/leaderboard", "/nowhere", "/name", "/rules/slapjack"} {
		laptop.Go(url + path)
		laptop.Audit("empty" + strings.ReplaceAll(path, "/", "-"))
	}
	laptop.Follow(".hero .primary")
	laptop.Click(".chip[popovertarget=who2]")
	laptop.Audit("names")
	laptop.Type("#who2-name", "Ben")
	laptop.Follow("#who2-new button")
	laptop.WaitText(`[data-seat="2"]`, "Ben")
	laptop.Click(".chip[popovertarget=who1]")
	laptop.Follow(`#who1 a[href^="/signin"]`)
	laptop.Follow(`a[href^="/signup"]`)
	sitetest.FillIn(laptop, "Zoë", "short")
	laptop.Audit("signup-error")
	sitetest.FillIn(laptop, "Zoë", sitetest.Password)
	laptop.Press("KeyQ", "KeyP", "KeyQ")
	sitetest.WaitForCard(laptop, 3)
	laptop.Run("window.confirm = () => true")
	laptop.Click("[popovertarget=menu]")
	laptop.Click(`[value="2 resign"]`)
	laptop.WaitText("#message", "Zoë wins!")

	phone := sitetest.OpenSlapJack(t, url, "bot")
	browsertest.Call(phone, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	phone.Press("KeyQ")
	phone.Run(`document.querySelector('[value="1 resign"]').removeAttribute("data-confirm"); document.querySelector('[value="1 resign"]').click()`)
	phone.Wait("[data-phase=over]")
	phone.Go(url + "/signin")
	phone.Audit("signin")
	sitetest.FillIn(phone, "zoË", sitetest.Password)
	phone.Audit("guest-games")
	phone.Follow("[name=guest]")
	phone.Follow(`.bar a[href="/history"]`)
	phone.Wait("[data-result=loss]")

	phone.Follow("[data-result=win] a")
	phone.Press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
	phone.Wait(`#live[data-step="2"] #pile[data-laid="2"]`)
	phone.Audit("replay")
	phone.Click("#first")
	sitetest.WaitForCard(phone, 0)
	phone.Click("#autoplay")
	phone.WaitText("#message", "Zoë wins!")

	s.Visitor().SignUpAs("Cy")
	var batch game.Batch
	for n := range 40 {
		batch.Results = append(batch.Results, sitetest.MadeUpGame(t, n, sitetest.PlayerID(t, s.Store, "Zoë"), sitetest.PlayerID(t, s.Store, []string{"Ben", "Cy"}[n%2])))
	}
	s.Must(s.Store.SaveBatch(t.Context(), batch))
	phone.Go(url + "/history")
	phone.WaitText("[data-result] time", "Jan 3, 2026, 12:00")
	phone.Audit("history")
	phone.Click("#older a")
	phone.Until(fmt.Sprint(`document.querySelectorAll("[data-result]").length === `, 42))
	phone.Follow("[data-result]:last-of-type a")
	phone.Run("history.back()")
	phone.Until(fmt.Sprint(`document.querySelectorAll("[data-result]").length === `, 42))
	for _, path := range []string{"/leaderboard", "/players/Cy", "/account"} {
		phone.Go(url + path)
		phone.Run(`document.querySelector("details")?.setAttribute("open", "")`)
		phone.Audit(strings.Split(path, "/")[1])
	}
}

func TestBrowserShowsBothAccountsAndKeepsNoPassword(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	url := sitetest.New(t).Listen()
	browsertest.Call(p, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: t.TempDir()})
	for seat, name := range []string{"Wilhelmina Featherstone", "Bartholomew Longname"} {
		p.Go(fmt.Sprint(url, "/signup?seat=", seat+1))
		sitetest.FillIn(p, name, sitetest.Password)
	}
	p.Go(url + "/account")
	p.Until(`document.querySelectorAll(".bar .chip").length === 2`)
	p.Audit("two-accounts")
	p.Run(`document.querySelector("[data-download]").closest("details")?.setAttribute("open", "")`)
	p.Type("[data-download] [type=password]", sitetest.Password)
	p.Press("Enter")
	p.Until(`document.querySelector("[data-download] [type=password]").value === ""`)
	p.Follow(`[action="/signout"] button`)
	p.Until(`document.querySelector(".bar nav").textContent.match(/Wilhelmina|Bartholomew/g).join() === "Bartholomew"`)
}

func TestBrowserChangesPlayerInTwoTapsAndNeverBlocksTheGame(t *testing.T) {
	t.Parallel()
	url, p := sitetest.New(t).Listen(), browsertest.Open(t)
	for i, name := range []string{"Mia", "Grandpa", "Wilhelmina Featherstone", "Ben"} {
		p.Go(url + "/who")
		if i > 0 {
			p.Click(".chooser summary")
		}
		p.Type("#who1-name", name)
		p.Follow("#who1-new button")
	}
	p.Follow(".bar .chip")
	p.Audit("who")
	p.Follow(".face-tile:nth-of-type(3)")
	p.WaitText(".bar .chip", "Mia")

	p.Follow(".hero .primary")
	p.Audit("line-up")
	p.Follow("#line-up > :nth-child(2) .face-tile:nth-child(2)")
	p.WaitText(`[data-seat="2"]`, "Grandpa")
	p.Press("KeyQ")
	sitetest.WaitForCard(p, 1)
	p.Until(`!document.getElementById("line-up").offsetWidth`)
	p.Click(".chip[popovertarget=who1]")
	p.Audit("who-at-a-table")
	p.Go(url + "/account")
	p.Run(`document.querySelectorAll("details").forEach((d) => (d.open = true))`)
	p.Audit("guest")
	p.Follow("#handover button")
	p.Audit("hand-over")
	p.Go(p.Attr("#pass", "value"))
	p.Audit("pass")
}
