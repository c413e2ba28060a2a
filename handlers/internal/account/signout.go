package account

import (
	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// signOut signs out the chair that the form names, or both if it names none. A button that was
// drawn for someone who has gone since signs out nobody.
func (r *Routes) signOut(c echo.Context, f form) error {
	if web.Browser(c) == "" || f.stale {
		return r.Site.Redirect(c, f.onward())
	}
	for chair := range store.Chair(len(f.chairs)) {
		if chair == f.Chair || web.Word(c, "seat") == "" {
			if err := r.Store.SignOut(c.Request().Context(), string(web.Browser(c)), chair); err != nil {
				return err
			}
		}
	}
	r.Seating.ChairsChanged(c.Request().Context(), web.Browser(c))
	return r.dropToken(c, f.onward())
}

// dropToken destroys the token. The browser gets a new one if anyone else still needs it.
func (r *Routes) dropToken(c echo.Context, then string) error {
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	guests, err := r.Store.Guests(c.Request().Context(), string(web.Browser(c)))
	if err != nil {
		return err
	}
	if len(guests) == 0 && chairs == (store.Chairs{}) {
		err = r.Site.EndSession(c)
	} else {
		err = r.Site.IssueToken(c)
	}
	if err != nil {
		return err
	}
	return r.Site.Redirect(c, then)
}
