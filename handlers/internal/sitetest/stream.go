package sitetest

import (
	"bufio"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing/synctest"

	"slapjack/handlers/internal/stream"
)

// Stream is an open SSE stream, for tests on the fake clock.
type Stream struct {
	site   *Site
	Close  func()
	mu     sync.Mutex
	events []string
	wire   syncBuffer
	Pings  atomic.Int64
	Ended  atomic.Bool
}

// Watch opens a table's stream.
func (v *Visitor) Watch(table string, headers ...string) *Stream {
	v.Helper()
	return v.Subscribe(table+"/events", headers...)
}

// Subscribe opens the stream at an address.
func (v *Visitor) Subscribe(path string, headers ...string) *Stream {
	v.Helper()
	response := v.Open(http.MethodGet, path, "", headers...) //nolint:bodyclose // by Close
	st := &Stream{site: v.Site, Close: func() { _ = response.Body.Close() }}
	v.Cleanup(st.Close)
	if response.StatusCode != http.StatusOK {
		v.Fatalf("the stream answered %d", response.StatusCode)
	}
	go func() {
		defer st.Ended.Store(true)
		events := io.TeeReader(response.Body, &st.wire)
		if response.Header.Get("Content-Encoding") == "gzip" {
			var err error
			events, err = gzip.NewReader(events)
			if err != nil {
				return
			}
		}
		lines := bufio.NewScanner(events)
		for lines.Scan() {
			st.mu.Lock()
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				st.events = append(st.events, data)
			} else if lines.Text() == "event: ping" {
				st.Pings.Add(1)
			}
			st.mu.Unlock()
		}
	}()
	synctest.Wait()
	return st
}

// Events is all that has been pushed, once onlookers have had their turn.
func (st *Stream) Events() []string {
	Wait(stream.PlayersLead)
	st.mu.Lock()
	defer st.mu.Unlock()
	return st.events
}

// Bytes counts what has come over the wire.
func (st *Stream) Bytes() int { return len(st.wire.String()) }

// Latest is the last view pushed.
func (st *Stream) Latest() Answer {
	events := st.Events()
	return st.site.Parse(events[len(events)-1])
}
