package handlers

import (
	"fmt"
	"maps"
	"net"
	"net/http"
	"runtime/debug"

	"github.com/labstack/echo/v4"
)

// The header values are shared by all answers, so nothing may append to them.
var securityHeaders = http.Header{
	"Content-Security-Policy": {"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
	"Referrer-Policy":         {"same-origin"},
	"X-Content-Type-Options":  {"nosniff"},
	"Cache-Control":           {"no-store"},
}

// guard is what every request passes: safe headers, no cross-origin posts, no crash, and a
// time limit on accepting the answer.
func (s *Server) guard() echo.MiddlewareFunc {
	origins := http.NewCrossOriginProtection()
	if u := s.config.BaseURL; u != nil {
		// A proxy may rewrite Host, which is all that plain HTTP has to compare Origin with.
		if err := origins.AddTrustedOrigin(u.Scheme + "://" + u.Host); err != nil {
			panic(err) // a scheme and a host are always an origin
		}
	}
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
			w.Before(func() { allowWrite(w) })
			maps.Copy(w.Header(), securityHeaders)
			if origins.Check(c.Request()) != nil {
				return refuse(http.StatusForbidden, "That came from another site", "Forms are accepted only from this site's own pages.")
			}
			if err := s.readForm(c); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// clientAddress believes X-Forwarded-For only from the given proxies.
func clientAddress(proxies []*net.IPNet) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, p := range proxies {
		trust = append(trust, echo.TrustIPRange(p))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}
