package web

import (
	"fmt"
	"maps"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"slapjack/game/phrase"
)

// The header values are shared by all answers, so nothing may append to them.
var securityHeaders = http.Header{
	"Content-Security-Policy": {"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
	"Referrer-Policy":         {"same-origin"},
	"X-Content-Type-Options":  {"nosniff"},
	// There is no robots.txt: a crawler that is kept out never reads this, and lists the bare address.
	"X-Robots-Tag":  {"noindex, nofollow"},
	"Cache-Control": {"no-store"},
}

// Guard is what every request passes: safe headers, no cross-origin posts, no crash, and a
// time limit on accepting the answer.
func (s *Site) Guard() echo.MiddlewareFunc {
	origins := http.NewCrossOriginProtection()
	u := s.config.BaseURL
	if u != nil {
		// A proxy may rewrite Host, which is all that plain HTTP has to compare Origin with.
		if err := origins.AddTrustedOrigin(u.Scheme + "://" + u.Host); err != nil {
			panic(err) // a scheme and a host are always an origin
		}
	}
	warnings, proxyWarnings := &rate.Sometimes{Interval: time.Minute}, &rate.Sometimes{Interval: time.Hour}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) (err error) {
			defer func() {
				if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // compared as net/http does
					panic(cause)
				} else if cause != nil {
					err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			w := c.Response()
			w.Before(func() { AllowWrite(w) })
			maps.Copy(w.Header(), securityHeaders)
			limitBodyTime(c)
			s.noticeProxy(c.Request(), proxyWarnings)
			var upload int64
			if origins.Check(c.Request()) != nil {
				err = s.refuseOrigin(c.Request(), warnings)
			} else {
				upload, err = s.uploads.admit(c)
			}
			if upload > 0 {
				defer s.uploads.room.Release(upload)
			}
			if err == nil {
				err = s.readForm(c, upload)
			}
			if err != nil || c.Request().Method != http.MethodPost && c.Request().ContentLength != 0 {
				// Or the answer would wait for the rest of a body that nobody wants.
				w.Header().Set("Connection", "close")
			}
			if err != nil {
				return err
			}
			return next(c)
		}
	}
}

func (s *Site) refuseOrigin(r *http.Request, warnings *rate.Sometimes) error {
	detail := phrase.Of("Forms are accepted only from this site's own pages.")
	// Only where the browser does not say for itself is Origin compared with Host.
	if r.Header.Get("Sec-Fetch-Site") == "" {
		detail = phrase.Join(detail, phrase.Of("If this was one, a proxy is hiding the site's address from the server: its host can give that address with --base-url."))
		warnings.Do(func() {
			s.Log.Warn("a form's origin is not the site's address; behind a proxy, set --base-url", "origin", Clip(r.Header.Get("Origin"), 200), "host", r.Host)
		})
	}
	return Refuse(http.StatusForbidden, "That came from another site", detail)
}
