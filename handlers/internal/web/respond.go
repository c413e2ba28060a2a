package web

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/locale"
	"slapjack/views/ui"
)

// WantsJSON tells whether a program is asking.
func WantsJSON(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get("Accept"), "application/json")
}

// WantsFragment tells whether htmx is asking.
func WantsFragment(c echo.Context) bool { return c.Request().Header.Get("Hx-Request") == "true" }

// Page answers with a whole page, in the reader's theme and under their name.
func (s *Site) Page(c echo.Context, status int, page templ.Component) error {
	reader, err := s.reader(c)
	if err != nil {
		return err
	}
	s.renewSession(c.(*visit))
	s.keepLanguage(c, reader.Language)
	return s.send(c, status, reader, page)
}

// Fragment answers htmx with part of a page. It reads nothing from the database.
func (s *Site) Fragment(c echo.Context, part templ.Component) error {
	return s.send(c, http.StatusOK, s.bareIn(Language(c)), part)
}

// FragmentContext is what Fragment renders a part of a page in, for a caller that renders it itself.
func (s *Site) FragmentContext(l *locale.Language, part templ.Component) context.Context {
	return s.contextFor(s.bareIn(l), part)
}

func (s *Site) contextFor(reader *ui.Site, component templ.Component) context.Context {
	if s.config.Proofread != nil {
		s.config.Proofread(*reader, component)
	}
	return ui.WithSite(context.Background(), reader)
}

// Redirect answers 303 to a route.
func (s *Site) Redirect(c echo.Context, path string) error {
	s.awaitCookie(c, path)
	return c.Redirect(http.StatusSeeOther, s.Base()+path)
}

// LeadsTo is the GET of a route that is only posted to. Its address stays in the bar when the
// post is answered with a page, and from there gets reloaded and bookmarked.
func (s *Site) LeadsTo(path string) echo.HandlerFunc {
	return func(c echo.Context) error { return s.Redirect(c, ui.WithQuery(path, c.QueryParams())) }
}

// Notify has the page that answers the request show a notice.
func Notify(c echo.Context, notice phrase.Message) { c.(*visit).notice = notice }

// Done is a deed that any page confirms when its query has done= and the deed.
type Done string

// The deeds.
const (
	Deleted Done = "deleted"
	Adopted Done = "adopted"
	Saved   Done = "saved"
	// TriedCode is a stranger's, on a site that is for members.
	TriedCode Done = "code"
)

var confirmations = map[Done]phrase.Key{
	Deleted: "The account is deleted.", Adopted: "The games are in your account now.",
	Saved:     "The settings are saved, and in force.",
	TriedCode: "That code does not let guests in. Check it, or sign in to go on.",
}

// At is a path that confirms the deed.
func (d Done) At(path string) string {
	if strings.Contains(path, "?") {
		return path + "&done=" + string(d)
	}
	return path + "?done=" + string(d)
}

func (s *Site) reader(c echo.Context) (*ui.Site, error) {
	site := *s.bare
	site.Path, site.Address = c.Request().URL.Path, c.Request().URL.RequestURI()
	if v, ok := c.(*visit); ok {
		site.Notice = s.cookieTrouble(c).Or(v.notice).Or(phrase.Of(confirmations[Done(c.QueryParam("done"))]))
	}
	if err := s.readPeople(c, &site); err != nil {
		return nil, err
	}
	site.Settings = site.Personal[site.Chairs.Lead()]
	var err error
	site.Language, err = s.languageOf(c, site.Lead())
	return &site, err
}

// readPeople fills in who is at the browser.
func (s *Site) readPeople(c echo.Context, site *ui.Site) error {
	faces, err := s.Faces(c)
	if err != nil {
		return err
	}
	for _, f := range faces {
		if f.Name != "" {
			site.Faces = append(site.Faces, f)
		}
		if f.Chair == store.NoChair {
			continue
		}
		site.Chairs[f.Chair] = f.Player
		site.Personal[f.Chair], err = store.SettingsNote.Load(c.Request().Context(), s.store, f.ID)
		if err != nil {
			return err
		}
	}
	site.Accounts, err = s.Accounts(c)
	if err != nil {
		return err
	}
	site.Claim, err = s.rememberedClaim(c)
	if err != nil {
		return err
	}
	site.Outsider, err = s.Outsider(c)
	return err
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// WithBuffer lends use an empty buffer, which it must not keep.
func WithBuffer(use func(*bytes.Buffer) error) error {
	buf := buffers.Get().(*bytes.Buffer)
	buf.Reset()
	err := use(buf)
	if buf.Cap() <= 4*MaxBody { // one that an upload has stretched would be held for ever
		buffers.Put(buf)
	}
	return err
}

func (s *Site) send(c echo.Context, status int, site *ui.Site, component templ.Component) error {
	return HTML(c, status, func(html *bytes.Buffer) error { return component.Render(s.contextFor(site, component), html) })
}

// HTML answers with what write writes. It sends nothing until then, so that a failure can still become an error page.
func HTML(c echo.Context, status int, write func(*bytes.Buffer) error) error {
	return WithBuffer(func(html *bytes.Buffer) error {
		if err := write(html); err != nil {
			return err
		}
		c.Response().Header().Set("Content-Length", strconv.Itoa(html.Len()))
		return c.HTMLBlob(status, html.Bytes())
	})
}

// WriteTime is how long a client may take to accept an answer, or one event of a stream.
const WriteTime = 20 * time.Second

// AllowWrite gives the client WriteTime to accept what is written next.
func AllowWrite(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(WriteTime)) // a test's recorder has no deadlines
}

// Part answers htmx with the part of a page that changes, and anyone else with the page.
func (s *Site) Part(c echo.Context, part, page templ.Component) error {
	if WantsFragment(c) {
		return s.Fragment(c, part)
	}
	return s.Page(c, http.StatusOK, page)
}
