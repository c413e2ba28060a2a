package web

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/locale"
)

const (
	// sessionLife is the longest that browsers keep a cookie.
	sessionLife = 400 * 24 * time.Hour
	// renewEvery keeps renewal from writing on every request, as scs's IdleTimeout would.
	renewEvery = 24 * time.Hour
)

var newVisitors = Limit{"new players from one address", 200, 60}

// visit is the echo.Context of every route that has a session. It spares each move a copy of
// the request and Echo's map of values.
type visit struct {
	echo.Context
	// token came in the cookie called cookie.
	token, cookie string
	browser       table.Browser
	// issued says that the answer carries a new token.
	issued bool
	notice phrase.Message
	// language is set by Speak.
	language *locale.Language
	// arrived is after the body has been read, so that a request gains nothing by being begun early.
	arrived time.Time
	// admitted is set where the request was let in on a condition.
	admitted func() bool
	// proved is the account whose password the request has been found to carry.
	proved game.PlayerID
	// held is the queue in which the request has a core, while it does heavy work.
	held *queue.Cores
}

// LoadSession only reads. Whatever changes a session saves it, and so hears of a failure.
func (s *Site) LoadSession(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := &visit{Context: c, arrived: time.Now()}
		defer v.rest()
		if err := s.readCookie(v); err != nil {
			return err
		}
		if err := next(v); err != nil {
			// Echo would answer without the visit, and so not in the reader's name and theme.
			s.AnswerError(err, v)
		}
		return nil
	}
}

// Browser is the request's browser, or empty if it has no session.
func Browser(c echo.Context) table.Browser {
	if v, ok := c.(*visit); ok {
		return v.browser
	}
	return ""
}

// Arrived is when the server had the whole request.
func Arrived(c echo.Context) time.Time { return c.(*visit).arrived }

// session is the session that the request came with, as scs holds it.
func (s *Site) session(c echo.Context) (context.Context, error) {
	return s.sessions.Load(context.Background(), c.(*visit).token)
}

func (s *Site) saveSession(ctx context.Context, c echo.Context) error {
	token, expiry, err := s.sessions.Commit(ctx)
	if err == nil {
		s.writeCookie(ctx, c, token, expiry)
	}
	return err
}

// StartSession gives the browser a session if it has none. Only playing and signing in do,
// so reading pages stores nothing.
func (s *Site) StartSession(c echo.Context) error {
	if Browser(c) != "" {
		return nil
	}
	if err := s.Limits.Take(c, newVisitors, Address(c)); err != nil {
		return err
	}
	c.(*visit).browser = table.Browser(rand.Text())
	return s.IssueToken(c)
}

// IssueToken gives the browser a new token and destroys any old one. scs's RenewToken does it
// the other way round, and a crash in between would part the browser from its guests.
func (s *Site) IssueToken(c echo.Context) error {
	fresh, err := s.sessions.Load(context.Background(), "")
	if err != nil {
		return err
	}
	s.sessions.Put(fresh, store.BrowserKey, string(Browser(c)))
	if err := s.saveSession(fresh, c); err != nil {
		return err
	}
	c.(*visit).issued = true
	old, err := s.session(c)
	if err != nil || s.sessions.Token(old) == "" {
		return err
	}
	return s.sessions.Destroy(old)
}

// EndSession destroys the token, and tells the browser to drop its cookie.
func (s *Site) EndSession(c echo.Context) error {
	ctx, err := s.session(c)
	if err != nil {
		return err
	}
	s.writeCookie(ctx, c, "", time.Time{})
	return s.sessions.Destroy(ctx)
}

// renewSession puts off a session's end, and moves it to this server's own cookie if it came in another.
func (s *Site) renewSession(v *visit) {
	ctx, err := s.session(v)
	switch {
	case err != nil || s.sessions.Token(ctx) == "":
	case time.Until(s.sessions.Deadline(ctx)) <= sessionLife-renewEvery:
		s.sessions.SetDeadline(ctx, time.Now().Add(sessionLife))
		err = s.saveSession(ctx, v)
	case v.cookie != s.cookieName(v.Request()):
		s.writeCookie(ctx, v, v.token, s.sessions.Deadline(ctx))
	}
	if err != nil {
		s.Log.Warn("a session could not be renewed", "error", err)
	}
}
