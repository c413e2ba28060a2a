package tables_test

import (
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

// runFor is the server being up for a long time, which even the fake clock would be slow to pass.
func runFor(s *sitetest.Site, d time.Duration) {
	s.Stop()
	s.SQL(`UPDATE site SET uptime_ms = uptime_ms + ?`, d.Milliseconds())
	s.Start()
}

func TestAGameByDaysSleepsInTheDatabaseAndFollowsBothAccounts(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo, guest := s.Member("Ada"), s.Member("Bo"), s.Visitor()
		guest.Post("/tables", "game", "checkers", "opponent", "online", "days", "3").WantStatus(http.StatusForbidden).WantText("h1", "Add a password")
		ada.Post("/tables", "game", "memory", "opponent", "online", "days", "3").WantStatus(http.StatusBadRequest).WantText("#problem", "cannot be played by days")
		ada.Post("/tables", "game", "checkers", "opponent", "online", "days", "2").WantStatus(http.StatusBadRequest)
		path := ada.Sit("game", "checkers", "opponent", "online", "days", "3")
		guest.Post(path+"/join").WantStatus(http.StatusForbidden).WantCount("main [href*='/signup?next=']", 1)
		sitetest.Wait(40 * time.Minute)
		ada.Get("/").WantText("#in-progress", "Waiting for a friend")
		bo.Post(path + "/join").Location()
		ada.Play(path, "1 move 11-15", "1 draw").WantText("#aside", "Bo has 3 days to move")

		if sitetest.Wait(3 * time.Minute); s.Metric("slapjack_tables") != 0 {
			t.Error("the table is still in memory")
		}
		bo.Post("/signout").Location()
		s.Restart()
		phone := s.Visitor()
		phone.SignInAs("Bo")
		phone.Get("/").WantText("#your-turn", "Ada", "2 days left").WantAttr("#your-turn a", "href", path)
		if ada.Get("/").WantCount("#your-turn", 0); s.Metric("slapjack_tables") != 0 {
			t.Error("starting, or the front page, loads the table")
		}
		bo.Play(path, "2 move 24-20").WantStatus(http.StatusForbidden)
		phone.Play(path, "2 claim").WantAttr("#table", "data-phase", "playing").WantCount("#ck-accept", 1).WantCount("[data-awaited]", 1)
		phone.Play(path, "2 move 24-20")
		ada.Get("/").WantText("#your-turn", "Bo")
		ada.Play(path, "1 resign").WantText("#result", "Rating -")
	})
}

func TestTimeRunsOutOnlyWhileTheServerIsUp(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		path, unbegun := ada.Pair(bo, "game", "checkers", "days", "1"), ada.Pair(bo, "game", "checkers", "days", "1")
		ada.Play(path, "1 move 11-15")
		runFor(s, 23*time.Hour+50*time.Minute)
		s.Stop()
		sitetest.Wait(10 * 24 * time.Hour)
		s.Start()
		sitetest.Wait(8 * time.Minute)
		bo.Get("/").WantText("#your-turn", "minute")

		sitetest.Wait(3 * time.Minute)
		bo.Get("/history").WantCount("[data-result]", 1).WantCount("[data-result=loss]", 1).WantText("[data-result]", "time")
		ada.Get("/").WantText("#in-progress", "Finished")
		ada.Get(path).WantAttr("#table", "data-winner", "1")
		ada.Get(unbegun).WantText("#message", "does not count")

		runFor(s, 3*24*time.Hour)
		sitetest.Wait(2 * time.Minute)
		ada.Get(path).WantStatus(http.StatusNotFound)
		ada.Get("/").WantCount("#waiting li", 0)
	})
}

func TestDeletingAnAccountEndsItsGamesByDays(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := s.Member("Ada"), s.Member("Bo")
		path := ada.Pair(bo, "game", "checkers", "days", "7")
		ada.Play(path, "1 move 11-15")
		bo.Play(path, "2 move 24-20")
		s.Restart()
		bo.Post("/account/export", "password", sitetest.Password).WantText("body", "gamesByDays", path)
		bo.Post("/account/delete", "password", sitetest.Password).Location()
		sitetest.Wait(time.Second)
		ada.Get("/history").WantCount("[data-result=win]", 1)
		ada.Get(path).WantNoText("#table", "Bo")
	})
}

func BenchmarkRestartWithGamesByDays(b *testing.B) {
	for _, games := range []int{1, 10_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			s := sitetest.New(b)
			ada := s.Member("Ada")
			ada.Play(ada.Pair(s.Member("Bo"), "game", "checkers", "days", "3"), "1 move 11-15")
			s.Stop()
			s.SQL(`WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
				INSERT INTO slow_tables SELECT i, first_id, second_id, turn_id, over, due_ms, state FROM n, slow_tables WHERE i > 1`, games)
			s.Start()
			for b.Loop() {
				s.Restart()
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
		})
	}
}
