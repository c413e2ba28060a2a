package handlers

import (
	"bytes"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/table"
	"slapjack/views"
)

const (
	// heartbeat is well inside the 60 seconds after which proxies drop a quiet connection.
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
	watch, err := t.Watch(from)
	if err != nil {
		s.streams.add(who, -1)
		return tableProblem(err)
	}
	c.Response().Header().Set("Content-Type", "text/event-stream")
	c.Response().Header().Set("X-Accel-Buffering", "no")
	serveEvents(c, func(w eventWriter, gone <-chan struct{}) {
		defer s.streams.add(who, -1)
		defer watch.Close()
		s.pump(w, watch, gone)
	})
	return nil
}

var ping = []byte("event: ping\ndata:\n\n")

// pump writes until anything goes wrong. The browser then connects again, and learns the cause.
func (s *Server) pump(w eventWriter, watch *table.Watch, gone <-chan struct{}) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a stream failed", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for err := error(nil); err == nil; {
		select {
		case <-watch.Changed():
			err = s.push(w, watch)
		case <-beat.C:
			if watch.Silent() {
				return
			}
			err = w(ping)
		case <-gone:
			return
		case <-s.stopping:
			return
		}
	}
}

func (s *Server) push(w eventWriter, watch *table.Watch) error {
	snapshot, err := watch.Look()
	if err != nil {
		return err
	}
	return rendered(s.bareSite, views.Fragment(tableView(snapshot, nil)), func(buf *bytes.Buffer) error {
		// The event is put together after the markup, in the same pooled buffer.
		html := buf.Bytes()
		for line := range bytes.Lines(html) {
			buf.WriteString("data: ")
			buf.Write(line)
		}
		buf.WriteString("\n\n")
		return w(buf.Bytes()[len(html):])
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
