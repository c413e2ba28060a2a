package handlers

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/store"
)

const (
	// sessionLife is the longest that browsers keep a cookie.
	sessionLife = 400 * 24 * time.Hour
	// renewEvery keeps renewal from writing on every request, as scs's IdleTimeout would.
	renewEvery = 24 * time.Hour
)

func (s *Server) newSessions() *scs.SessionManager {
	// scs.New would start a memory store, whose goroutine never ends.
	return &scs.SessionManager{
		Store: s.tokens, Codec: s.tokens, Lifetime: sessionLife, HashTokenInStore: true,
		Cookie: scs.SessionCookie{
			Name: "slapjack", Path: s.bareSite.Base + "/", Persist: true, HttpOnly: true, SameSite: http.SameSiteLaxMode,
			Secure: s.config.TLS || s.config.BaseURL != nil && s.config.BaseURL.Scheme == "https",
		},
	}
}

// visit is the echo.Context of every route that has a session. It spares each move a copy of
// the request and Echo's map of values.
type visit struct {
	echo.Context
	token   string
	browser table.Browser
}

// loadSession only reads. Whatever changes a session calls saveSession, and so hears of a failure.
func (s *Server) loadSession(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := &visit{Context: c}
		if cookie, err := c.Cookie(s.sessions.Cookie.Name); err == nil {
			b, err := s.tokens.Browser(cookie.Value)
			if err != nil {
				return err
			}
			v.token, v.browser = cookie.Value, table.Browser(b)
		}
		if err := next(v); err != nil {
			// Echo would answer without the visit, and so not in the reader's name and theme.
			s.answerError(err, v)
		}
		return nil
	}
}

// session is the session that the request came with, as scs holds it.
func (s *Server) session(c echo.Context) (context.Context, error) {
	return s.sessions.Load(context.Background(), c.(*visit).token)
}

func (s *Server) saveSession(ctx context.Context, c echo.Context) error {
	token, expiry, err := s.sessions.Commit(ctx)
	if err == nil {
		s.sessions.WriteSessionCookie(ctx, c.Response(), token, expiry)
	}
	return err
}

// browser is the request's browser, or empty if it has no session.
func browser(c echo.Context) table.Browser {
	if v, ok := c.(*visit); ok {
		return v.browser
	}
	return ""
}

// startSession gives the browser a session if it has none. Only playing and signing in do,
// so reading pages stores nothing.
func (s *Server) startSession(c echo.Context) error {
	if browser(c) != "" {
		return nil
	}
	if err := s.limits.take(c, newVisitors, address(c)); err != nil {
		return err
	}
	c.(*visit).browser = table.Browser(rand.Text())
	return s.issueToken(c)
}

// issueToken gives the browser a new token and destroys any old one. scs's RenewToken does it
// the other way round, and a crash in between would part the browser from its guests.
func (s *Server) issueToken(c echo.Context) error {
	fresh, err := s.sessions.Load(context.Background(), "")
	if err != nil {
		return err
	}
	s.sessions.Put(fresh, store.BrowserKey, string(browser(c)))
	if err := s.saveSession(fresh, c); err != nil {
		return err
	}
	old, err := s.session(c)
	if err != nil || s.sessions.Token(old) == "" {
		return err
	}
	return s.sessions.Destroy(old)
}

// endSession destroys the token, and tells the browser to drop its cookie.
func (s *Server) endSession(c echo.Context) error {
	ctx, err := s.session(c)
	if err != nil {
		return err
	}
	s.sessions.WriteSessionCookie(ctx, c.Response(), "", time.Time{})
	return s.sessions.Destroy(ctx)
}

func (s *Server) renewSession(c echo.Context) {
	ctx, err := s.session(c)
	if err == nil && s.sessions.Token(ctx) != "" && time.Until(s.sessions.Deadline(ctx)) <= sessionLife-renewEvery {
		s.sessions.SetDeadline(ctx, time.Now().Add(sessionLife))
		err = s.saveSession(ctx, c)
	}
	if err != nil {
		s.log.Warn("a session could not be renewed", "error", err)
	}
}

// chairs returns who sits at the browser; nobody, if it has no session.
func (s *Server) chairs(c echo.Context) (store.Chairs, error) {
	if browser(c) == "" {
		return store.Chairs{}, nil
	}
	return s.store.Chairs(c.Request().Context(), string(browser(c)))
}

// profile returns the browser's first player, starting a session and a guest if need be.
// It is for posts that store something.
func (s *Server) profile(c echo.Context) (store.Player, error) {
	if err := s.startSession(c); err != nil {
		return store.Player{}, err
	}
	chairs, err := s.store.FillChairs(c.Request().Context(), string(browser(c)), 1)
	return chairs[0], err
}

// party returns the first n people at a browser, with their wins at a game.
func (s *Server) party(ctx context.Context, b table.Browser, n int, g game.ID) (table.Party, error) {
	chairs, err := s.store.FillChairs(ctx, string(b), n)
	if err != nil {
		return table.Party{}, err
	}
	p := table.Party{Browser: b}
	for _, who := range chairs[:n] {
		wins, err := s.store.Wins(ctx, who.ID, g)
		if err != nil {
			return table.Party{}, err
		}
		p.Players = append(p.Players, table.Player{ID: who.ID, Name: who.Name, Account: who.Account, Wins: wins})
	}
	return p, nil
}
