package web_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
	"slapjack/handlers/internal/web"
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
func sendRaw(s *sitetest.Site, format string, args ...any) net.Conn {
	client, served := net.Pipe()
	listener := make(pipeListener, 1)
	listener <- served
	server := &http.Server{Handler: s.Server}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	s.Cleanup(func() { s.Must(server.Close()) })
	_, err := fmt.Fprintf(client, format, args...)
	s.Must(err)
	return client
}

// beginUpload announces an import of some size, and sends only its first bytes.
func beginUpload(s *sitetest.Site, size int) net.Conn {
	return sendRaw(s, "POST /checkers/import HTTP/1.1\r\nHost: cardroom.test\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\npdn=", size)
}

// rawStream opens a table's stream, and returns a function that reads as far as its next view.
func rawStream(s *sitetest.Site, path string) func() sitetest.Answer {
	lines := bufio.NewScanner(sendRaw(s, "GET %s/events HTTP/1.1\r\nHost: cardroom.test\r\n\r\n", path))
	return func() sitetest.Answer {
		for lines.Scan() {
			if html, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				return s.Parse(html)
			}
		}
		s.Fatal("the stream ended")
		return sitetest.Answer{}
	}
}

func TestABodyThatNeverArrivesIsRefused(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		began := time.Now()
		client := sendRaw(s, "POST /tables HTTP/1.1\r\nHost: cardroom.test\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 11\r\n\r\ngame=")
		all, err := io.ReadAll(client)
		s.Must(err)
		if got := string(all); !strings.HasPrefix(got, "HTTP/1.1 408") || !strings.Contains(got, "within 30 seconds") {
			t.Errorf("the answer is %q", got)
		}
		if took := time.Since(began); took < 30*time.Second || took > 30*time.Second+time.Second || s.Lobby.Stats().Tables != 0 {
			t.Errorf("the connection closed after %v, with %d tables made", took, s.Lobby.Stats().Tables)
		}
	})
}

func TestAnUploadThatStallsHoldsNoCore(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		var clients []net.Conn
		for range runtime.GOMAXPROCS(0) {
			clients = append(clients, beginUpload(s, 70_000))
		}
		sitetest.Wait(time.Second)
		began := time.Now()
		s.Visitor().Get("/blackjack/solver").WantStatus(http.StatusOK)
		if time.Since(began) > 0 {
			t.Errorf("a heavy page waited %v", time.Since(began))
		}
		for _, client := range clients {
			if all, err := io.ReadAll(client); err != nil || !strings.HasPrefix(string(all), "HTTP/1.1 408") {
				t.Errorf("%v, after %.40q", err, all)
			}
		}
	})
}

func TestAPageThatIsNotReadIsDropped(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		patient, late := sendRaw(s, "GET / HTTP/1.0\r\n\r\n"), sendRaw(s, "GET / HTTP/1.0\r\n\r\n")
		sitetest.Wait(web.WriteTime - time.Second)
		if page, _ := io.ReadAll(patient); !strings.HasSuffix(string(page), "</html>") {
			t.Errorf("within the time, the page is %q", page)
		}
		sitetest.Wait(2 * time.Second)
		if page, _ := io.ReadAll(late); len(page) > 0 {
			t.Errorf("past the time, %d bytes are still waiting", len(page))
		}
	})
}

func TestEveryKindOfAnswerHasTheWriteLimit(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for _, path := range []string{"/favicon.ico", "/manifest.webmanifest", "/healthz", "/account", public.Icon.Path} {
			late := sendRaw(s, "GET %s HTTP/1.0\r\n\r\n", path)
			sitetest.Wait(web.WriteTime + time.Second)
			if answer, _ := io.ReadAll(late); len(answer) > 0 {
				t.Errorf("%s: past the time, %d bytes are still waiting", path, len(answer))
			}
		}
	})
}

func TestAStreamThatIsNotReadIsDropped(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		nextView := rawStream(s, path)
		nextView()
		v.Play(path, "1 play")
		sitetest.Wait(web.WriteTime - time.Second)
		if s.Metric("slapjack_streams") != 1 {
			t.Error("the stream was dropped early")
		}
		sitetest.Wait(2 * time.Second)
		if s.Metric("slapjack_streams") != 0 {
			t.Error("the stream is still open")
		}
	})
}

func TestAMoveDuringASlowPingIsPushedAfterIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		nextView := rawStream(s, path)
		nextView()
		sitetest.Wait(15*time.Second + time.Second)
		v.Play(path, "1 play")
		nextView().WantAttr("#pile", "data-laid", "1")
	})
}

func TestNoRequestOutlastsTheLimitByHoldingBackItsBody(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for start, status := range map[string]string{
			"GET / HTTP/1.1\r\nContent-Length: 99":                                                "200",
			"GET /nowhere HTTP/1.1\r\nContent-Length: 99":                                         "404",
			"POST /tables HTTP/1.1\r\nContent-Type: text/plain\r\nContent-Length: 99":             "415",
			"POST /tables HTTP/1.1\r\nContent-Type: multipart/form-data\r\nContent-Length: 99999": "413",
			"POST /tables HTTP/1.1\r\nSec-Fetch-Site: cross-site\r\nContent-Length: 99":           "403",
			"DELETE /tables HTTP/1.1\r\nTransfer-Encoding: chunked":                               "404",
		} {
			client := sendRaw(s, "%s\r\nHost: cardroom.test\r\n\r\n1", start)
			s.Must(client.SetReadDeadline(time.Now().Add(31 * time.Second)))
			if all, err := io.ReadAll(client); err != nil || !strings.HasPrefix(string(all), "HTTP/1.1 "+status) {
				t.Errorf("%q: %v, after %.40q", start, err, all)
			}
		}
	})
}
