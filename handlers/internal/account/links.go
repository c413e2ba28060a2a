package account

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

// A link only shows a form, since previews and scanners open links too.
func onlyOpened(c echo.Context) bool { return c.Request().Method == http.MethodGet }

func keyOf(c echo.Context) string {
	return strings.ToUpper(strings.TrimRight(c.Param("key"), web.Trailing))
}

// usePass puts a player on the browser by a one-time link.
func (r *Routes) usePass(c echo.Context, f form) error {
	pass, err := r.Store.Pass(c.Request().Context(), keyOf(c))
	page := func(f ui.Form) templ.Component { return view.PassPage(f, pass) }
	switch {
	case err == nil && onlyOpened(c):
		return r.Site.Page(c, http.StatusOK, page(f.Form))
	case err == nil:
		err = r.seatAccount(c, func(ctx context.Context, browser string) error {
			return r.Store.UsePass(ctx, browser, f.Chair, keyOf(c))
		})
	}
	if errors.Is(err, store.ErrNotFound) {
		return web.NotFound("That link no longer works",
			phrase.Of("Such a link works once, within {Days} days. Ask for a new one, or if you have a password, sign in.", store.PassDays))
	}
	if err != nil {
		return reject(page, f, "name", err)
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
		field, err = r.enrol(c, f, c.FormValue("password"), r.Store.Invited(keyOf(c)).SignUp)
	}
	for cause, why := range spentInvitations {
		if errors.Is(err, cause) {
			return web.Refuse(http.StatusGone, "That invitation no longer works", phrase.Join(phrase.Of(why), phrase.Of("The host can make a new one.")))
		}
	}
	if err != nil {
		return reject(view.InvitationPage, f, field, err)
	}
	return r.toGuestGamesOr(c, f, "/")
}

// claim makes the first host: whoever is signed in, or signs in, or has their account made.
func (r *Routes) claim(c echo.Context, f form) error {
	ctx := c.Request().Context()
	spent := web.Refuse(http.StatusGone, "That link no longer works", phrase.Of("It makes the site’s first host, once, and changes when the server restarts. A host can make another, and so can slapjack user host NAME."))
	accounts, err := r.Site.Accounts(c)
	if err != nil {
		return err
	}
	taken, err := r.Store.HasHost(ctx)
	page := func(f ui.Form) templ.Component { return view.ClaimPage(f, r.Store.Dir(), r.Store.IsNew()) }
	switch {
	case err != nil:
		return err
	case accounts.Host().Host:
		return r.Site.Redirect(c, cmp.Or(f.Next, "/host"))
	case taken || r.claimed.Load() || !r.Site.IsClaimKey(keyOf(c)):
		return spent
	case onlyOpened(c):
		r.Site.RememberClaim(c)
		return r.showing(page)(c, f)
	}
	if f.Name != "" || !f.me().Account {
		if field, err := r.signInOrUp(c, f); err != nil {
			return reject(page, f, field, err)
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
	return r.Site.Redirect(c, cmp.Or(f.Next, "/host"))
}

func (r *Routes) signInOrUp(c echo.Context, f form) (field string, err error) {
	p, err := r.Site.Authenticate(c, f.Name, c.FormValue("password"))
	if err == nil {
		return "name", r.signInAs(c, f, p)
	}
	return r.enrol(c, f, c.FormValue("password"), r.Store.SignUp)
}
