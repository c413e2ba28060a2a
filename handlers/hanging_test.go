package handlers_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/a-h/templ"

	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/views/ui"
)

func TestGamesByDaysWakeWhileRoomsOpen(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		var games []string
		for range 30 {
			games = append(games, ada.Pair(bo, "game", "checkers", "days", "3"))
		}
		s.Restart()
		var requests sync.WaitGroup
		for i, path := range games {
			requests.Go(func() { ada.Get(path).WantAttr("#table", "data-mine", "1") })
			requests.Go(func() { s.Visitor().Post("/rooms", "name", fmt.Sprint("Host ", i)).Location() })
		}
		requests.Wait()
		s.Visitor().Get("/healthz").WantStatus(http.StatusOK)
	})
}

func TestTheHealthCheckFailsWhilePagesHang(t *testing.T) {
	t.Parallel()
	var stuck chan struct{}
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for range 2 {
			s.Visitor().Get("/healthz").WantStatus(http.StatusServiceUnavailable).WantText("body", "pages cannot be served")
		}
		close(stuck)
		s.Visitor().Get("/healthz").WantStatus(http.StatusOK)
	}, func(c *handlers.Config) {
		stuck = make(chan struct{})
		c.Proofread = func(ui.Site, templ.Component) { <-stuck }
	})
}
