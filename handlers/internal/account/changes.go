package account

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

var confirmations = map[string]phrase.Key{
	"rename":   "Your name is changed.",
	"badge":    "Your emblem and colour are changed.",
	"account":  "You have an account now. Sign in with this name and password on any device.",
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

// owners runs a change that is for the owner of the player in the form's chair. An account's password is
// asked for every time, because two people may share the browser. A guest's owner is a browser that keeps them.
func (r *Routes) owners(action string, change handler) handler {
	return func(c echo.Context, f form) error {
		me := f.me()
		if f.Name == "" && action != "rename" {
			f.Name = me.Name
		}
		// Only a form that was drawn for this guest may do what cannot be undone.
		meant := !f.stale && (action == "rename" || action == "export" || web.PlayerID(c, "player") == me.ID)
		switch {
		case me.Account:
			if err := r.Site.CheckPassword(c, me); err != nil {
				return reject(accountPage, f, action+"-current", err)
			}
		case me.Name == "" || !meant:
			return r.Site.Redirect(c, f.To("/signin"))
		case me.Picked:
			return r.Site.SendToSignIn(c, phrase.Of("Type your password to go on."))
		case !me.Kept && action != "export":
			return notOwn()
		}
		return change(c, f)
	}
}

func notOwn() error {
	return web.Refuse(http.StatusForbidden, "That will not work", phrase.Of("This device can play as that player, but not change them. Ask whoever organises their family or class."))
}

// confirm tells the tables of a change, and then the player.
func (r *Routes) confirm(c echo.Context, f form, path, done string) error {
	r.Seating.Sync(c.Request().Context())
	query := url.Values{"done": {done}}
	if f.Chair > 0 {
		query.Set("seat", strconv.Itoa(int(f.Chair)+1))
	}
	return r.Site.Redirect(c, ui.WithQuery(path, query))
}

func (r *Routes) rename(c echo.Context, f form) error {
	if err := r.renameMe(c, f); err != nil {
		return reject(accountPage, f, "name", err)
	}
	return r.confirm(c, f, "/account", "rename")
}

func (r *Routes) renameMe(c echo.Context, f form) error {
	name, err := r.Site.NewName(c, f.Name)
	if err != nil {
		return err
	}
	defer r.Seating.Sync(c.Request().Context())
	return r.Store.Rename(c.Request().Context(), f.me().ID, name)
}

func (r *Routes) changeBadge(c echo.Context, f form) error {
	badge, err := web.ChosenBadge(c)
	switch {
	case err != nil:
		return err
	case f.stale || f.me().Name == "" || f.me().Picked:
		return r.Site.SendToSignIn(c, phrase.Of("Type your password to go on."))
	}
	if err := r.Store.SetBadge(c.Request().Context(), f.me().ID, badge); err != nil {
		return err
	}
	return r.confirm(c, f, "/account", "badge")
}

// addPassword makes an account of the guest in the form's chair, even under another name.
func (r *Routes) addPassword(c echo.Context, f form) error {
	if !r.Store.Site().TakesSignups() {
		return r.Site.Page(c, http.StatusForbidden, view.SignUpPage(f.Form))
	}
	field, err := r.enrol(c, f, c.FormValue("new-password"), r.Store.AddPassword)
	if err != nil {
		return reject(accountPage, f, "account-"+field, err)
	}
	return r.confirm(c, f, "/account", "account")
}

func (r *Routes) changePassword(c echo.Context, f form) error {
	if !f.me().Account {
		return r.addPassword(c, f)
	}
	err := r.Store.SetPassword(c.Request().Context(), f.me().ID, c.FormValue("new-password"), string(web.Browser(c)))
	if err == nil {
		// A copy of this browser's cookie is one of the other sessions.
		err = r.Site.IssueToken(c)
	}
	if err != nil {
		return reject(accountPage, f, "new-password", err)
	}
	return r.confirm(c, f, "/account", "password")
}

func (r *Routes) delete(c echo.Context, f form) error {
	ctx := c.Request().Context()
	if err := r.Seating.Delete(ctx, f.me().ID, r.Store.DeleteAccount); err != nil {
		return reject(accountPage, f, "delete-current", err)
	}
	r.Site.Scrub(c)
	return r.dropToken(c, web.Deleted.At(f.onward()))
}
