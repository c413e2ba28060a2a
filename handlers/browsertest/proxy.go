package browsertest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// Proxy stands between a browser and a server on loopback. It delays traffic, can lose
// answers, and answers 503 while the server is down.
type Proxy struct {
	URL string
	// LoseAnswers is how many posts will reach the server and get no answer back.
	LoseAnswers atomic.Int64
	// Dead makes it a line on which nothing arrives, and nothing fails.
	Dead atomic.Bool
}

// NewProxy starts a proxy that adds a round-trip time.
func NewProxy(t *testing.T, target string, roundTrip time.Duration) *Proxy {
	t.Helper()
	to, err := url.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{}
	reverse := httputil.NewSingleHostReverseProxy(to)
	reverse.FlushInterval = -1
	reverse.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) {
		http.Error(w, "<h1>Service unavailable</h1>", http.StatusServiceUnavailable)
	}
	reverse.ModifyResponse = func(r *http.Response) error {
		if strings.HasSuffix(r.Request.URL.Path, "/moves") && p.LoseAnswers.Add(-1) >= 0 {
			return errors.New("lost")
		}
		r.Body = p.delayed(r.Body, roundTrip/2)
		return nil
	}
	ended, end := context.WithCancel(context.Background())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(ended, cancel)()
		time.Sleep(roundTrip / 2)
		if p.Dead.Load() {
			<-ctx.Done()
			return
		}
		reverse.ServeHTTP(w, r.WithContext(ctx))
	}))
	t.Cleanup(func() {
		end()
		server.Close()
	})
	p.URL = server.URL
	return p
}

// delayed passes on each piece of a body a fixed time after it arrived, as a long wire does.
func (p *Proxy) delayed(body io.ReadCloser, by time.Duration) io.ReadCloser {
	type piece struct {
		data []byte
		due  time.Time
	}
	wire := make(chan piece, 1024)
	go func() {
		defer close(wire)
		defer body.Close()
		for err := error(nil); err == nil; {
			data, n := make([]byte, 32<<10), 0
			n, err = body.Read(data)
			if !p.Dead.Load() {
				wire <- piece{data[:n], time.Now().Add(by)}
			}
		}
	}()
	out, in := io.Pipe()
	go func() {
		defer in.Close()
		for next := range wire {
			time.Sleep(time.Until(next.due))
			_, _ = in.Write(next.data) // fails only once the browser has gone
		}
	}()
	return out
}
