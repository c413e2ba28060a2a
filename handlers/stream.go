package handlers

import (
	"bytes"
	"fmt"
	"net/http"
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
	b := browser(c)
	who, most, whose := string(b), maxStreamsPerSession, "browser"
	if b == "" {
		who, most, whose = address(c), maxStreamsPerAddress, "address"
	}
	defer s.streams.add(who, -1)
	if s.streams.add(who, 1) > most && s.limits.on {
		return refuse(http.StatusTooManyRequests, "Too many open tables", fmt.Sprintf("One %s can have %d streams open at once.", whose, most))
	}
	watch, err := t.Watch(b)
	if err != nil {
		return tableProblem(err)
	}
	defer watch.Close()

	w := c.Response()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	w.WriteHeader(http.StatusOK)

	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	// Whatever ends the loop, the browser connects again and learns the cause then.
	for err == nil {
		select {
		case <-watch.Changed():
			err = s.push(w, t, b)
		case <-beat.C:
			err = writeEvent(w, "event: ping\ndata:", nil)
		case <-c.Request().Context().Done():
			return nil
		case <-s.stopping:
			return nil
		}
	}
	return nil
}

func (s *Server) push(w http.ResponseWriter, t *table.Table, b table.Browser) error {
	snapshot, err := t.Look(b)
	if err != nil {
		return err
	}
	return rendered(s.bareSite, views.Fragment(tableView(snapshot, nil)), func(html *bytes.Buffer) error {
		data := html.Bytes()
		if bytes.IndexByte(data, '\n') >= 0 {
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\ndata: "))
		}
		return writeEvent(w, "data: ", data)
	})
}

func writeEvent(w http.ResponseWriter, prefix string, data []byte) error {
	allowWrite(w)
	if _, err := fmt.Fprintf(w, "%s%s\n\n", prefix, data); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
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
