package handlers

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/PuerkitoBio/goquery"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/game/table"
	"slapjack/store"
)

// testSite is the real router on a real SQLite file. Its games are dealt from
// gametest.Seed(1), then 2, and so on.
type testSite struct {
	*testing.T
	*Server
	dir   string
	seeds atomic.Int64
	edits []func(*Config)
	stop  func()
}

func newSite(t *testing.T, edits ...func(*Config)) *testSite {
	t.Helper()
	s := &testSite{T: t, dir: t.TempDir(), edits: edits}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// onFakeClock runs a test in which wait passes time at once.
func onFakeClock(t *testing.T, test func(s *testSite), edits ...func(*Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(newSite(t, edits...)) })
}

func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *testSite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *testSite) start() {
	db, err := store.Open(context.Background(), s.dir)
	s.must(err)
	log := slog.New(slog.NewTextHandler(s.Output(), nil))
	lobby, err := table.Open(context.Background(), table.Config{
		Games: Games(), Store: db, Log: log, MaxTables: MaxTables, MaxOwned: MaxTablesPerSession,
		NewSeed: func() game.Seed { return gametest.Seed(int(s.seeds.Add(1))) },
	})
	s.must(err)
	config := Config{Store: db, Lobby: lobby, Log: log, Signups: true}
	for _, edit := range s.edits {
		edit(&config)
	}
	s.Server = New(config)
	s.stop = func() {
		s.EndStreams()
		s.must(lobby.Close(context.Background()))
		s.must(db.Close())
	}
}

func (s *testSite) restart() {
	s.stop()
	s.start()
}

// nextSeed makes gametest.Seed(n) the seed of the next game dealt.
func (s *testSite) nextSeed(n int) { s.seeds.Store(int64(n - 1)) }

// listen serves the site on loopback, for a browser, and returns its URL.
func (s *testSite) listen() string {
	server := httptest.NewServer(s.Server)
	s.Cleanup(func() {
		s.EndStreams()
		server.Close()
	})
	return server.URL
}

// RoundTrip serves a request through a pipe, since a fake clock cannot wait on sockets.
func (s *testSite) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	served := httptest.NewRequestWithContext(ctx, r.Method, r.URL.RequestURI(), r.Body)
	served.Host, served.Header, served.ContentLength = r.URL.Host, r.Header, r.ContentLength
	body, pipe := io.Pipe()
	w := &pipeWriter{PipeWriter: pipe, header: http.Header{}, status: make(chan int, 1)}
	server := s.Server
	go func() {
		server.ServeHTTP(w, served)
		w.WriteHeader(http.StatusOK)
		_ = pipe.Close()
	}()
	return &http.Response{StatusCode: <-w.status, Header: w.sent, Body: pipeBody{body, cancel}, Request: r}, nil
}

type pipeWriter struct {
	*io.PipeWriter
	header, sent http.Header
	status       chan int
	once         sync.Once
}

func (w *pipeWriter) Header() http.Header { return w.header }
func (w *pipeWriter) Flush()              {}
func (w *pipeWriter) WriteHeader(status int) {
	w.once.Do(func() {
		w.sent = w.header.Clone()
		w.status <- status
	})
}

func (w *pipeWriter) Write(b []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.PipeWriter.Write(b)
}

type pipeBody struct {
	*io.PipeReader
	cancel func()
}

func (b pipeBody) Close() error {
	b.cancel()
	return b.PipeReader.Close()
}

// visitor is one browser profile: a cookie jar that follows no redirect.
type visitor struct {
	*testSite
	client *http.Client
}

const testOrigin = "http://cardroom.test"

