// Package handlers wires the site together: the list of routes and the list of games.
package handlers

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/singleflight"

	"slapjack/game/queue"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/daily"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/tables"
	"slapjack/handlers/internal/video"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui"
)

// Config is what a Server needs.
type Config struct {
	Store *store.Store
	Lobby *table.Lobby
	// Cores is the queue for heavy work, which the lobby's bots should share.
	Cores *queue.Cores
	Log   *slog.Logger
	// BaseURL is where people reach the site, if that is not simply where it listens.
	BaseURL    *url.URL
	Machine    Machine
	RateLimits bool
	// DailyBackups is how many are kept, for the pages that say how long a deleted name lasts.
	DailyBackups int
	// Version is shown to hosts.
	Version string
	Relays  Relays
	// Proofread is for tests. It is shown everything that is rendered, and for whom.
	Proofread func(ui.Site, templ.Component)
}

// Machine is the computer that the site runs on.
type Machine = web.Machine

// Origin is one of a Machine's addresses.
type Origin = web.Origin

// Relays is the servers that help calls across the internet.
type Relays = video.Relays

// What reads the command line's lists.
var (
	ParseRelays  = video.ParseRelays
	ParseProxies = web.ParseProxies
)

// Bounds on live tables, for the lobby's Config.
const (
	MaxTables           = 10_000
	MaxTablesPerSession = tables.MostPerBrowser
)

// Server is the whole site as an http.Handler.
type Server struct {
	store   *store.Store
	lobby   *table.Lobby
	rooms   *room.Hall
	echo    *echo.Echo
	site    *web.Site
	streams *stream.Hub
	metrics *serverMetrics
	// sections holds the first segment of every route.
	sections    map[string]bool
	stopServing context.CancelFunc
	claimKey    string
	// probing has the one try at the front page that all health checks share.
	probing singleflight.Group
}

// New builds the site. It runs until EndStreams.
func New(c Config) *Server {
	serving, stop := context.WithCancel(context.Background())
	claimKey := rand.Text()
	c.Store.HashWith(c.Cores.ForAPage)
	s := &Server{
		store: c.Store, lobby: c.Lobby, echo: echo.New(), sections: map[string]bool{}, stopServing: stop, claimKey: claimKey,
		rooms:   room.Open(serving, room.Config{Lobby: c.Lobby, Games: Games(), Store: c.Store, Log: c.Log, Unlimited: !c.RateLimits}),
		streams: stream.NewHub(serving, c.Log, c.RateLimits),
		site: web.New(web.Config{
			Store: c.Store, Cores: c.Cores, Log: c.Log, BaseURL: c.BaseURL, Machine: c.Machine, RateLimits: c.RateLimits,
			ClaimKey: claimKey, DailyBackups: c.DailyBackups, Proofread: c.Proofread, Withhold: daily.Withhold,
		}),
	}
	s.metrics = s.newMetrics()
	s.echo.HTTPErrorHandler = s.site.AnswerError
	s.echo.IPExtractor = s.site.ClientAddress
	s.addRoutes(serving, c)
	for _, r := range s.echo.Routes() {
		s.sections[firstSegment(r.Path)] = true
	}
	return s
}

// ServeHTTP takes requests with or without the base path, so a proxy may strip it or not.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	base := s.site.Base()
	if base != "" {
		// The base may be a route's name too, as "/games" is, so what follows it decides.
		rest, ok := strings.CutPrefix(r.URL.Path, base)
		if ok && (rest == "" || rest[0] == '/' && s.sections[firstSegment(rest)]) {
			r.URL.Path, r.URL.RawPath = "/"+strings.TrimPrefix(rest, "/"), strings.TrimPrefix(r.URL.RawPath, base)
		}
	}
	if r.Method == http.MethodHead && !strings.HasSuffix(r.URL.Path, "/events") {
		// net/http drops the body of the original request's answer.
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
	}
	s.echo.ServeHTTP(w, r)
}

func firstSegment(path string) string {
	segment, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return segment
}

// EndStreams ends every stream, so that a shutdown need not wait for them, and stops the rooms' clocks.
func (s *Server) EndStreams() {
	s.stopServing()
	s.rooms.Wait()
}

// ClaimPath is the route that makes the first host. It is new at each start.
func (s *Server) ClaimPath() string { return ui.ClaimPath + s.claimKey }
