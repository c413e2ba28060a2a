package tables_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestBrowserPlaysAWholeGameOfLucky7(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(lucky7Opening(t, "7 7 7"))
	url := s.Listen()
	p := browsertest.Open(t)
	p.Go(url + "/rules/lucky7")
	p.Audit("lucky7-rules")
	p.Click("summary")
	p.Click("[name=speed][value=slow]")
	p.Follow(".hero .primary")
	p.Audit("lucky7-waiting")
	p.Press("KeyJ")
	p.WaitText("#message", "Nothing to slap yet")

	s.Clock.Freeze()
	p.Click("#start")
	p.Wait(".lucky7-count")
	p.Audit("lucky7-countdown")
	s.Pass(p.URL(), 1500*time.Millisecond)
	for i, key := range []string{"KeyJ", "KeyJ", "KeyF"} {
		s.Pass(p.URL(), 1500*time.Millisecond)
		sitetest.WaitForCard(p, i+1)
		p.Press(key)
		p.Wait(fmt.Sprint("#award-", i+1))
	}
	p.Wait(`#table[data-winner="1"] [data-seat="1"][data-wins="1"]`)
	p.WaitText("#message", "Player 1 wins! Player 1 slapped three 7s.")
	p.WaitText(".lucky7-awards li:first-child", "Three sevens 77 + Lucky seven 7 + Pair 3")
	p.WaitText(`[data-seat="2"]`, "2 sevens")
	p.Audit("lucky7-over")
	p.Until(`[...document.querySelectorAll("#pile > .card")].every((card) => {
		const box = card.getBoundingClientRect();
		return card.contains(document.elementFromPoint(box.x + box.width * 0.2, box.y + box.height * 0.2));
	})`) // each card's corner shows

	p.Follow("#replay-link")
	p.Click("#last")
	p.Wait(`#table[data-winner="1"]`)
	p.Audit("lucky7-replay")
}

func TestBrowserHostsLucky7ForEight(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p := browsertest.Open(t)
	p.Go(s.Listen() + "/rules/lucky7")
	p.Click("summary")
	p.Click("[name=speed][value=slow]")
	p.Click(`[name=seats][value="8"]`)
	p.Follow("[name=opponent][value=online]")
	path := browsertest.Eval[string](p, "location.pathname")
	p.Audit("lucky7-alone")
	seed := lucky7Opening(t, "2 5 7")
	for range 7 {
		s.NextSeed(seed)
		s.Visitor().Post(path + "/join").Location()
	}
	p.Wait(`[data-seat="8"]`)
	p.Audit("lucky7-eight-waiting")

	s.Clock.Freeze()
	p.Click("#start")
	p.Wait(".lucky7-count")
	s.Pass(path, 1500*time.Millisecond)
	for card := 1; card <= 3; card++ {
		s.Pass(path, 1500*time.Millisecond)
		sitetest.WaitForCard(p, card)
	}
	p.Click(".pad")
	sitetest.Eventually(t, "the slap arrives", func() bool { return s.Metric("slapjack_moves_total") == 2 })
	s.Pass(path, time.Second)
	p.Wait(".lucky7-awards li")
	p.Audit("lucky7-eight-playing")
	p.Run("window.confirm = () => true")
	p.Click("#stop")
	p.WaitText("#message", "Player 1 stopped the dealer.")
	p.Audit("lucky7-eight-stopped")
}

func TestBrowserWaitsForTheHostOfLucky7(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	host := s.Visitor()
	path := host.Sit("game", "lucky7", "opponent", "online")
	p := browsertest.Open(t)
	p.Go(s.Listen() + path)
	p.Click("#join-button")
	p.Wait(".pad")
	p.WaitText(".lucky7-middle", "Waiting for the start")
	p.Audit("lucky7-guest")
	host.Play(path, "1 start")
	p.Wait("#pile [data-card]")
}
