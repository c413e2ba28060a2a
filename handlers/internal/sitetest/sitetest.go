// Package sitetest runs the whole site for the tests of any feature.
package sitetest

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/handlers"
	"slapjack/store"
)

// Site is the real router on a real SQLite file. Its games are dealt from
// gametest.Seed(1), then 2, and so on.
type Site struct {
	testing.TB
	*handlers.Server
	Store   *store.Store
	Lobby   *table.Lobby
	Dir     string
	Clock   Clock
	Machine Machine
	// Log has all that the server has logged.
	Log        syncBuffer
	seeds      atomic.Int64
	edits      []func(*handlers.Config)
	stop       func()
	restarting sync.RWMutex
	cores      *queue.Cores
	// untranslated has the words that proofread has met.
	untranslated sync.Map
}

type syncBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// New starts a site that lasts as long as the test.
func New(t testing.TB, edits ...func(*handlers.Config)) *Site {
	t.Helper()
	s := &Site{TB: t, Dir: t.TempDir(), edits: edits}
	s.Start()
	t.Cleanup(s.Stop)
	return s
}

// OnFakeClock runs a test in which Wait passes time at once.
func OnFakeClock(t *testing.T, test func(s *Site), edits ...func(*handlers.Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(New(t, edits...)) })
}

// Wait passes time on the fake clock, and lets all that it causes happen.
func Wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// Must fails the test on an error.
func (s *Site) Must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Start opens the database in Dir, and serves it.
func (s *Site) Start() {
	db, err := store.Open(context.Background(), s.Dir)
	s.Must(err)
	log := slog.New(slog.NewTextHandler(io.MultiWriter(s.Output(), &s.Log), nil))
	s.cores = queue.NewCores()
	lobby, err := table.Open(context.Background(), table.Config{
		Cores: s.cores,
		Games: handlers.Games(), Formats: handlers.Formats, Store: db, Log: log, MaxTables: handlers.MaxTables, MaxOwned: handlers.MaxTablesPerSession,
		Now: s.Clock.now, NewSeed: func() game.Seed { return gametest.Seed(int(s.seeds.Add(1))) },
	})
	s.Must(err)
	config := handlers.Config{Store: db, Lobby: lobby, Cores: s.cores, Log: log, Machine: &s.Machine}
	if _, timed := s.TB.(*testing.B); !timed {
		config.Proofread = s.proofread
	}
	for _, edit := range s.edits {
		edit(&config)
	}
	s.Server = handlers.New(config)
	s.Store = db
	s.Lobby = lobby
	s.stop = func() {
		s.stop = func() {}
		s.EndStreams()
		s.Must(lobby.Close(context.Background()))
		s.Must(db.Close())
	}
}

// Stop shuts the site down, as SIGTERM does.
func (s *Site) Stop() { s.stop() }

// Metric returns the value of one of the site's metrics.
func (s *Site) Metric(name string) int {
	s.Helper()
	w := httptest.NewRecorder()
	s.Metrics().ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	_, rest, _ := strings.Cut("\n"+w.Body.String(), "\n"+name+" ")
	var n int
	_, err := fmt.Sscan(rest, &n)
	s.Must(err)
	return n
}

// SQL runs statements on the site's database, as a host's own tool would.
func (s *Site) SQL(statements string, args ...any) {
	s.Helper()
	db, err := sql.Open("sqlite", "file:"+filepath.Join(s.Dir, store.FileName)+"?_pragma=busy_timeout(10000)")
	s.Must(err)
	defer db.Close()
	_, err = db.Exec(statements, args...)
	s.Must(err)
}

// Restart is Stop and then Start.
func (s *Site) Restart() {
	s.restarting.Lock()
	defer s.restarting.Unlock()
	s.Stop()
	s.Start()
}

// NextSeed makes gametest.Seed(n) the seed of the next game dealt.
func (s *Site) NextSeed(n int) { s.seeds.Store(int64(n - 1)) }

// Listen serves the site on loopback, for a browser, and returns its URL.
func (s *Site) Listen() string {
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	s.Cleanup(func() {
		s.EndStreams()
		server.Close()
	})
	return server.URL
}

// serve reaches whichever server is running now, so that a browser stays through a Restart.
func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.restarting.RLock()
	server := s.Server
	s.restarting.RUnlock()
	server.ServeHTTP(w, r)
}

// WithLimits turns the rate limits on.
func WithLimits(c *handlers.Config) { c.RateLimits = true }

// ForMembers closes the site to all who are not signed in.
func ForMembers(c *handlers.Config) { c.Store.Fix(store.SiteSettings{Access: store.Members}) }

// NoSignUps leaves making accounts to hosts and invitations.
func NoSignUps(c *handlers.Config) { c.Store.Fix(store.SiteSettings{Signups: store.Closed}) }
