package checkers_test

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

// loadClient is one browser at one table of a server on loopback.
type loadClient struct {
	http.Client
	table string
}

func loadSit(b *testing.B, site string, fields ...string) *loadClient {
	jar, _ := cookiejar.New(nil) // fails for no options
	c := &loadClient{Client: http.Client{Jar: jar, Transport: &http.Transport{}}}
	response, err := c.Post(site+"/tables", "application/x-www-form-urlencoded", strings.NewReader(sitetest.Form(fields...)))
	if err != nil || response.StatusCode != http.StatusOK {
		b.Fatal(response, err)
	}
	defer response.Body.Close()
	c.table = response.Request.URL.String()
	return c
}

func (c *loadClient) send(ctx context.Context, method, path, body string) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, c.table+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Hx-Request": {"true"}}
	return c.Do(r)
}

// play returns the table's fragment, or nothing if the request failed.
func (c *loadClient) play(ctx context.Context, move string) string {
	response, err := c.send(ctx, http.MethodPost, "/moves", sitetest.Form("move", move))
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	fragment, _ := io.ReadAll(response.Body)
	return string(fragment)
}

var (
	loadTurn = regexp.MustCompile(`data-turn="(\d)"`)
	loadFEN  = regexp.MustCompile(`data-fen="(.*?)"`)
)

// keepBotBusy answers each of the bot's moves at once, at random, until ctx ends.
func (c *loadClient) keepBotBusy(ctx context.Context, answered *atomic.Int64) {
	stream, err := c.send(ctx, http.MethodGet, "/events", "")
	if err != nil {
		return
	}
	defer stream.Body.Close()
	for events := bufio.NewScanner(stream.Body); events.Scan(); {
		event := events.Text()
		switch {
		case strings.Contains(event, `data-phase="over"`):
			c.play(ctx, "1 again")
		case strings.Contains(event, `data-turn="1"`):
			p, _ := board.ParseFEN(loadFEN.FindStringSubmatch(event)[1])
			moves := p.Moves()
			c.play(ctx, "1 move "+moves[rand.IntN(len(moves))].String())
			answered.Add(1)
		}
	}
}

// slapJackLatency lays a card every few milliseconds, and returns the 99th percentile of the answers.
func (c *loadClient) slapJackLatency(b *testing.B) time.Duration {
	times, seat := make([]time.Duration, 1500), "1"
	for i := range times {
		time.Sleep(4 * time.Millisecond)
		start := time.Now()
		fragment := c.play(b.Context(), seat+" play")
		times[i] = time.Since(start)
		turn := loadTurn.FindStringSubmatch(fragment)
		if turn == nil {
			b.Fatalf("a move was answered with %q", fragment)
		}
		seat = turn[1]
	}
	slices.Sort(times)
	return times[len(times)*99/100]
}

// BenchmarkSlapJackBesideCheckers times SlapJack moves on an idle server, and then while 50
// games against the hard bot are going. It takes about 20 seconds.
func BenchmarkSlapJackBesideCheckers(b *testing.B) {
	db, err := store.Open(b.Context(), b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	log := slog.New(slog.NewTextHandler(b.Output(), nil))
	cores := queue.NewCores()
	lobby, err := table.Open(b.Context(), table.Config{
		Cores: cores,
		Games: handlers.Games(), Formats: handlers.Formats, Store: db, Log: log, MaxTables: handlers.MaxTables, MaxOwned: handlers.MaxTablesPerSession, NewSeed: game.NewSeed,
	})
	if err != nil {
		b.Fatal(err)
	}
	defer lobby.Close(context.Background())
	site := handlers.New(handlers.Config{Store: db, Lobby: lobby, Cores: cores, Log: log, Machine: &sitetest.Machine{}})
	defer site.EndStreams()
	server := httptest.NewServer(site)
	defer server.Close()

	for b.Loop() {
		idle := loadSit(b, server.URL, "game", "slapjack").slapJackLatency(b)

		ctx, stop := context.WithTimeout(b.Context(), time.Minute)
		var players sync.WaitGroup
		var answered atomic.Int64
		start := time.Now()
		for range 50 {
			c := loadSit(b, server.URL, "game", "checkers", "opponent", "bot", "level", "hard")
			players.Go(func() { c.keepBotBusy(ctx, &answered) })
		}
		busy := loadSit(b, server.URL, "game", "slapjack").slapJackLatency(b)
		stop()
		players.Wait()

		b.ReportMetric(idle.Seconds()*1000, "idle-p99-ms")
		b.ReportMetric(busy.Seconds()*1000, "busy-p99-ms")
		b.ReportMetric(float64(busy)/float64(idle), "busy/idle")
		b.ReportMetric(float64(answered.Load())/time.Since(start).Seconds(), "checkers-turns/s")
	}
}
