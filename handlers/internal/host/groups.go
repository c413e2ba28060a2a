package host

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
)

func (r *Routes) groups(c echo.Context) error { return r.showGroups(c, http.StatusOK) }

func (r *Routes) showGroups(c echo.Context, status int) error {
	orphans, err := r.Store.Orphans(c.Request().Context())
	if err != nil {
		return err
	}
	return r.Site.Page(c, status, view.GroupsPage(orphans))
}

// appoint gives an organiser to a group that has none.
func (r *Routes) appoint(c echo.Context) error {
	account, err := r.Store.ActiveAccount(c.Request().Context(), c.FormValue("name"))
	if err == nil {
		err = r.as(c).Appoint(c.Request().Context(), c.Param("id"), account.ID)
	}
	status, mistake := web.MistakeIn(err)
	switch {
	case mistake:
		web.Notify(c, phrase.Why(err))
		return r.showGroups(c, status)
	case errors.Is(err, store.ErrNotFound):
		return web.NoSuchGroup()
	case err != nil:
		return err
	default:
		return r.Site.Redirect(c, "/host/groups")
	}
}
