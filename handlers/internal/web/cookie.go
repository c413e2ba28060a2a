package web

import (
	"context"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/table"
)

const (
	// cookiePrefix alone is the name that format 1 gave every cookie.
	cookiePrefix = "slapjack"
	// mostCookies bounds the tokens that one request can have looked up.
	mostCookies = 16
)

// cookieName differs from one database, port and scheme to another. Browsers keep cookies by
// host alone, and do not let plain HTTP replace one that HTTPS has set.
func (s *Site) cookieName(r *http.Request) string {
	return fmt.Sprintf("%s-%08x", cookiePrefix, crc32.ChecksumIEEE(fmt.Append(nil, s.store.ID(), r.Host, s.secure(r))))
}

// secure tells whether the browser reached the site by HTTPS, so that a Secure cookie comes back.
func (s *Site) secure(r *http.Request) bool {
	base := s.config.BaseURL
	origin := r.Header.Get("Origin")
	switch {
	case s.encrypted(r):
		return true
	case base == nil || base.Scheme != "https":
		return false
	case strings.HasPrefix(origin, "http"):
		return strings.HasPrefix(origin, "https:")
	default:
		// Browsers send Sec-Fetch-Site only to sites that they trust with such a cookie.
		return r.Header.Get("Sec-Fetch-Site") != "" || r.Header.Get("X-Forwarded-For") != "" || r.Host == base.Host || IsLoopback(r.Host)
	}
}

// readCookie finds the session in this server's own cookie, or else in any whose token it knows.
func (s *Site) readCookie(v *visit) error {
	cookies := slices.DeleteFunc(v.Cookies(), func(c *http.Cookie) bool { return !strings.HasPrefix(c.Name, cookiePrefix) })
	if len(cookies) > 1 {
		own := s.cookieName(v.Request())
		i := slices.IndexFunc(cookies, func(c *http.Cookie) bool { return c.Name == own })
		if i > 0 {
			cookies[0], cookies[i] = cookies[i], cookies[0]
		}
	}
	for _, cookie := range cookies[:min(len(cookies), mostCookies)] {
		browser, err := s.tokens.Browser(cookie.Value)
		if err != nil || browser != "" {
			v.token = cookie.Value
			v.cookie = cookie.Name
			v.browser = table.Browser(browser)
			return err
		}
	}
	return nil
}

func (s *Site) writeCookie(ctx context.Context, c echo.Context, token string, expiry time.Time) {
	writer := *s.sessions
	writer.Cookie = scs.SessionCookie{
		Name: s.cookieName(c.Request()), Path: s.Base() + "/", Secure: s.secure(c.Request()),
		Persist: true, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
	writer.WriteSessionCookie(ctx, c.Response(), token, expiry)
}

// arrival is the request that follows a redirect, as well as it can be told without a cookie.
type arrival struct{ address, agent, path string }

// issue is a cookie that has just been sent.
type issue struct {
	at     time.Time
	secure bool
}

// redirectTime is the longest that a browser takes to follow a redirect.
const redirectTime = 10 * time.Second

func arrivalAt(c echo.Context, path string) arrival {
	path, _, _ = strings.Cut(path, "#")
	return arrival{Address(c), c.Request().UserAgent(), path}
}

// awaitCookie notes where a new cookie should next be seen. The redirect itself cannot carry a
// mark, since scripts take it for a table's address.
func (s *Site) awaitCookie(c echo.Context, path string) {
	v, ok := c.(*visit)
	if ok && v.issued {
		s.awaited.Add(arrivalAt(c, path), issue{time.Now(), s.secure(c.Request())})
	} else if sent, missing := s.missingCookie(c); missing {
		s.awaited.Add(arrivalAt(c, path), sent)
	}
}

func (s *Site) missingCookie(c echo.Context) (issue, bool) {
	here := arrivalAt(c, c.Request().URL.RequestURI())
	sent, awaited := s.awaited.Peek(here)
	s.awaited.Remove(here)
	return sent, awaited && Browser(c) == "" && time.Since(sent.at) < redirectTime
}

// cookieTrouble says why a cookie that was just sent has not come back, if it has not.
func (s *Site) cookieTrouble(c echo.Context) phrase.Message {
	const lost = "Your browser did not send back this site’s cookie, so the site cannot tell who you are."
	sent, missing := s.missingCookie(c)
	switch {
	case !missing:
		return phrase.Message{}
	case sent.secure && s.config.BaseURL != nil && c.Request().TLS == nil:
		return phrase.Join(phrase.Of(lost), phrase.Of("If cookies are allowed, the cause is that this one needs HTTPS: use {Address}/.", s.config.BaseURL))
	default:
		return phrase.Join(phrase.Of(lost), phrase.Of("It is set to block cookies, or shows this page inside another site. Allow them here, and try again."))
	}
}
