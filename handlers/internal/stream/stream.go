// Package stream keeps pages up to date by server-sent events.
package stream

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
)

const (
	// heartbeat is the longest that a stream stays quiet, in seconds. Proxies drop one after 60.
	// A page asks for less, with ping=, to notice a dead line soon.
	heartbeat, quickestHeartbeat = 15, 2

	mostPerBrowser = 16
	// mostPerAddress is for watchers, who have no session.
	mostPerAddress = 200
)

// Feed is something that one browser follows.
type Feed interface {
	// Watch calls changed at once, and after each change. changed never waits.
	Watch(changed func()) (Watch, error)
	// Render writes the feed as it is now. One call ends before the next begins.
	Render(*bytes.Buffer) error
	// Onlooker tells whether the feed can wait for those of players. It never waits itself.
	Onlooker() bool
}

// Watch is a feed's side of one stream.
type Watch interface {
	// Silent tells whether the stream should be ended, so that the page has to open another.
	Silent() bool
	Close()
}

// Hub has all of a server's streams.
type Hub struct {
	serving context.Context //nolint:containedctx // streams outlive their requests, and end with this
	log     *slog.Logger
	limited bool
	gallery gallery
	crew    crew

	mu   sync.Mutex
	open map[string]int // by browser or address
	all  int
}

// NewHub returns a hub whose streams end with ctx.
func NewHub(ctx context.Context, log *slog.Logger, limited bool) *Hub {
	return &Hub{serving: ctx, log: log, limited: limited, crew: make(crew), open: map[string]int{}}
}

// Serve answers a request with a stream of a feed.
func (h *Hub) Serve(c echo.Context, feed Feed) error {
	seconds, err := web.Number(c, "ping", heartbeat, heartbeat)
	if err != nil {
		return err
	}
	if c.Request().ContentLength != 0 {
		return web.BadRequest(phrase.Of("A request for a stream has no body."))
	}
	who := string(web.Browser(c))
	most := mostPerBrowser
	why := phrase.Of("One browser can have {Most} streams open at once.", mostPerBrowser)
	if who == "" {
		who = web.Address(c)
		most = mostPerAddress
		why = phrase.Of("One address can have {Most} streams open at once.", mostPerAddress)
	}
	if h.count(who, 1) > most && h.limited {
		h.count(who, -1)
		return web.Refuse(http.StatusTooManyRequests, "Too many open tables", why)
	}
	p := &pusher{hub: h, feed: feed, admitted: web.StillAdmitted(c), opened: time.Now(), heartbeat: time.Duration(max(seconds, quickestHeartbeat)) * time.Second}
	compressed := web.Word(c, "gzip") == "on" && strings.Contains(c.Request().Header.Get("Accept-Encoding"), "gzip")
	if compressed {
		c.Response().Header().Set("Content-Encoding", "gzip")
	}
	serveEvents(c, func(conn eventConn) {
		defer h.count(who, -1)
		p.conn = conn
		if compressed {
			p.conn = &gzipConn{eventConn: conn}
		}
		p.run()
	})
	return nil
}

func (h *Hub) count(who string, by int) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.all += by
	h.open[who] += by
	if h.open[who] == 0 {
		delete(h.open, who)
	}
	return h.open[who]
}

// Open counts the open streams.
func (h *Hub) Open() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.all
}
