package handlers_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestTheFrontPageListsOnlyGamesUnderWay(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Sit()
		v.Finish("1")
		v.Get("/").WantCount(".resume li", 0).WantText("#daily-link", "4 tries left")
		v.Play(v.Sit("game", "checkers", "opponent", "bot"), "1 move 11-15")
		page := v.Get("/").WantCount(".resume li", 1).WantText(".resume", "Checkers", "Medium bot")
		v.Follow(v.Submit(page, ".resume form")).WantCount(".resume li", 0)
	})
}

func TestTheDailySlapJackIsAGameAgainstABot(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor().SignUpAs("Ada")
		path := v.Post("/daily", "game", "slapjack").Location()
		v.Get(path).WantText(`[data-seat="2"]`, "Medium bot")
		v.Play(path, "1 play")
		for range 30 {
			sitetest.Wait(5 * time.Second)
			v.Get(path)
		}
		v.Get("/practice").WantText("#slapjack .me", "Ada").WantCount("#slapjack form", 0).WantCount("#exercises a", 5)
		v.Get("/").WantText("#daily-link", "1 day in a row", "3 tries left")
	})
}

func TestNothingThatIsFoldedAwayDecides(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Get("/rules/slapjack").WantCount("[data-options][open]", 0).WantCount("[name=minutes]", 7).WantCount("[data-options] ~ * [name=opponent]", 3)
		v.Sit("remember", "on", "seats", "3", "bots", "2", "level", "hard", "opponent", "here")
		v.Get("/rules/slapjack").WantCount("[data-options][open] [value=hard][checked]", 1).WantCount("[name=bots]", 0)
	})
}

func TestWhoeverLosesTheirSeatIsToldWhy(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben, cy := s.Visitor(), s.Visitor(), s.Visitor()
		path := ada.Pair(ben, "seats", "4")
		cy.Post(path + "/join").Location()
		ada.Play(path, "1 free 3")
		cy.Get(path).WantText("#unseated", "taken off")
		for range 10 {
			sitetest.Wait(5 * time.Second)
			ben.Get(path)
		}
		ada.Get(path).WantText("#unseated", "You were away")
		s.Visitor().Get(path).WantCount("#unseated", 0)
	})
}

func TestPlayingAgainByDaysIsAChallenge(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Member("Ada"), s.Member("Ben")
		path := ada.Pair(ben, "game", "checkers", "days", "3")
		ada.Play(path, "1 move 11-15", "1 resign")
		for range 2 {
			ada.Play(path, "1 again").WantStatus(http.StatusOK)
		}
		sitetest.Wait(time.Hour)
		ben.Get("/").WantCount(`#your-turn [href^="/challenges/"]`, 1)
		ben.Play(path, "2 again").WantAttr("#table", "data-phase", "playing")
		ben.Get("/").WantCount(`[href^="/challenges/"]`, 0)
	})
}

func TestTheFrontPageLeadsBackToAMatchBetweenItsGames(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Visitor()
		path := ada.Sit("game", "checkers", "match", "3")
		ada.Get("/").WantCount("#in-progress li", 0)
		ada.Play(path, "1 move 11-15", "2 move 22-18", "2 resign")
		ada.Get("/").WantText("#in-progress li", "1 – 0").WantAttr("#in-progress a", "href", path)
		ada.Play(path, "1 again")
		ada.Get("/").WantText("#in-progress li", "–").WantCount("#in-progress li", 1)
	})
}

func TestBrowserTakesNoSecondTapOrEnterForAChoice(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.Member("Ben")
	url, p := s.Listen(), browsertest.Open(t)
	p.Go(url + "/signup")
	sitetest.FillIn(p, "Ada", sitetest.Password)
	p.Go(url + "/challenges")
	p.Run(`addEventListener("submit", (event) => { window.sent = true; event.preventDefault(); })`)
	p.Type("#name", "Ben")
	p.Press("Enter")
	p.Until("!window.sent")

	// The page's clock stands still, so every tap comes at once after the last.
	p.BeforeLoad("Date.now = () => 1")
	p.Go(url + "/practice")
	p.Audit("practice")
	const fillsThePage = `document.querySelector(%q).style.cssText = "position: fixed; inset: 0; z-index: 99"`
	p.Run(fmt.Sprintf(fillsThePage, "#checkers button"))
	p.Follow("#checkers button")
	p.Run(fmt.Sprintf(fillsThePage, "#show") + "; window.confirm = () => (sessionStorage.asked = true)")
	p.Tap("#show")
	p.Until("!sessionStorage.asked")
	p.Run("Date.now = () => 1000")
	p.Tap("#show")
	p.Wait("#line")
	p.Until("sessionStorage.asked")
}

func TestBrowserKeepsTheSeatDuringAReplay(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, ada := s.Listen(), s.Visitor()
	path, p := ada.Sit("opponent", "online", "game", "checkers"), browsertest.Open(t)
	p.Go(url + path)
	p.Follow("#join-button")
	ada.Play(path, "1 move 11-15", "1 resign")
	p.Click("#result summary")
	p.Wait("#result details[open]")
	ada.Play(path, "1 again")
	p.WaitText("#again", "Accept the rematch")
	p.Wait("#result details[open]")
	p.Follow("#replay-link")
	p.Wait("#back-to-table:not([hidden])")
	ada.Play(path, "1 again").WantCount("[data-away]", 0)
	p.Follow("#back-to-table")
	p.Click("#again")
	p.Wait(`#table[data-phase=playing][data-mine="2"]`)
}
