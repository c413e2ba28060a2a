package tables_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func TestReactionsAreFewBriefAndNoPartOfTheGame(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game := range sitetest.Openings {
			v := s.Visitor()
			path := v.Sit("game", game)
			watcher := s.Visitor().Watch(path)
			v.Play(path, "1 react laugh", "1 react WOW", "1 react well-played").WantCount("#table[data-stake]", 0)
			watcher.Latest().WantText(`[data-seat="1"] .reaction`, "Well played")
			v.Play(path, "1 react luck").WantAttr(".reaction", "data-reaction", "well-played")
			sitetest.Wait(4 * time.Second)
			v.Get(path).WantCount(".reaction", 0)
			v.Play(path, "1 react luck", "1 react oops").WantAttr(".reaction", "data-reaction", "luck")
			v.Play(path, "1 react hello").WantStatus(http.StatusBadRequest)
			s.Visitor().Play(path, "1 react luck").WantStatus(http.StatusForbidden)
		}
	})
}

func TestBrowserSendsAndHidesReactions(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	rival, p := s.Visitor(), browsertest.Open(t)
	path := rival.Sit("opponent", "online")
	p.Go(s.Listen() + path)
	p.Follow("#join-button")
	s.Clock.Freeze()
	p.Click("#react")
	p.Audit("reactions")
	p.Click(`[value="2 react applause"]`)
	p.Until(`document.querySelector('[data-seat="2"] .reaction')?.checkVisibility()`)
	p.Shot("reaction")
	p.Click("#react")
	p.Click("#hide-reactions")
	p.Go(p.URL())
	rival.Play(path, "1 react laugh")
	p.Until(`document.querySelector('[data-seat="1"] .reaction')?.checkVisibility() === false`)
}
