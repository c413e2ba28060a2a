package tables_test

import (
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestFirefoxPlaysSlapJackOnOneKeyboardAndBetweenDevices(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, firefox := s.Listen(), browsertest.OpenFirefox(t)
	p := firefox.NewProfile()
	s.NextSeed(sitetest.JackAt(t, 2))
	p.Go(url)
	p.Click(".hero .primary")
	p.Wait("#pile")
	p.Press("q")
	p.Press("p")
	p.Wait(`#pile[data-laid="2"]`)
	p.Shot("firefox-slapjack")
	p.Press("j")
	p.Wait(`[data-phase=playing] [data-seat="2"][data-cards="27"]`)
	p.Until("window.confirm = () => true")
	p.Click("[popovertarget=menu]")
	p.Click(`[value="1 resign"]`)
	p.Wait(`#table[data-winner="2"] [data-seat="2"][data-wins="1"]`)

	p.Go(url + "/rules/slapjack")
	p.Click(".hero [value=online]")
	friend := firefox.NewProfile()
	friend.Go(p.Until(`document.getElementById("invite-url")?.value`))
	s.NextSeed(sitetest.JackAt(t, 1))
	friend.Click("#join-button")
	friend.Wait(`#moves[data-mine="2"]`)
	p.Click(".pad.play")
	friend.Wait(`#pile[data-laid="1"]`)
	friend.Press("f")
	p.Wait(`[data-phase=playing] [data-seat="2"][data-cards="27"]`)
	friend.Until("window.confirm = () => true")
	friend.Click("[popovertarget=menu]")
	friend.Click("#leave button")
	p.Wait(`#table[data-winner="1"]`)
}
