package account

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

var confirmations = map[string]phrase.Key{
	"rename":   "Your name is changed.",
	"password": "Your password is changed, and you are signed out everywhere else.",
}

func accountPage(f ui.Form) templ.Component { return view.Page(f, "") }

func (r *Routes) account(c echo.Context, f form) error {
	f.Name = f.me().Name
	if f.Name == "" {
		return r.Site.Redirect(c, f.To("/signin"))
	}
	return r.Site.Page(c, http.StatusOK, view.Page(f.Form, confirmations[c.QueryParam("done")]))
}

// withPassword runs a change to the player in the form's chair. An account's password is
// asked for every time, because two people may share the browser.
func (r *Routes) withPassword(action string, change handler) handler {
	return func(c echo.Context, f form) error {
		me := f.me()
		if action != "rename" {
			f.Name = me.Name
		}
		switch {
		case me.Account:
			if err := r.Site.CheckPassword(c, me); err != nil {
				return r.reject(c, accountPage, f, action+"-current", err)
			}
		case me.Name == "" || action != "rename" || f.stale:
			return r.Site.Redirect(c, f.To("/signin"))
		}
		return change(c, f)
	}
}

// confirm tells the tables of a change, and then the player.
func (r *Routes) confirm(c echo.Context, f form, path, done string) error {
	r.Seating.Sync(c.Request().Context())
	query := url.Values{"done": {done}}
	if f.Chair > 0 {
		query.Set("seat", "2")
	}
	return r.Site.Redirect(c, ui.WithQuery(path, query))
}

func (r *Routes) rename(c echo.Context, f form) error {
	name, err := r.Site.NewName(c, f.Name)
	if err == nil {
		err = r.Store.Rename(c.Request().Context(), f.me().ID, name)
	}
	if err != nil {
		return r.reject(c, accountPage, f, "name", err)
	}
	return r.confirm(c, f, "/account", "rename")
}

func (r *Routes) changePassword(c echo.Context, f form) error {
	err := r.Store.SetPassword(c.Request().Context(), f.me().ID, c.FormValue("new-password"), string(web.Browser(c)))
	if err == nil {
		// A copy of this browser's cookie is one of the other sessions.
		err = r.Site.IssueToken(c)
	}
	if err != nil {
		return r.reject(c, accountPage, f, "new-password", err)
	}
	return r.confirm(c, f, "/account", "password")
}

func (r *Routes) delete(c echo.Context, f form) error {
	ctx := c.Request().Context()
	if err := r.Seating.Delete(ctx, f.me().ID, r.Store.DeleteAccount); err != nil {
		return r.reject(c, accountPage, f, "delete-current", err)
	}
	r.Site.Scrub(c)
	return r.dropToken(c, web.Deleted.At(f.onward()))
}
