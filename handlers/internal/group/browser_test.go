package group_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserMakesAFamilyAndAddsAPhone(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, p := s.Listen(), browsertest.Open(t)
	p.Go(url)
	p.Follow("#groups-link")
	p.Audit("groups-new")
	p.Type("#name", "Vossens")
	p.Run(`document.querySelector("#names").value = "Mia\nLeo\nOpa"`)
	p.Type("#organiser", "Ada")
	p.Type("#password", sitetest.Password)
	p.Follow("#new-group .primary")
	page := p.URL()
	storeLesson(s, page, 250, "Mia", "Opa", "Leo")
	p.Go(page)
	p.WaitText("#verdict", "Mia leads")
	p.Audit("family")

	phone := browsertest.Open(t)
	phone.Go(p.Attr("#family-link", "value"))
	phone.Audit("family-join")
	phone.Follow("#join-family button")
	phone.Follow(`.face-tile[value="` + idOf(s, "Opa") + `"]`)
	phone.WaitText("#standings .me", "Opa")

	p.Follow(`.tabs [href$="/settings"]`)
	p.WaitText("#devices", "Opa")
	p.Audit("family-settings")
	p.Go(page)
	p.Follow("#start .primary")
	phone.Go(url)
	phone.WaitText("#groups", "Join the game night")
}

func TestBrowserRunsAClass(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, p := s.Listen(), browsertest.Open(t)
	p.Go(url + "/signup")
	sitetest.FillIn(p, "Ms Okafor", sitetest.Password)
	p.Go(url + "/groups?kind=class")
	p.Type("#name", "4B")
	p.Run(`document.querySelector("#names").value = "Voss, Ida\nMia Holt\nMia Berg"`)
	p.Follow("#new-group .primary")
	page := p.URL()
	storeLesson(s, page, 500, "Ida", "Mia H.", "Mia B.")
	storeLesson(s, page, 420, "Ida", "Mia H.")

	p.Follow(`.tabs [href$="/members"]`)
	p.Audit("class-pupils")
	p.Follow(`.tabs [href$="/report"]`)
	p.WaitText("#report", "80 ms faster")
	p.Audit("class-report")
	p.Follow("#report a")
	p.Audit("class-trend")
	p.Follow(`.tabs [href$="/slips"]`)
	p.Follow("#renew .primary")
	p.Audit("class-slips")
	browsertest.Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	p.Until(`!document.querySelector("h1").checkVisibility() && document.querySelector(".slips").checkVisibility()`)

	home := browsertest.Open(t)
	home.Go(p.Attr(".slips li", "data-link"))
	home.Follow("main .primary")
	home.Follow("#groups a")
	home.WaitText("#standings .me", "Ida")
	home.Audit("class")
}
