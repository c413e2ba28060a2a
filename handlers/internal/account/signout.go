package account

import (
	"context"
	"errors"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
)

// signOut signs out the chair that the form names, or everyone if it names none. A button that was
// drawn for someone who has gone since signs out nobody.
func (r *Routes) signOut(c echo.Context, f form) error {
	if web.Browser(c) == "" || f.stale {
		return r.Site.Redirect(c, f.onward())
	}
	accounts, err := r.Site.Accounts(c)
	if err != nil {
		return err
	}
	err = r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) (err error) {
		for _, p := range accounts {
			if p.ID == f.me().ID || web.Word(c, "seat") == "" {
				err = errors.Join(err, r.Store.Forget(ctx, browser, p.ID))
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.dropToken(c, f.onward())
}

// dropToken destroys the token. The browser gets a new one if anyone else still needs it.
func (r *Routes) dropToken(c echo.Context, then string) error {
	faces, err := r.Site.Faces(c)
	if err != nil {
		return err
	}
	if len(faces) == 0 {
		err = r.Site.EndSession(c)
	} else {
		err = r.Site.IssueToken(c)
	}
	if err != nil {
		return err
	}
	return r.Site.Redirect(c, then)
}
