package group

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/group"
	"slapjack/views/ui"
)

// slips shows those that can still be used: all of them, or one member's.
func (r *Routes) slips(c echo.Context, v view.Visit) error {
	if !v.IsClass() {
		return r.Site.Redirect(c, v.Path("/members"))
	}
	slips, err := r.Store.Slips(c.Request().Context(), v.ID)
	if err != nil {
		return err
	}
	only := web.PlayerID(c, "member")
	slips = slices.DeleteFunc(slips, func(s store.PupilSlip) bool { return only != 0 && s.Player != only })
	if err := r.Site.Heavy(c); err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.SlipsPage(v, slips, r.Site.Invitation(c.Request(), ui.PassPath)))
}

func (r *Routes) renewSlips(c echo.Context, v view.Visit) error {
	switch {
	case !v.IsClass():
		return web.BadRequest(phrase.Of("That is for classes."))
	case v.Archived:
		return archived()
	}
	if err := r.Store.RenewSlips(c.Request().Context(), v.ID); err != nil {
		return err
	}
	return r.Site.Redirect(c, v.Path("/slips"))
}
