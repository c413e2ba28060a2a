package account

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/account"
)

func (r *Routes) signUp(c echo.Context, f form) error {
	if !r.Store.Site().TakesSignups() {
		return r.Site.Page(c, http.StatusForbidden, view.SignUpPage(f.Form))
	}
	if field, err := r.enrol(c, f, c.FormValue("password"), r.Store.SignUp); err != nil {
		return reject(view.SignUpPage, f, field, err)
	}
	return r.toGuestGamesOr(c, f, f.onward())
}

type signUpFunc func(ctx context.Context, browser string, chair store.Chair, name identity.Name, password string) error

// enrol makes the account that a form asks for, or says which field is at fault.
func (r *Routes) enrol(c echo.Context, f form, password string, signUp signUpFunc) (field string, err error) {
	name, err := identity.ParseName(f.Name)
	weak := identity.CheckNewPassword(password)
	if weak != nil {
		if err == nil {
			return "password", weak
		}
		f.Fail("password", phrase.Why(weak))
	}
	if err == nil {
		err = r.Site.Limits.Take(c, web.SignUps, web.Address(c))
	}
	if err == nil {
		err = r.seatAccount(c, func(ctx context.Context, browser string) error { return signUp(ctx, browser, f.Chair, name, password) })
	}
	if err == nil {
		err = r.inheritLanguage(c, f.Chair)
	}
	return "name", err
}

func (r *Routes) signIn(c echo.Context, f form) error {
	p, err := r.Site.Authenticate(c, f.Name, c.FormValue("password"))
	if err != nil {
		return reject(view.SignInPage, f, "password", err)
	}
	f.Chair = r.chairFor(c, f, p)
	if err := r.signInAs(c, f, p); err != nil {
		return reject(view.SignInPage, f, "name", err)
	}
	return r.toGuestGamesOr(c, f, f.onward())
}

// chairFor gives an account back the seat of its game in progress, or keeps it where it has been picked.
func (r *Routes) chairFor(c echo.Context, f form, p store.Player) store.Chair {
	inPlay := r.Seating.ChairInPlay(web.Browser(c), p.ID)
	picked := f.chairs.Of(p.ID)
	switch {
	case inPlay != store.NoChair:
		return inPlay
	case picked != store.NoChair && f.chairs[picked].Picked && f.Chair == 0:
		return picked
	default:
		return f.Chair
	}
}

func (r *Routes) signInAs(c echo.Context, f form, p store.Player) error {
	return r.seatAccount(c, func(ctx context.Context, browser string) error { return r.Store.SignIn(ctx, browser, f.Chair, p.ID) })
}

// seatAccount runs a sign-up or a sign-in, and then replaces the token. That comes last, so
// that a request that fails or is given up leaves the browser with the token that it has.
func (r *Routes) seatAccount(c echo.Context, seat func(ctx context.Context, browser string) error) error {
	hadToken := web.Browser(c) != ""
	if err := r.Seating.ChangeChairs(c, r.Site, seat); err != nil || !hadToken {
		return err
	}
	return r.Site.IssueToken(c)
}