func (s *testSite) visitor() *visitor {
	jar, err := cookiejar.New(nil)
	s.must(err)
	return &visitor{s, &http.Client{Transport: s, Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
}

// answer is a whole response.
type answer struct {
	*testing.T
	*goquery.Document
	status int
	header http.Header
	body   string
}

func (v *visitor) open(method, path, body string, headers ...string) *http.Response {
	v.Helper()
	r, err := http.NewRequestWithContext(context.Background(), method, testOrigin+path, strings.NewReader(body))
	v.must(err)
	if method == http.MethodPost {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.client.Do(r)
	v.must(err)
	return response
}

// request sends headers given as pairs of name and value.
func (v *visitor) request(method, path, body string, headers ...string) answer {
	v.Helper()
	response := v.open(method, path, body, headers...)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	v.must(err)
	a := v.parse(string(data))
	a.status, a.header = response.StatusCode, response.Header
	return a
}

func (s *testSite) parse(html string) answer {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	s.must(err)
	return answer{T: s.T, Document: doc, status: http.StatusOK, body: html}
}

func (v *visitor) get(path string, headers ...string) answer {
	v.Helper()
	return v.request(http.MethodGet, path, "", headers...)
}

func form(pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Add(pairs[i], pairs[i+1])
	}
	return values.Encode()
}

// post sends a plain form, given as pairs of field and value.
func (v *visitor) post(path string, pairs ...string) answer {
	v.Helper()
	return v.request(http.MethodPost, path, form(pairs...))
}

// sit makes a table and returns its path.
func (v *visitor) sit(pairs ...string) string {
	v.Helper()
	return v.post("/tables", pairs...).location()
}

// play posts a batch as htmx does.
func (v *visitor) play(table string, moves ...string) answer {
	v.Helper()
	return v.request(http.MethodPost, table+"/moves", url.Values{"move": moves}.Encode(), "HX-Request", "true")
}

// stream is an open SSE stream, for tests on the fake clock.
type stream struct {
	site   *testSite
	close  func()
	mu     sync.Mutex
	events []string
	pings  atomic.Int64
	ended  atomic.Bool
}

func (v *visitor) watch(table string, headers ...string) *stream {
	v.Helper()
	response := v.open(http.MethodGet, table+"/events", "", headers...) //nolint:bodyclose // by close
	st := &stream{site: v.testSite, close: func() { _ = response.Body.Close() }}
	v.Cleanup(st.close)
	if response.StatusCode != http.StatusOK {
		v.Fatalf("the stream answered %d", response.StatusCode)
	}
	go func() {
		lines := bufio.NewScanner(response.Body)
		for lines.Scan() {
			st.mu.Lock()
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				st.events = append(st.events, data)
			} else if lines.Text() == "event: ping" {
				st.pings.Add(1)
			}
			st.mu.Unlock()
		}
		st.ended.Store(true)
	}()
	synctest.Wait()
	return st
}

// latest is the last view pushed.
func (st *stream) latest() answer {
	synctest.Wait()
	st.mu.Lock()
	defer st.mu.Unlock()
	return st.site.parse(st.events[len(st.events)-1])
}

func (a answer) wantStatus(status int) answer {
	a.Helper()
	if a.status != status {
		a.Fatalf("status %d, want %d: %s", a.status, status, a.Find("body").Text())
	}
	return a
}

// location is where a 303 leads.
func (a answer) location() string {
	a.Helper()
	return a.wantStatus(http.StatusSeeOther).header.Get("Location")
}

func (a answer) attr(selector, name string) string { return a.Find(selector).AttrOr(name, "") }

func (a answer) number(selector, name string) int {
	a.Helper()
	n, err := strconv.Atoi(a.attr(selector, name))
	if err != nil {
		a.Fatalf("%s has no number in %s: %s", selector, name, a.body)
	}
	return n
}

func (a answer) text(selector string) string {
	return strings.Join(strings.Fields(a.Find(selector).Text()), " ")
}

func (a answer) wantAttr(selector, name, want string) answer {
	a.Helper()
	if got := a.attr(selector, name); got != want {
		a.Fatalf("%s has %s=%q, want %q: %s", selector, name, got, want, a.text("#message, #problem, .error"))
	}
	return a
}

// wantText checks that an element contains each of the texts.
func (a answer) wantText(selector string, texts ...string) answer {
	a.Helper()
	for _, want := range texts {
		if got := a.text(selector); !strings.Contains(got, want) {
			a.Fatalf("%s says %q, which lacks %q", selector, got, want)
		}
	}
	return a
}

func (a answer) wantCount(selector string, want int) answer {
	a.Helper()
	if got := a.Find(selector).Length(); got != want {
		a.Fatalf("%d of %s, want %d", got, selector, want)
	}
	return a
}
