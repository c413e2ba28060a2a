package room_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func joinIn(t *testing.T, url, name string) *browsertest.Page {
	p := browsertest.Open(t)
	p.Go(url)
	p.Type("#join0-name", name)
	p.Follow("#join0-new button")
	return p
}

// fromTheSofa checks a shared screen at a television's size.
func fromTheSofa(screen *browsertest.Page, name string) {
	screen.Resize(1920, 1080)
	screen.Until(`document.documentElement.scrollHeight <= 1080 && [...document.querySelectorAll("[data-member] bdi")].every((e) =>
		!e.offsetWidth || e.getBoundingClientRect().bottom <= 1080 && parseFloat(getComputedStyle(e).fontSize) >= 18)`)
	screen.Shot(name + "-1920")
}

func TestBrowserHasAGameNight(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, screen := s.Listen(), browsertest.Open(t)
	screen.Go(url)
	screen.Follow("#together a")
	screen.Audit("together")
	screen.Follow(`#new-room [value=no]`)
	screen.Run("window.samePage = true")
	p := &party{Site: s, path: browsertest.Eval[string](screen, "location.pathname")}

	host := joinIn(t, url+p.path, "Gran")
	used := screen.Attr("#steer-link", "href")
	screen.Click(".bar [popovertarget=steer]")
	screen.Wait("#steer:popover-open")
	host.Go(used)
	host.Follow("main form button")
	screen.Until(fmt.Sprintf(`document.getElementById("steer-link").href !== %q`, used))
	screen.Wait("#steer:not(:popover-open)")
	kid := browsertest.Open(t)
	kid.BeforeLoad(`navigator.vibrate = () => (window.buzzed = true)`)
	kid.Go(url)
	kid.Type("#code", screen.Text(".poster .code"))
	kid.Follow(`[action="/join"] button`)
	kid.Audit("room-join")
	kid.Type("#join0-name", "Wilhelmina Feather")
	kid.Follow("#join0-new button")
	kid.Follow("#pads-form button")
	kid.Audit("room-member")
	for range 3 {
		p.admit()
	}
	screen.WaitText("#roster", "5 players")
	screen.Audit("screen-gathering")
	fromTheSofa(screen, "screen-gathering")
	host.Audit("room-host")
	host.Follow(`[data-member="Kid Aa"] a`)
	host.Audit("room-managing")
	host.Follow("#headstart-form button")

	host.Follow("#tile-memory")
	screen.WaitText("#rules-card", "turn two cards")
	screen.Press("Escape")
	screen.Wait("#tile-slapjack:focus")
	screen.Press("ArrowRight", "ArrowLeft", "Enter")
	screen.Wait("#rules-card #play:focus")
	screen.Audit("screen-rules")
	fromTheSofa(screen, "screen-rules")
	s.NextSeed(sitetest.JackAt(t, 1))
	screen.Press("Enter")
	screen.Wait("[data-featured]")
	for i := range p.people {
		p.seenBy(i)
	}
	for _, page := range []*browsertest.Page{screen, host, kid} {
		page.Wait("#table[data-phase=playing]")
	}
	s.Clock.Freeze()
	table := p.seenBy(0).Table
	host.Press("KeyQ")
	sitetest.WaitForCard(screen, 1)
	s.Pass(table, time.Second)
	kid.Audit("pads")
	kid.Click(`[data-pad="slap"]`)
	sitetest.Eventually(t, "the slap arrives", func() bool { return s.Metric("slapjack_moves_total") == 2 })
	// The race closes within 300 ms, whenever the pad dated its press, and the verdict shows for a second.
	s.Pass(table, time.Second/2)
	screen.WaitText("#message", "Wilhelmina Feather slapped a Jack")
	kid.Until("window.buzzed")
	screen.Audit("screen-table")
	fromTheSofa(screen, "screen-table")

	for range 40 {
		s.Pass(table, 10*time.Second)
		for i := range p.people {
			p.seenBy(i)
		}
	}
	s.Clock.Thaw()
	for _, page := range []*browsertest.Page{screen, host, kid} {
		page.WaitText("#headline", "The standings so far")
	}
	screen.Wait("main:not(:has(#table)) #winners")
	fromTheSofa(screen, "screen-standings")
	host.Run("window.confirm = () => true")
	host.Follow("#end-form button")
	kid.Wait("#podium")
	screen.Wait("#podium")
	screen.Until("window.samePage")
	fromTheSofa(screen, "screen-ended")
	kid.Audit("room-ended")
	kid.Follow(`[href^="/evenings/"]`)
	kid.Audit("evening")
}

func TestBrowserShowsAFullArena(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	// The 63 have no open page, so in real time they would soon forfeit their games.
	s.Clock.Freeze()
	url, p := s.Listen(), gather(s, 63)
	screen := browsertest.Open(t)
	screen.Go(url + p.path + "/screen")
	kid := joinIn(t, url+p.path, "Zoë")
	// On a busy machine, a table may close between a page's loading and its asking for more.
	for _, page := range []*browsertest.Page{screen, kid} {
		page.Tolerate("(Not Found) " + url + "/t/")
	}
	screen.WaitText("#roster", "64 players")
	fromTheSofa(screen, "screen-64")
	p.host("play", "game", "checkers", "format", "arena").Location()
	kid.Wait("#table")
	screen.Wait("#table")
	kid.Audit("arena-table")

	first := kid.URL()
	kid.Run("window.confirm = () => true")
	kid.Click("[popovertarget=menu]")
	kid.Click(`[value$=" resign"]`)
	for i := 0; i < 20; i += 2 {
		p.people[i].Play(p.seenBy(i).Table, "1 resign")
	}
	s.Clock.Thaw()
	kid.Until(fmt.Sprintf(`location.href !== %q && !!document.querySelector("#table")`, first))
	screen.Wait("#time-left")
	fromTheSofa(screen, "screen-arena")
	p.host("end").Location()
	screen.Wait("main:not(:has(#table)) #podium")
	fromTheSofa(screen, "screen-podium")
	screen.Audit("screen-podium")
	kid.Wait("#podium")
}
