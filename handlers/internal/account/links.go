package account

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
)

// A link only shows a form, since previews and scanners open links too.
func onlyOpened(c echo.Context) bool { return c.Request().Method == http.MethodGet }

func keyOf(c echo.Context) string {
	return strings.ToUpper(strings.TrimRight(c.Param("key"), web.Trailing))
}

// usePass signs in by the link on a slip.
func (r *Routes) usePass(c echo.Context, f form) error {
	ctx := c.Request().Context()
	p, err := r.Store.PassHolder(ctx, keyOf(c))
	f.Name = p.Name
	switch {
	case err == nil && onlyOpened(c):
		return r.Site.Page(c, http.StatusOK, view.PassPage(f.Form))
	case err == nil:
		err = r.seatAccount(c, store.Player{}, func(browser string) error { return r.Store.SignInByPass(ctx, browser, f.Chair, keyOf(c)) })
	}
	if errors.Is(err, store.ErrNotFound) {
		return web.NotFound("That link no longer works",
			phrase.Of("A slip’s link works once, within {Days} days. Sign in with the name and password on the slip, or ask the host for a new one.", store.PassDays))
	}
	if err != nil {
		return r.reject(c, view.PassPage, f, "name", err)
	}
	return r.toGuestGamesOr(c, f, "/")
}

var spentInvitations = map[error]phrase.Key{
	store.ErrNotFound: "It has been revoked, or the address is mistyped.",
	store.ErrExpired:  "It has expired.",
	store.ErrUsedUp:   "It has been used. If that was you, sign in.",
}

func (r *Routes) useInvitation(c echo.Context, f form) error {
	field, err := "", r.Store.CheckInvitation(c.Request().Context(), keyOf(c))
	switch {
	case err == nil && onlyOpened(c):
		return r.showing(view.InvitationPage)(c, f)
	case err == nil:
		field, err = r.enrol(c, f, r.Store.Invited(keyOf(c)).SignUp)
	}
	for cause, why := range spentInvitations {
		if errors.Is(err, cause) {
			return web.Refuse(http.StatusGone, "That invitation no longer works", phrase.Join(phrase.Of(why), phrase.Of("The host can make a new one.")))
		}
	}
	if err != nil {
		return r.reject(c, view.InvitationPage, f, field, err)
	}
	return r.toGuestGamesOr(c, f, "/")
}

// claim makes the first host: whoever is signed in, or signs in, or has their account made.
func (r *Routes) claim(c echo.Context, f form) error {
	ctx := c.Request().Context()
	spent := web.Refuse(http.StatusGone, "That link no longer works", phrase.Of("It makes the site’s first host, once, and changes when the server restarts. A host can make another, and so can slapjack user host NAME."))
	taken, err := r.Store.HasHost(ctx)
	switch {
	case err != nil:
		return err
	case f.chairs.Host().Host:
		return r.Site.Redirect(c, "/host")
	case taken || r.claimed.Load() || r.ClaimKey == "" || subtle.ConstantTimeCompare([]byte(keyOf(c)), []byte(r.ClaimKey)) != 1:
		return spent
	case onlyOpened(c):
		return r.showing(view.ClaimPage)(c, f)
	}
	if f.Name != "" || !f.me().Account {
		if field, err := r.signInOrUp(c, f); err != nil {
			return r.reject(c, view.ClaimPage, f, field, err)
		}
	}
	chairs, err := r.Site.Chairs(c)
	if err == nil {
		err = r.Store.Claim(ctx, chairs[f.Chair].ID)
	}
	if errors.Is(err, store.ErrHasHost) {
		return spent
	} else if err != nil {
		return err
	}
	r.claimed.Store(true)
	return r.Site.Redirect(c, "/host")
}

func (r *Routes) signInOrUp(c echo.Context, f form) (field string, err error) {
	p, err := r.Site.Authenticate(c, f.Name, c.FormValue("password"))
	if err == nil {
		return "name", r.signInAs(c, f, p)
	}
	return r.enrol(c, f, r.Store.SignUp)
}
