package history_test

import (
	"database/sql"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

// BenchmarkHistoryPages times whole pages on 100,000 games, then on 1,000,000. One game in
// twenty is Ada's. Her games, and those that fill the leaderboard, are stored as a table stores
// them; the rest are copies made in SQL.
func BenchmarkHistoryPages(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	dir, log := b.TempDir(), slog.New(slog.DiscardHandler)
	db, err := store.Open(b.Context(), dir)
	must(err)
	defer db.Close()
	lobby, err := table.Open(b.Context(), table.Config{Games: handlers.Games(), Formats: handlers.Formats, Store: db, Log: log})
	must(err)
	defer func() { must(lobby.Close(b.Context())) }()
	site := handlers.New(handlers.Config{Store: db, Lobby: lobby, Cores: queue.NewCores(), Log: log, Machine: &sitetest.Machine{}})
	defer site.EndStreams()
	raw, err := sql.Open("sqlite", "file:"+filepath.Join(dir, store.FileName)+"?_pragma=busy_timeout(10000)&_pragma=cache_size(-200000)")
	must(err)
	defer raw.Close()

	signUp, signedUp := httptest.NewRequest(http.MethodPost, "/signup", strings.NewReader(sitetest.Form("name", "Ada", "password", sitetest.Password))), httptest.NewRecorder()
	signUp.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	site.ServeHTTP(signedUp, signUp)
	cookie, _, _ := strings.Cut(signedUp.Header().Get("Set-Cookie"), ";")
	ada := sitetest.PlayerID(b, db, "Ada")

	const hers, ranked, copies, newAccounts = 1000, 200, 18_800, 40
	stored := 0
	grow := func() {
		_, err := raw.Exec(`WITH RECURSIVE n(i) AS (SELECT ?1 + 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1 + ?2)
			INSERT INTO players (name, name_key, password_hash, created_at) SELECT 'P' || i, 'p' || i, 'x', 0 FROM n`, stored, newAccounts)
		must(err)
		accounts := (stored/(hers+ranked+copies) + 1) * newAccounts
		other := func(n int) game.PlayerID { return ada + 1 + game.PlayerID(n%accounts) }
		var batch game.Batch
		for n := stored; n < stored+hers; n++ {
			batch.Results = append(batch.Results, sitetest.MadeUpGame(b, n, ada, other(n*7)))
		}
		for n := range ranked {
			batch.Results = append(batch.Results, sitetest.MadeUpGame(b, n, other(accounts-1-n%newAccounts), other(n*13+1)))
		}
		must(db.SaveBatch(b.Context(), batch))
		_, err = raw.Exec(`
			WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
			INSERT INTO games (public_id, game, opponent, ending, reason, assisted, ended_at, length_ms)
			SELECT hex(randomblob(13)), game, opponent, ending, reason, assisted, ended_at, length_ms FROM n, games WHERE id = 1`, copies)
		must(err)
		_, err = raw.Exec(`INSERT INTO seats (game_id, seat, player_id, game, outcome, score)
			SELECT g.id, s.seat, ?2 + (g.id + s.seat) % ?3, s.game, s.outcome, s.score
			FROM games g, seats s WHERE s.game_id = 1 AND g.id > ?1`, stored+hers+ranked, other(0), accounts)
		must(err)
		stored += hers + ranked + copies
	}

	smaller := map[string]time.Duration{}
	for _, size := range []int{100_000, 1_000_000} {
		for stored < size {
			grow()
		}
		for _, page := range [][2]string{
			{"first", "/history"}, {"last", fmt.Sprint("/history?before=", 25+1)}, {"profile", "/players/Ada"}, {"leaderboard", "/leaderboard"},
		} {
			b.Run(fmt.Sprint(page[0], "/games=", size), func(b *testing.B) {
				for b.Loop() {
					r, w := httptest.NewRequest(http.MethodGet, page[1], nil), httptest.NewRecorder()
					r.Header.Set("Cookie", cookie)
					site.ServeHTTP(w, r)
					if w.Code != http.StatusOK || !strings.Contains(w.Body.String(), "<table>") {
						b.Fatalf("%d: %s", w.Code, w.Body)
					}
				}
				each := b.Elapsed() / time.Duration(b.N)
				if tenth := smaller[page[0]]; tenth > 0 {
					b.ReportMetric(float64(each)/float64(tenth), "x-a-tenth")
				}
				smaller[page[0]] = each
			})
		}
	}
}
