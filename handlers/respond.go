package handlers

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/store"
	"slapjack/views"
)

// problem is a failure that is explained to the user. Any other error is logged, and shown
// only as "something went wrong".
type problem struct {
	status        int
	title, detail string
}

func (p *problem) Error() string { return p.detail }

func refuse(status int, title, detail string) error { return &problem{status, title, detail} }

func badRequest(detail string) error {
	return refuse(http.StatusBadRequest, "That will not work", detail)
}

func notFound(title, detail string) error { return refuse(http.StatusNotFound, title, detail) }

func (s *Server) answerError(err error, c echo.Context) {
	p, explained := errors.AsType[*problem](err)
	if e, routing := errors.AsType[*echo.HTTPError](err); routing && e.Code < http.StatusInternalServerError {
		p = &problem{e.Code, "There is no such page", "The address may be mistyped, or out of date."}
	} else if store.IsUnwritable(err) {
		p = &problem{http.StatusServiceUnavailable, "Nothing can be saved just now", "The server cannot write to its database. Games in progress go on; try this again in a moment."}
		s.log.Error("the database cannot be written", "route", c.Path(), "error", err)
	} else if !explained {
		if c.Request().Context().Err() == nil {
			s.log.Error("a request failed", "method", c.Request().Method, "route", c.Path(), "error", err)
		}
		p = &problem{http.StatusInternalServerError, "Something went wrong", "The server could not do that. Try again; if it goes on, the host will find the cause in the log."}
	}
	if c.Response().Committed {
		return
	}
	// A failure to send means that the client has gone.
	switch {
	case wantsJSON(c):
		_ = c.JSON(p.status, map[string]string{"error": p.detail})
	case wantsFragment(c):
		_ = c.String(p.status, p.detail)
	default:
		site, err := s.readerSite(c)
		if err != nil {
			site = s.bareSite
		}
		_ = send(c, p.status, site, views.Problem(p.status, p.title, p.detail))
	}
}

func wantsJSON(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get("Accept"), "application/json")
}

func wantsFragment(c echo.Context) bool { return c.Request().Header.Get("Hx-Request") == "true" }

// page answers with a whole page, in the reader's theme and under their name.
func (s *Server) page(c echo.Context, status int, page templ.Component) error {
	site, err := s.readerSite(c)
	if err != nil {
		return err
	}
	s.renewSession(c)
	return send(c, status, site, page)
}

// fragment answers htmx with part of a page. It reads nothing from the database.
func (s *Server) fragment(c echo.Context, part templ.Component) error {
	return send(c, http.StatusOK, s.bareSite, part)
}

func (s *Server) redirect(c echo.Context, path string) error {
	return c.Redirect(http.StatusSeeOther, s.bareSite.Base+path)
}

func (s *Server) readerSite(c echo.Context) (*views.Site, error) {
	site := *s.bareSite
	site.Path = c.Request().URL.Path
	var err error
	if site.Chairs, err = s.chairs(c); err == nil && site.Chairs[0].ID != 0 {
		site.Settings, err = store.SettingsNote.Load(c.Request().Context(), s.store, site.Chairs[0].ID)
	}
	return &site, err
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// rendered passes a component's markup to use, which must not keep it.
func rendered(site *views.Site, component templ.Component, use func(*bytes.Buffer) error) error {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if err := component.Render(views.WithSite(context.Background(), site), buf); err != nil {
		return err
	}
	return use(buf)
}

// send renders first, so that a template's failure can still become an error page.
func send(c echo.Context, status int, site *views.Site, component templ.Component) error {
	return rendered(site, component, func(html *bytes.Buffer) error {
		c.Response().Header().Set("Content-Length", strconv.Itoa(html.Len()))
		return c.HTMLBlob(status, html.Bytes())
	})
}

// writeTime is how long a client may take to accept an answer, or one event of a stream.
const writeTime = 20 * time.Second

// allowWrite gives the client writeTime to accept what is written next.
func allowWrite(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTime)) // a test's recorder has no deadlines
}
