package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"slapjack/handlers/internal/sitetest"
)

func refuse(s *sitetest.Site, event, condition, how string) {
	s.SQL(fmt.Sprintf(`CREATE TRIGGER refuse BEFORE %s WHEN %s BEGIN SELECT raise(%s, 'refused'); END`, event, condition, how))
}

func TestARejectedResultIsSetAsideAndTheRestAreStored(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for i, how := range []string{"ABORT", "FAIL", "ROLLBACK"} {
			refuse(s, "INSERT ON seats", "new.game = 'memory' AND new.seat = 2", how)
			v.Play(v.Sit("game", "memory"), "1 flip 0", "2 resign").WantText("#message", "wins!", "kept for the host").WantCount("#replay-link", 0)
			v.Finish("2")
			v.Get("/healthz").WantStatus(http.StatusOK)
			s.Restart()
			v.Get("/history").WantCount("[data-result]", 2*i+1)
			if stored, err := s.Store.RetrySetAside(s.Context()); stored != 0 || err != nil || s.Metric("slapjack_set_aside") != 1 {
				t.Errorf("%s: %d stored, %v, %d set aside", how, stored, err, s.Metric("slapjack_set_aside"))
			}
			s.SQL(`DROP TRIGGER refuse`)
			if stored, err := s.Store.RetrySetAside(s.Context()); stored != 1 || err != nil || s.Metric("slapjack_set_aside") != 0 {
				t.Errorf("%s: %d stored later, %v", how, stored, err)
			}
		}
		v.Get("/history").WantText(".tally", "6 wins")
		if n := strings.Count(s.Log.String(), "rejected a result"); n != 3 {
			t.Errorf("the log reports %d", n)
		}
	})
}

func TestARejectedTableIsSetAsideAndComesBack(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		refuse(s, "INSERT ON live_tables", "CAST(new.state AS TEXT) ->> '$.tape.game' = 'memory'", "ABORT")
		path := v.Sit("game", "memory")
		v.Play(path, "1 flip 0")
		v.Finish("2")
		v.Get("/healthz").WantStatus(http.StatusOK)
		s.Restart()
		v.Get(path).WantCount("[data-card]", 1)
		s.SQL(`DROP TRIGGER refuse`)
		s.Restart()
		if v.Get(path).WantCount("[data-card]", 1); s.Metric("slapjack_set_aside") != 0 {
			t.Error("it is still set aside")
		}
	})
}

func TestAnUnreadableTableIsKeptAndTheRestGoOn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		sound := v.Sit()
		v.Play(sound, "1 play")
		spoils := []string{
			`'{"code":'`, `''`, `'null'`, `json_set(t, '$.seats', json('[null,null]'))`, `json_set(t, '$.seats', json('[]'))`, `json_set(t, '$.tape.game', 'poker')`,
			`json_set(t, '$.tape.version', 99)`, `json_set(t, '$.tape.log', 'NSA3IHBsYXkK')`, `json_set(t, '$.tape.log', 'anVuaw==')`,
		}
		var paths []string
		for range spoils {
			paths = append(paths, s.Visitor().Sit())
		}
		s.Stop()
		for i, spoil := range spoils {
			s.SQL(`UPDATE live_tables SET state = (SELECT CAST(`+spoil+` AS BLOB) FROM (SELECT CAST(state AS TEXT) t)) WHERE code = ?`, paths[i][len("/t/"):])
		}
		s.SQL(`INSERT INTO live_journal (entries) VALUES (x'ff')`)
		for range 2 {
			s.Start()
			v.Get("/healthz").WantStatus(http.StatusOK)
			v.Get(sound).WantAttr("#pile", "data-laid", "1")
			if tables, aside := s.Metric("slapjack_tables"), s.Metric("slapjack_set_aside"); tables != 1 || aside != len(spoils)+1 {
				t.Errorf("%d tables, and %d set aside", tables, aside)
			}
			s.Stop()
		}

		// Each start tries them again, so one that a later program can read comes back.
		s.SQL(`UPDATE set_aside SET data = CAST(replace(CAST(data AS TEXT), '"version":99', '"version":1') AS BLOB)`)
		s.Start()
		v.Get(paths[6]).WantStatus(http.StatusOK)
	})
}

func TestResultsAreStoredAsKeys(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().Finish("2")
		s.SQL(`CREATE TABLE stored (why CHECK (why ->> 'key' = 'resigned' AND why ->> 'Who' = '{2}') NOT NULL, reason CHECK (reason = ''), score CHECK (score NOT LIKE '%pile%bad slap%') NOT NULL);
			INSERT INTO stored VALUES ((SELECT why FROM games), (SELECT reason FROM games), (SELECT score FROM seats))`)
	})
}
