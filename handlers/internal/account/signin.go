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

var signUps = web.Limit{What: "sign-ups from one address", Burst: 80, PerMinute: 10}

func (r *Routes) signUp(c echo.Context, f form) error {
	if !r.Signups {
		return r.Site.Page(c, http.StatusForbidden, view.SignUpPage(f.Form))
	}
	if field, err := r.enrol(c, f, r.Store.SignUp); err != nil {
		return r.reject(c, view.SignUpPage, f, field, err)
	}
	return r.toGuestGamesOr(c, f, f.onward())
}

type signUpFunc func(ctx context.Context, browser string, chair store.Chair, name identity.Name, password string) error

// enrol makes the account that a form asks for, or says which field is at fault.
func (r *Routes) enrol(c echo.Context, f form, signUp signUpFunc) (field string, err error) {
	password := c.FormValue("password")
	name, err := identity.ParseName(f.Name)
	if weak := identity.CheckNewPassword(password); weak != nil {
		if err == nil {
			return "password", weak
		}
		f.Fail("password", phrase.Why(weak))
	}
	if err == nil {
		err = r.Site.Limits.Take(c, signUps, web.Address(c))
	}
	if err == nil {
		err = r.seatAccount(c, f.me(), func(browser string) error { return signUp(c.Request().Context(), browser, f.Chair, name, password) })
	}
	if err == nil {
		err = r.inheritLanguage(c, f.Chair)
	}
	return "name", err
}

func (r *Routes) signIn(c echo.Context, f form) error {
	p, err := r.Site.Authenticate(c, f.Name, c.FormValue("password"))
	if err != nil {
		return r.reject(c, view.SignInPage, f, "password", err)
	}
	if err := r.signInAs(c, f, p); err != nil {
		return r.reject(c, view.SignInPage, f, "name", err)
	}
	return r.toGuestGamesOr(c, f, f.onward())
}

// signInAs lets a guest who steps aside for the account keep their name.
func (r *Routes) signInAs(c echo.Context, f form, p store.Player) error {
	return r.seatAccount(c, store.Player{}, func(browser string) error { return r.Store.SignIn(c.Request().Context(), browser, f.Chair, p.ID) })
}

// seatAccount runs a sign-up or a sign-in, and then replaces the token. That comes last, so
// that a request that fails or is given up leaves the browser with the token that it has.
func (r *Routes) seatAccount(c echo.Context, before store.Player, seat func(browser string) error) error {
	hadToken := web.Browser(c) != ""
	if err := r.changeChair(c, before, seat); err != nil || !hadToken {
		return err
	}
	return r.Site.IssueToken(c)
}
