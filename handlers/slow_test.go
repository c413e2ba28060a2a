package handlers

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"slapjack/public"
)

// pipeListener accepts one connection, and then none until it is closed.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error {
	close(l)
	return nil
}

func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

// sendRaw sends bytes to a real HTTP/1 server, over a pipe whose deadlines follow the fake clock.
func (s *testSite) sendRaw(format string, args ...any) net.Conn {
	client, served := net.Pipe()
	listener := make(pipeListener, 1)
	listener <- served
	server := &http.Server{Handler: s.Server}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	s.Cleanup(func() { s.must(server.Close()) })
	_, err := fmt.Fprintf(client, format, args...)
	s.must(err)
	return client
}

// rawStream opens a table's stream, and returns a function that reads as far as its next view.
func (s *testSite) rawStream(path string) func() answer {
	lines := bufio.NewScanner(s.sendRaw("GET %s/events HTTP/1.1\r\nHost: cardroom.test\r\n\r\n", path))
	return func() answer {
		for lines.Scan() {
			if html, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				return s.parse(html)
			}
		}
		s.Fatal("the stream ended")
		return answer{}
	}
}

func TestABodyThatNeverArrivesIsRefused(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		began := time.Now()
		client := s.sendRaw("POST /tables HTTP/1.1\r\nHost: cardroom.test\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 11\r\n\r\ngame=")
		all, err := io.ReadAll(client)
		s.must(err)
		if got := string(all); !strings.HasPrefix(got, "HTTP/1.1 408") || !strings.Contains(got, "within 30 seconds") {
			t.Errorf("the answer is %q", got)
		}
		if took := time.Since(began); took < bodyTime || took > bodyTime+time.Second || s.lobby.Stats().Tables != 0 {
			t.Errorf("the connection closed after %v, with %d tables made", took, s.lobby.Stats().Tables)
		}
	})
}

func TestAPageThatIsNotReadIsDropped(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		patient, late := s.sendRaw("GET / HTTP/1.0\r\n\r\n"), s.sendRaw("GET / HTTP/1.0\r\n\r\n")
		wait(writeTime - time.Second)
		if page, _ := io.ReadAll(patient); !strings.HasSuffix(string(page), "</html>") {
			t.Errorf("within the time, the page is %q", page)
		}
		wait(2 * time.Second)
		if page, _ := io.ReadAll(late); len(page) > 0 {
			t.Errorf("past the time, %d bytes are still waiting", len(page))
		}
	})
}

func TestEveryKindOfAnswerHasTheWriteLimit(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		for _, path := range []string{"/favicon.ico", "/manifest.webmanifest", "/healthz", "/account", public.Icon.Path} {
			late := s.sendRaw("GET %s HTTP/1.0\r\n\r\n", path)
			wait(writeTime + time.Second)
			if answer, _ := io.ReadAll(late); len(answer) > 0 {
				t.Errorf("%s: past the time, %d bytes are still waiting", path, len(answer))
			}
		}
	})
}

func TestAStreamThatIsNotReadIsDropped(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		nextView := s.rawStream(path)
		nextView()
		v.play(path, "1 play")
		if wait(writeTime - time.Second); s.streams.total() != 1 {
			t.Error("the stream was dropped early")
		}
		if wait(2 * time.Second); s.streams.total() != 0 {
			t.Error("the stream is still open")
		}
	})
}

func TestAMoveDuringASlowPingIsPushedAfterIt(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		nextView := s.rawStream(path)
		nextView()
		wait(heartbeat + time.Second)
		v.play(path, "1 play")
		nextView().wantAttr("#pile", "data-laid", "1")
	})
}
