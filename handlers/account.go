package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"path"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views"
)

var confirmations = map[string]string{
	"rename":   "Your name is changed.",
	"password": "Your password is changed, and you are signed out everywhere else.",
}

func accountView(f views.Form) templ.Component { return views.AccountPage(f, "") }

func (s *Server) account(c echo.Context) error {
	f := playerForm(c)
	chairs, err := s.chairs(c)
	if err != nil {
		return err
	}
	if f.Name = chairs[f.Chair].Name; f.Name == "" {
		return s.redirect(c, f.To("/signin"))
	}
	return s.page(c, http.StatusOK, views.AccountPage(f, confirmations[c.QueryParam("done")]))
}

// withPassword runs a change to the player in the form's chair. An account's password is
// asked for every time, because two people may share the browser.
func (s *Server) withPassword(change func(echo.Context, views.Form, store.Player) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		f, action := playerForm(c), path.Base(c.Path())
		chairs, err := s.chairs(c)
		if err != nil {
			return err
		}
		me := chairs[f.Chair]
		if action != "rename" {
			f.Name = me.Name
		}
		switch {
		case me.Account:
			if _, err = s.authenticate(c, me.Name, c.FormValue("password")); errors.Is(err, store.ErrWrongPassword) {
				err = store.InputError("That is not this account's password.")
			}
			if err != nil {
				return s.reject(c, accountView, f, action+"-current", err)
			}
		case me.Name == "" || action != "rename":
			return s.redirect(c, f.To("/signin"))
		}
		return change(c, f, me)
	}
}

// changing runs a change to a player, then updates the tables of every browser where they sat.
func (s *Server) changing(c echo.Context, me store.Player, change func() error) error {
	browsers, err := s.store.Browsers(c.Request().Context(), me.ID)
	if err == nil {
		err = change()
	}
	if err != nil {
		return err
	}
	for _, b := range browsers {
		s.reseatEverywhere(c, table.Browser(b))
	}
	return nil
}

func (s *Server) confirm(c echo.Context, f views.Form) error {
	query := url.Values{"done": {path.Base(c.Path())}}
	if f.Chair > 0 {
		query.Set("seat", "2")
	}
	return s.redirect(c, "/account?"+query.Encode())
}

func (s *Server) rename(c echo.Context, f views.Form, me store.Player) error {
	name, err := store.ParseName(f.Name)
	if err == nil {
		err = s.changing(c, me, func() error { return s.store.Rename(c.Request().Context(), me.ID, name) })
	}
	if err != nil {
		return s.reject(c, accountView, f, "name", err)
	}
	return s.confirm(c, f)
}

func (s *Server) changePassword(c echo.Context, f views.Form, me store.Player) error {
	err := s.changing(c, me, func() error {
		return s.store.SetPassword(c.Request().Context(), me.ID, c.FormValue("new-password"), string(browser(c)))
	})
	if err == nil {
		// A copy of this browser's cookie is one of the other sessions.
		err = s.issueToken(c)
	}
	if err != nil {
		return s.reject(c, accountView, f, "new-password", err)
	}
	return s.confirm(c, f)
}

func (s *Server) deleteAccount(c echo.Context, f views.Form, me store.Player) error {
	if err := s.changing(c, me, func() error { return s.store.DeleteAccount(c.Request().Context(), me.ID) }); err != nil {
		return err
	}
	return s.afterSignOut(c, f)
}
