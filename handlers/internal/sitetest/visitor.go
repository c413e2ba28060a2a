package sitetest

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"slapjack/store"
	"slapjack/store/identity"
)

// Visitor is one browser profile: a cookie jar that follows no redirect.
type Visitor struct {
	*Site
	Client *http.Client
	// Origin, when set, is the address that this browser uses.
	Origin string
}

// Origin is where visitors find the site.
const Origin = "http://cardroom.test"

// Visitor is a new browser, with no cookie.
func (s *Site) Visitor() *Visitor {
	jar, err := cookiejar.New(nil)
	s.Must(err)
	return &Visitor{Site: s, Client: &http.Client{Transport: s, Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
}

// Open sends a request, and returns as soon as its answer has begun.
func (v *Visitor) Open(method, path, body string, headers ...string) *http.Response {
	v.Helper()
	r, err := http.NewRequestWithContext(context.Background(), method, cmp.Or(v.Origin, Origin)+path, strings.NewReader(body))
	v.Must(err)
	if method == http.MethodPost {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.Client.Do(r)
	v.Must(err)
	return response
}

// Request sends headers given as pairs of name and value.
func (v *Visitor) Request(method, path, body string, headers ...string) Answer {
	v.Helper()
	response := v.Open(method, path, body, headers...)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	v.Must(err)
	a := v.Parse(string(data))
	a.Status, a.Header = response.StatusCode, response.Header
	return a
}

// Parse reads markup as an answer.
func (s *Site) Parse(html string) Answer {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	s.Must(err)
	return Answer{TB: s.TB, Document: doc, Status: http.StatusOK, Body: html}
}

// Get fetches a page.
func (v *Visitor) Get(path string, headers ...string) Answer {
	v.Helper()
	return v.Request(http.MethodGet, path, "", headers...)
}

// Form encodes pairs of field and value.
func Form(pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Add(pairs[i], pairs[i+1])
	}
	return values.Encode()
}

// Post sends a plain form, given as pairs of field and value.
func (v *Visitor) Post(path string, pairs ...string) Answer {
	v.Helper()
	return v.Request(http.MethodPost, path, Form(pairs...))
}

// Sit makes a table and returns its path.
func (v *Visitor) Sit(pairs ...string) string {
	v.Helper()
	return v.Post("/tables", pairs...).Location()
}

// Play posts a batch as htmx does.
func (v *Visitor) Play(table string, moves ...string) Answer {
	v.Helper()
	return v.Request(http.MethodPost, table+"/moves", url.Values{"move": moves}.Encode(), "HX-Request", "true")
}

// Password is that of every account that a test makes.
const Password = "correct horse"

// SignUpAs makes an account, and stays signed in to it.
func (v *Visitor) SignUpAs(name string, more ...string) *Visitor {
	v.Helper()
	v.Post("/signup", append(more, "name", name, "password", Password)...).Location()
	return v
}

// SignInAs tries to sign in.
func (v *Visitor) SignInAs(name string, more ...string) Answer {
	v.Helper()
	return v.Post("/signin", append(more, "name", name, "password", Password)...)
}

// Finish plays a game on one keyboard that a seat resigns.
func (v *Visitor) Finish(loser string) {
	v.Helper()
	v.Play(v.Sit(), "1 play", loser+" resign").WantAttr("#table", "data-phase", "over")
}

// Pair seats two visitors at a new table between devices.
func (v *Visitor) Pair(with *Visitor, pairs ...string) string {
	v.Helper()
	path := v.Sit(append(pairs, "opponent", "online")...)
	with.Post(path + "/join").Location()
	return path
}

// Submit sends a page's form as a browser would: its hidden fields, and then the given pairs.
func (v *Visitor) Submit(page Answer, selector string, pairs ...string) Answer {
	v.Helper()
	form := page.WantCount(selector, 1).Find(selector)
	for _, field := range form.Find("input[type=hidden]").EachIter() {
		pairs = append(pairs, field.AttrOr("name", ""), field.AttrOr("value", ""))
	}
	return v.Post(form.AttrOr("action", ""), pairs...)
}

// Host is a new browser, with a new account that is a host of the site.
func (s *Site) Host(name string) *Visitor {
	s.Helper()
	v := s.Member(name)
	s.Must(s.Store.As(store.CommandLine).Switch(context.Background(), s.Player(name).ID, store.MadeHost))
	return v
}

// Member is a new browser, with an account that is made even where sign-ups are closed.
func (s *Site) Member(name string) *Visitor {
	s.Helper()
	parsed, err := identity.ParseName(name)
	s.Must(err)
	s.Must(s.Store.AddAccount(context.Background(), parsed, Password))
	v := s.Visitor()
	v.SignInAs(name).Location()
	return v
}

// Player finds a player by name.
func (s *Site) Player(name string) store.Player {
	s.Helper()
	p, err := s.Store.Player(context.Background(), PlayerID(s.TB, s.Store, name))
	s.Must(err)
	return p
}

// Follow fetches where an answer leads.
func (v *Visitor) Follow(a Answer) Answer {
	v.Helper()
	return v.Get(a.Location())
}
