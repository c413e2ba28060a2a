package web_test

import (
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"slapjack/game/queue"
	"slapjack/handlers/internal/sitetest"
	"slapjack/handlers/internal/web"
)

func TestHeavyPagesWaitInABoundedQueueWhileGamesGoOn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Member("Ada")
		path := ada.Sit()
		read, unread := ada.Play(path, "1 play", "1 resign").AttrOf("#replay-link", "href"), ada.Play(path, "1 again", "2 play", "1 play", "1 resign").AttrOf("#replay-link", "href")
		ada.Get(read).WantStatus(http.StatusOK)

		release := s.HoldCores()
		var waiting sync.WaitGroup
		for range queue.MostWaiting {
			waiting.Go(func() { s.Visitor().Get("/blackjack/solver").WantStatus(http.StatusOK) })
		}
		synctest.Wait()
		for _, refused := range []sitetest.Answer{
			ada.Get("/blackjack/charts"), ada.Get("/checkers/analysis"), ada.Get("/history.csv"), ada.Get(unread),
			ada.Post("/checkers/import", "pdn", "11-15"), ada.Post("/checkers/import", "pdn", strings.Repeat("11-15 * ", web.MaxBody)), s.Visitor().SignInAs("Ada"),
		} {
			refused.WantStatus(http.StatusTooManyRequests).WantText("main", "100 heavy pages are waiting")
		}
		ada.Get(read + "?step=1").WantStatus(http.StatusOK)
		ada.Play(ada.Sit(), "1 play").WantAttr("#pile", "data-count", "1")
		release()
		waiting.Wait()
	})
}

// fitAtOnce is how many uploads of 2 MB the server has in hand.
const fitAtOnce = 3

func TestRefusedUploadsThatAreStillArrivingTakeNoPlaceInTheQueue(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		begin := func(count int) (clients []net.Conn) {
			for range count {
				clients = append(clients, beginUpload(s, 2_000_000))
				sitetest.Wait(time.Millisecond)
			}
			return clients
		}
		hangUp := func(clients []net.Conn) {
			for _, client := range clients {
				s.Must(client.Close())
			}
			sitetest.Wait(time.Second)
		}
		queued := begin(fitAtOnce + web.MostUploadsWaiting)
		defer hangUp(begin(web.MostUploadsWaiting))
		hangUp(queued)
		s.Visitor().Post("/checkers/import", "pdn", "11-15 *"+strings.Repeat(" ", web.MaxBody)).WantStatus(http.StatusSeeOther)
	})
}

func TestLargeUploadsWaitUnreadInABoundedQueue(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		file := "11-15 *" + strings.Repeat(" ", 1_999_000)
		release := s.HoldCores()
		var waiting sync.WaitGroup
		for range fitAtOnce + web.MostUploadsWaiting {
			waiting.Go(func() { s.Visitor().Post("/checkers/import", "pdn", file).WantStatus(http.StatusSeeOther) })
			synctest.Wait()
		}
		s.Visitor().Post("/checkers/import", "pdn", file).WantStatus(http.StatusTooManyRequests).WantText("main", "40 uploads are waiting")
		release()
		waiting.Wait()
	})
}
