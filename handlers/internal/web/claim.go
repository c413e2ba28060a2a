package web

import (
	"crypto/subtle"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/views/ui"
)

// claimCookie keeps the key of the first host's link, for someone who plays first and sets the site up later.
const claimCookie = "sj-claim"

// IsClaimKey tells whether a key is that of the link for the first host.
func (s *Site) IsClaimKey(key string) bool {
	return subtle.ConstantTimeCompare([]byte(key), []byte(s.config.ClaimKey)) == 1
}

// RememberClaim is for a browser that has opened that link. It lasts until the browser closes.
func (s *Site) RememberClaim(c echo.Context) {
	c.SetCookie(&http.Cookie{
		Name: claimCookie, Value: s.config.ClaimKey, Path: s.Base() + "/", Secure: s.secure(c.Request()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

// rememberedClaim is the link's path, if the browser has opened it and it still works.
func (s *Site) rememberedClaim(c echo.Context) (string, error) {
	if !slices.ContainsFunc(c.Request().CookiesNamed(claimCookie), func(cookie *http.Cookie) bool { return s.IsClaimKey(cookie.Value) }) {
		return "", nil
	}
	hosted, err := s.store.HasHost(c.Request().Context())
	if hosted {
		return "", err
	}
	return ui.ClaimPath + s.config.ClaimKey, err
}
