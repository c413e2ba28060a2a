// Package handlers wires the site together: the list of routes and the list of games.
package handlers

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net"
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
	BaseURL *url.URL
	// TLS says that the server itself speaks HTTPS.
	TLS bool
	// NetworkHosts lists the host:port pairs at which other devices can reach the server.
	NetworkHosts []string
	// TrustedProxies may name the client in X-Forwarded-For.
	TrustedProxies []*net.IPNet
	RateLimits     bool
	Signups        bool
	// MembersOnly closes the site to all who are not signed in, and closes sign-ups.
	MembersOnly bool
	// DailyBackups is how many are kept, for the pages that say how long a deleted name lasts.
	DailyBackups int
	// Version is shown to hosts.
	Version string
	// NoVideo removes live feeds. ICEServers help them across the internet.
	NoVideo    bool
	ICEServers []ICEServer
	// Proofread is for tests. It is shown everything that is rendered, and for whom.
	Proofread func(ui.Site, templ.Component)
}

// ICEServer is a STUN or TURN server.
type ICEServer = video.ICEServer

// ParseICEServer reads stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT].
func ParseICEServer(text string) (ICEServer, error) { return video.ParseICEServer(text) }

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
	c.Signups = c.Signups && !c.MembersOnly
	c.Store.HashWith(c.Cores.ForAPage)
	s := &Server{
		store: c.Store, lobby: c.Lobby, echo: echo.New(), sections: map[string]bool{}, stopServing: stop, claimKey: rand.Text(),
		rooms:   room.Open(serving, room.Config{Lobby: c.Lobby, Games: Games(), Store: c.Store, Log: c.Log, Unlimited: !c.RateLimits}),
		streams: stream.NewHub(serving, c.Log, c.RateLimits),
		site: web.New(web.Config{
			Store: c.Store, Cores: c.Cores, Log: c.Log, BaseURL: c.BaseURL, TLS: c.TLS, NetworkHosts: c.NetworkHosts, RateLimits: c.RateLimits, Signups: c.Signups, Video: !c.NoVideo,
			MembersOnly: c.MembersOnly, DailyBackups: c.DailyBackups, Proofread: c.Proofread, Withhold: daily.Withhold,
		}),
	}
	s.metrics = s.newMetrics()
	s.echo.HTTPErrorHandler = s.site.AnswerError
	s.echo.IPExtractor = web.ClientAddress(c.TrustedProxies)
	s.addRoutes(serving, c)
	for _, r := range s.echo.Routes() {
		s.sections[firstSegment(r.Path)] = true
	}
	return s
}

// ServeHTTP takes requests with or without the base path, so a proxy may strip it or not.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if base := s.site.Base(); base != "" {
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
