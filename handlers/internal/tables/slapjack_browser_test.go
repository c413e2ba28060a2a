package tables_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"slapjack/game/cards"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserPlaysAWholeGameOfSlapJack(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(sitetest.SeedWhere(t, 3, func(pile []cards.Card) bool {
		return pile[0].Rank() != cards.Jack && pile[2].Rank() == cards.Jack
	}))
	url := s.Listen()
	p := browsertest.Open(t)
	p.Go(url)
	p.Audit("home")
	p.Follow(".hero .primary")
	p.WaitText("#message", "Player 1 plays with q and slaps with f")
	p.Audit("slapjack-opening")

	p.Press("KeyP")
	p.WaitText("#message", "Not yet, Player 2. It is Player 1's turn.")
	p.Press("KeyQ")
	sitetest.WaitForCard(p, 1)
	s.Clock.Freeze()
	p.Press("KeyJ")
	p.WaitText("#message", "Player 2 forfeits a card to Player 1")
	p.Shot("slapjack-bad-slap")
	s.Pass(p.URL(), time.Second)
	p.Wait(`[data-phase=playing] [data-seat="2"][data-cards="25"]`)
	p.Press("KeyP", "KeyQ")
	sitetest.WaitForCard(p, 3)
	p.Audit("slapjack-playing")
	p.Press("KeyF")
	p.WaitText("#message", "Player 1 slapped a Jack!")
	p.Shot("slapjack-good-slap")
	s.Pass(p.URL(), time.Second)
	p.Wait(`[data-phase=playing] [data-seat="1"][data-cards="28"]`)

	// Player 2 runs out first. Player 1 then deals until a Jack comes, and slaps it.
	playKeys := map[string]string{"1": "KeyQ", "2": "KeyP"}
	audited := false
	for laid := 0; ; laid++ {
		if laid == 3*cards.DeckSize {
			t.Fatal("no Jack came while Player 2 was out")
		}
		out := p.Has(`[data-seat="2"][data-cards="0"]`)
		if out && !audited {
			p.WaitText("#message", "Player 2 is out: only a Jack can save them. It is Player 1's turn.")
			p.Audit("slapjack-final-stage")
			audited = true
		}
		if out && p.Has(`#pile > [data-card^="J"]:last-child`) {
			break
		}
		version, _ := strconv.Atoi(p.Attr("#table", "data-version"))
		p.Press(playKeys[p.Attr("#table", "data-turn")])
		p.Until(fmt.Sprint(`document.getElementById("table").dataset.version > `, version))
	}
	p.Press("KeyF")
	p.Wait(`#table[data-phase=over][data-winner="1"] [data-seat="1"][data-wins="1"]`)
	p.WaitText("#message", "Player 1 wins! Player 1 slapped a Jack while Player 2 was out.")
	p.Until(`document.body.getAnimations().some((a) => a.effect.getComputedTiming().activeDuration === 10000)`)
	s.Pass(p.URL(), 10*time.Second)

	p.Wait(`[data-phase=playing] [data-seat="2"][data-cards="26"]`)
	p.Wait(`#pile[data-count="0"]`)
	p.Go(p.URL())
	p.Wait(`[data-seat="1"][data-wins="1"]`)
	p.Click(`[popovertarget=help]`)
	p.Audit("slapjack-rules-sheet")
}

func TestBrowserFitsTheLongestNames(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url := s.Listen()
	ada, ben := browsertest.Open(t), browsertest.Open(t)
	for p, name := range map[*browsertest.Page]string{ada: "Alexandria Featherstones", ben: "Maximiliano Wollstonecra"} {
		p.Go(url + "/name")
		p.Type("#who1-name", name)
		p.Follow("main .primary")
	}
	ada.Go(url + "/rules/slapjack")
	ada.Follow(".hero [value=online]")
	ben.Go(ada.URL())
	ben.Follow("#join-button")
	ada.Press("KeyQ")
	sitetest.WaitForCard(ada, 1)
	ben.Run(`document.querySelector('[value="2 resign"]').removeAttribute("data-confirm"); document.querySelector('[value="2 resign"]').click()`)
	ada.Wait("[data-phase=over]")
	ada.Audit("slapjack-over")

	ada.Go(url + "/name?seat=2")
	ada.Click(".chooser summary")
	ada.Type("#who2-name", "Wilhelmina Throckmortons")
	ada.Follow("main .primary")
	ada.Follow(".hero .primary")
	ada.Audit("slapjack-long-opening")
	burst(ada, 51)
	sitetest.WaitForCard(ada, 51)
	ada.Press("KeyQ")
	ada.WaitText("#message", "Not yet")
	ada.Prefer("forced-colors", "active")
	ada.Shot("forced-colours")
	ada.Audit("slapjack-long-reminder")
}
