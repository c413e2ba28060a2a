// Package web is the frame of every route: who is asking, forms, answers, errors and limits.
package web

import (
	"log/slog"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/a-h/templ"
	"github.com/alexedwards/scs/v2"
	lru "github.com/hashicorp/golang-lru/v2"

	"slapjack/game/queue"
	"slapjack/store"
	"slapjack/views/locale"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Config is what a Site needs.
type Config struct {
	Store *store.Store
	Cores *queue.Cores
	Log   *slog.Logger
	// BaseURL is where people reach the site, if that is not simply where it listens.
	BaseURL    *url.URL
	Machine    Machine
	RateLimits bool
	// ClaimKey makes a host, while the site has none.
	ClaimKey string
	// Withhold returns the refusal for a finished game that must not be shown yet.
	Withhold func(store.Game) error
	// DailyBackups is how many the server keeps.
	DailyBackups int
	// Proofread, if set, is shown everything that is rendered.
	Proofread func(ui.Site, templ.Component)
}

// Site knows who is asking, and answers them.
type Site struct {
	Limits *Limiter
	Log    *slog.Logger

	config     Config
	store      *store.Store
	sessions   *scs.SessionManager
	tokens     *store.Sessions
	awaited    *lru.Cache[arrival, issue]
	uploads    *uploads
	lastUse    *lru.Cache[visitor, time.Time]
	strayProxy atomic.Pointer[strayProxy]
	// bare is the ui.Site of a fragment: nothing about the reader.
	bare *ui.Site
	// speaking has bare in each language.
	speaking map[*locale.Language]*ui.Site
}

// New returns the frame. A server needs exactly one.
func New(c Config) *Site {
	s := &Site{
		Limits: newLimiter(c.RateLimits), Log: c.Log, config: c, store: c.Store, tokens: c.Store.Sessions(),
		uploads: newUploads(),
		bare:    &ui.Site{Run: c.Store.Site, DailyBackups: c.DailyBackups},
	}
	if c.BaseURL != nil {
		s.bare.Base = strings.TrimRight(c.BaseURL.Path, "/")
	}
	s.speaking = map[*locale.Language]*ui.Site{}
	for _, l := range locale.Languages {
		site := *s.bare
		site.Language, s.speaking[l] = l, &site
	}
	// scs.New would start a memory store, whose goroutine never ends.
	s.sessions = &scs.SessionManager{Store: s.tokens, Codec: s.tokens, Lifetime: sessionLife, HashTokenInStore: true}
	s.awaited, _ = lru.New[arrival, issue](1000) // fails only for a size below 1
	s.lastUse, _ = lru.New[visitor, time.Time](10_000)
	return s
}

// Base is the sub-path under which the site is served, or empty.
func (s *Site) Base() string { return s.bare.Base }

// Offered leaves out the games that the site does not offer.
func (s *Site) Offered(games felt.Games) felt.Games { return games.OnOffer(s.store.Site()) }
