package handlers

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/table"
	"slapjack/views"
)

const (
	// heartbeat is the longest that a stream stays quiet. Proxies drop one after 60 seconds.
	heartbeat = 15 * time.Second

	maxStreamsPerSession = 16
	// maxStreamsPerAddress is for watchers, who have no session.
	maxStreamsPerAddress = 200
)

// streamTable pushes the whole table on connecting and after each change.
func (s *Server) streamTable(c echo.Context) error {
	t, err := s.table(c, c.Param("code"))
	if err != nil {
		return err
	}
	from, err := sender(c)
	if err != nil {
		return err
	}
	who, most, whose := string(from.Browser), maxStreamsPerSession, "browser"
	if who == "" {
		who, most, whose = address(c), maxStreamsPerAddress, "address"
	}
	if s.streams.add(who, 1) > most && s.limits.on {
		s.streams.add(who, -1)
		return refuse(http.StatusTooManyRequests, "Too many open tables", fmt.Sprintf("One %s can have %d streams open at once.", whose, most))
	}
	serveEvents(c, func(conn eventConn) {
		defer s.streams.add(who, -1)
		(&pusher{server: s, table: t, from: from, conn: conn, opened: time.Now()}).run()
	})
	return nil
}

// pusher keeps one stream up to date. Whatever goes wrong, it ends the stream: the browser
// then connects again, and learns the cause.
type pusher struct {
	server *Server
	table  *table.Table
	from   table.Sender
	conn   eventConn
	// changes counts those not yet pushed. While it is above zero, one goroutine is pushing.
	changes atomic.Int64
	// sent is the time from opened to the latest event.
	opened time.Time
	sent   atomic.Int64
}

var pingEvent = []byte("event: ping\ndata:\n\n")

func (p *pusher) run() {
	defer context.AfterFunc(p.server.serving, p.conn.end)()
	watch, err := p.table.Watch(p.from, p.changed)
	if err != nil {
		return
	}
	defer watch.Close()
	for p.conn.stays(p.untilPing()) && !watch.Silent() {
		if p.untilPing() <= 0 && p.ping() != nil {
			return
		}
	}
}

func (p *pusher) untilPing() time.Duration {
	return time.Until(p.opened.Add(time.Duration(p.sent.Load()) + heartbeat))
}

func (p *pusher) noteEvent() { p.sent.Store(int64(time.Since(p.opened))) }

// ping takes its turn like a change, since a second write would put off the deadline of a stuck one.
func (p *pusher) ping() error {
	p.noteEvent()
	if !p.changes.CompareAndSwap(0, 1) {
		return nil
	}
	err := p.conn.send(pingEvent)
	if err == nil && p.changes.Add(-1) > 0 {
		p.server.pushers.run(p.catchUp)
	}
	return err
}

// changed renders on another goroutine, so that an idle stream keeps no deep stack for the
// garbage collector to scan. Changes never queue up: a slow browser skips to the latest.
func (p *pusher) changed() {
	if p.changes.Add(1) == 1 {
		p.server.pushers.run(p.catchUp)
	}
}

func (p *pusher) catchUp() {
	defer func() {
		if cause := recover(); cause != nil {
			p.server.log.Error("a stream failed", "cause", cause, "stack", string(debug.Stack()))
			p.conn.end()
		}
	}()
	for seen := p.changes.Load(); seen > 0; seen = p.changes.Add(-seen) {
		if p.push() != nil {
			p.conn.end()
			return
		}
	}
}

func (p *pusher) push() error {
	snapshot, err := p.table.Look(p.from.Browser)
	if err != nil {
		return err
	}
	return rendered(p.server.bareSite, views.Fragment(tableView(snapshot, nil)), func(buf *bytes.Buffer) error {
		// The event is put together after the markup, in the same pooled buffer.
		html := buf.Bytes()
		for line := range bytes.Lines(html) {
			buf.WriteString("data: ")
			buf.Write(line)
		}
		buf.WriteString("\n\n")
		p.noteEvent()
		return p.conn.send(buf.Bytes()[len(html):])
	})
}

// streamCount counts open streams by session or address.
type streamCount struct {
	mu   sync.Mutex
	open map[string]int
	all  int
}

func newStreamCount() *streamCount { return &streamCount{open: map[string]int{}} }

func (n *streamCount) add(who string, by int) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.all += by
	if n.open[who] += by; n.open[who] == 0 {
		delete(n.open, who)
	}
	return n.open[who]
}

func (n *streamCount) total() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.all
}
