package challenge_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/sitetest"
)

func TestAChallengeIsAcceptedOnceAndSeatsBoth(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo, cy := s.Member("Ada"), s.Member("Bo"), s.Member("Cy")
		for _, g := range []string{"slapjack", "lucky7", "memory", "checkers"} {
			sent := ada.Post("/challenges", "name", " bo", "game", g).Location()
			ada.Post("/challenges", "name", "Bo", "game", g)
			bo.Get("/").WantAttr("#your-turn a", "href", sent).WantCount("#your-turn [href^='/challenges']", 1)
			cy.Post(sent, "answer", "accept").WantStatus(http.StatusNotFound)
			ada.Post(sent, "answer", "accept").WantStatus(http.StatusBadRequest)
			table := bo.Post(sent, "answer", "accept").Location()
			if again, mine := bo.Follow(bo.Post(sent, "answer", "accept")).Location(), ada.Get(sent).Location(); again != table || mine != table {
				t.Errorf("%s: the tables are %s, %s and %s", g, table, again, mine)
			}
			ada.Get(table).WantAttr("#table", "data-game", g).WantAttr("#table", "data-mine", "2")
			ada.Post(table + "/leave")
		}
	})
}

func TestAChallengerWhoHasGoneLosesNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		table := bo.Post(ada.Post("/challenges", "name", "Bo", "game", "checkers").Location(), "answer", "accept").Location()
		bo.Play(table, "1 move 11-15")
		sitetest.Wait(3 * time.Minute)
		bo.Play(table, "1 claim").WantAttr("#table", "data-phase", "over")
		ada.Get("/history").WantCount("[data-result]", 0)
	})
}

func TestChallengesAreDeclinedExpireAndAreBlocked(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		send := func(more ...string) sitetest.Answer {
			return ada.Post("/challenges", append(more, "name", "Bo", "game", "checkers")...)
		}
		ada.Post("/challenges", "name", "Ada").WantText(".error", "No other account")
		s.Visitor().Post("/challenges", "name", "Ada").WantStatus(http.StatusForbidden)
		bo.Post(send().Location(), "answer", "decline")
		ada.Get("/").WantText("#in-progress", "Bo declined")

		live, slow := send().Location(), send("days", "3").Location()
		sitetest.Wait(11 * time.Minute)
		bo.Follow(bo.Post(live, "answer", "accept")).WantText("#state", "expired")
		bo.Get("/").WantCount("#your-turn li", 1)
		bo.Post(slow, "answer", "block")
		bo.Get("/").WantCount("#your-turn li", 0)
		send().WantStatus(http.StatusForbidden).WantText(".error", "blocked")
		bo.Post("/account/export", "password", sitetest.Password).WantText("body", `"blocked":["Ada"]`)
		bo.Post("/blocks", "unblock", bo.Get("/challenges").AttrOf("#blocked button", "value")).Location()

		slow = send("days", "3").Location()
		ada.Post("/signout")
		table := bo.Post(slow, "answer", "accept").Location()
		ada.Get(table).WantAttr("#table", "data-mine", "")
		bo.Play(table, "1 move 11-15").WantText("#aside", "Ada has 3 days")
	})
}

func TestNeitherSideOfAChallengePassesTheLimitOnGamesByDays(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo, cy := s.Member("Ada"), s.Member("Bo"), s.Member("Cy")
		for range seating.MostSlowGames - 1 {
			ada.Sit("game", "checkers", "opponent", "online", "days", "3")
		}
		send := func(to string) string {
			return ada.Post("/challenges", "name", to, "game", "checkers", "days", "3").Location()
		}
		toBo, toCy := send("Bo"), send("Cy")
		table := bo.Post(toBo, "answer", "accept").Location()
		cy.Post(toCy, "answer", "accept").WantStatus(http.StatusTooManyRequests).WantText("body", "Ada has 50 games by days")

		bo.Play(table, "1 move 11-15", "1 resign", "1 again")
		cy.Post(toCy, "answer", "accept").Location()
		ada.Post(table+"/moves", "move", "2 again").WantStatus(http.StatusTooManyRequests)
	})
}

func TestAChallengeIsUsedUpOnlyOnceItsTableIsStored(t *testing.T) {
	t.Parallel()
	for days, tables := range map[string]string{"0": "live_tables", "3": "slow_tables"} {
		sitetest.OnFakeClock(t, func(s *sitetest.Site) {
			ada, bo := s.Member("Ada"), s.Member("Bo")
			sent := ada.Post("/challenges", "name", "Bo", "game", "checkers", "days", days).Location()
			s.SQL(`CREATE TRIGGER refuse BEFORE INSERT ON ` + tables + ` BEGIN SELECT raise(ABORT, 'no'); END`)
			bo.Post(sent, "answer", "accept").WantStatus(http.StatusServiceUnavailable).WantText("h1", "could not be stored")
			s.SQL(`DROP TRIGGER refuse`)
			bo.Get(bo.Post(sent, "answer", "accept").Location()).WantAttr("#table", "data-mine", "1")
		})
	}
}

func TestBrowserTabSaysWhoseTurnItIs(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, ada, bo := s.Listen(), browsertest.Open(t), browsertest.Open(t)
	for name, p := range map[string]*browsertest.Page{"Ada": ada, "Bo": bo} {
		p.Go(url + "/signup")
		sitetest.FillIn(p, name, sitetest.Password)
	}
	const marked = `document.title.startsWith("Your turn") && document.querySelector("link[rel=icon]").href.includes("icon-turn")`
	ada.Go(url + "/players/Bo")
	ada.Follow("#challenge-link")
	ada.Audit("challenge-new")
	ada.Follow(`[name=days][value="3"]`)
	bo.Until(marked)
	bo.Audit("home-your-turn")
	bo.Follow("#your-turn a")
	bo.Audit("challenge-received")
	bo.Follow("[value=accept]")
	bo.Until(marked)
	bo.Audit("days-table")
	ada.Wait("#table")

	// A hidden tab has no stream.
	ada.Run(`Object.defineProperty(document, "hidden", {value: true}); document.dispatchEvent(new Event("visibilitychange"))`)
	bo.Click("#square11")
	bo.Wait("button#square15")
	bo.Click("#square15")
	bo.Until("!(" + marked + ")")
	ada.Until(marked)
}

func TestAMatchByDaysGoesOnWithoutAChallenge(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		table := ada.Pair(bo, "game", "checkers", "days", "3", "match", "3")
		ada.Play(table, "1 move 11-15", "1 resign")
		sitetest.Wait(time.Hour)
		ada.Play(table, "1 again").WantCount("#again", 0)
		bo.Get("/").WantNoText("main", "A challenge")
		bo.Play(table, "2 move 11-15")
		ada.Play(table, "1 resign").WantAttr("#match", "data-winner", "2")
		ada.Play(table, "1 again")
		bo.Get("/").WantText("#your-turn", "A challenge")
	})
}
