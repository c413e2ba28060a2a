package sitetest

import (
	"fmt"
	"testing"

	"slapjack/handlers/browsertest"
)

// OpenSlapJack starts a browser, and in it a game from the landing page or from its own.
func OpenSlapJack(t *testing.T, url, opponent string) *browsertest.Page {
	p := browsertest.Open(t)
	if opponent != "here" {
		url += "/rules/slapjack"
	}
	p.Go(url)
	p.Follow(`.hero [value="` + opponent + `"]`)
	return p
}

// WaitForCard waits until a card is on top of the pile.
func WaitForCard(p *browsertest.Page, number int) {
	p.Wait(fmt.Sprintf(`#pile[data-laid="%d"]`, number))
}

// FillIn sends a form that takes a name and a password.
func FillIn(p *browsertest.Page, name, password string) {
	p.Type("#name", name)
	p.Type("#password", password)
	p.Follow("form:has(#password) .primary")
}
