// Package handlers is the HTTP side: routes, sessions, streams and the list of games.
package handlers

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/alexedwards/scs/v2"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views"
)

// Config is what a Server needs.
type Config struct {
	Store *store.Store
	Lobby *table.Lobby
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
}

// Server is the whole site as an http.Handler.
type Server struct {
	config   Config
	store    *store.Store
	lobby    *table.Lobby
	log      *slog.Logger
	echo     *echo.Echo
	sessions *scs.SessionManager
	tokens   *store.Sessions
	verbs    game.Grammar
	limits   *limiter
	streams  *streamCount
	metrics  *serverMetrics

	// bareSite is the Site of a fragment: nothing about the reader.
	bareSite *views.Site
	// sections holds the first segment of every route.
	sections map[string]bool

	serving     context.Context //nolint:containedctx // streams outlive their requests, and end with this
	stopServing context.CancelFunc
	pushers     workers
}

// New builds the site.
func New(c Config) *Server {
	s := &Server{
		config: c, store: c.Store, lobby: c.Lobby, log: c.Log, echo: echo.New(),
		verbs: everyVerb(), limits: newLimiter(c.RateLimits), streams: newStreamCount(),
		bareSite: &views.Site{Signups: c.Signups}, sections: map[string]bool{},
	}
	s.serving, s.stopServing = context.WithCancel(context.Background())
	s.pushers = startWorkers(s.serving)
	if c.BaseURL != nil {
		s.bareSite.Base = strings.TrimRight(c.BaseURL.Path, "/")
	}
	s.tokens = c.Store.Sessions()
	s.sessions = s.newSessions()
	s.metrics = s.newMetrics()
	s.echo.HTTPErrorHandler = s.answerError
	s.echo.IPExtractor = clientAddress(c.TrustedProxies)
	s.routes()
	for _, r := range s.echo.Routes() {
		s.sections[firstSegment(r.Path)] = true
	}
	return s
}

func (s *Server) routes() {
	e := s.echo
	e.Use(s.guard())
	e.GET("/healthz", s.health)
	e.GET("/static/*", serveAsset)
	e.GET("/manifest.webmanifest", s.manifest)
	e.GET("/favicon.ico", serveFavicon)

	site := e.Group("", s.loadSession)
	site.GET("/", s.home)
	site.GET("/rules/:game", s.rules)
	site.GET("/join", s.findTable)
	site.POST("/tables", s.createTable)
	site.GET("/t/:code", s.showTable)
	site.GET("/t/:code/events", s.streamTable)
	site.POST("/t/:code/moves", s.playMoves)
	site.POST("/t/:code/join", s.joinTable)
	site.POST("/t/:code/leave", s.leaveTable)
	site.POST("/t/:code/swap", s.swapSeats)

	site.GET("/history", s.history)
	site.GET("/history.csv", s.historyCSV)
	site.GET("/players/:name", s.publicProfile)
	site.GET("/leaderboard", s.leaderboard)
	site.GET("/games/:id", s.replay)

	site.GET("/name", s.showForm(views.NamePage), checkSeat)
	site.POST("/name", s.nameGuest, checkSeat)
	site.GET("/signup", s.showForm(views.SignUpPage), checkSeat)
	site.POST("/signup", s.signUp, checkSeat)
	site.GET("/signin", s.showForm(views.SignInPage), checkSeat)
	site.POST("/signin", s.signIn, checkSeat)
	site.POST("/signout", s.signOut, checkSeat)
	site.GET("/account", s.account, checkSeat)
	site.GET("/account/guests", s.offerGuestGames, checkSeat)
	site.POST("/account/guests", s.takeGuestGames, checkSeat)
	site.POST("/account/rename", s.withPassword(s.rename), checkSeat)
	site.POST("/account/password", s.withPassword(s.changePassword), checkSeat)
	site.POST("/account/export", s.withPassword(s.export), checkSeat)
	site.POST("/account/delete", s.withPassword(s.deleteAccount), checkSeat)
	site.GET("/settings", s.settings)
	site.POST("/settings", s.saveSettings)
	site.POST("/settings/sound", s.saveSound)

	for _, g := range games {
		if g.routes != nil {
			g.routes(s, site)
		}
	}
}

// ServeHTTP takes requests with or without the base path, so a proxy may strip it or not.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if base := s.bareSite.Base; base != "" {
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

// EndStreams ends every stream, so that a shutdown need not wait for them.
func (s *Server) EndStreams() { s.stopServing() }

func (s *Server) health(c echo.Context) error {
	if err := s.store.Ping(c.Request().Context()); err != nil {
		return c.String(http.StatusServiceUnavailable, "the database does not answer\n")
	}
	if s.lobby.Stats().Failing {
		return c.String(http.StatusServiceUnavailable, "the database cannot be written\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
