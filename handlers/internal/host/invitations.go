package host

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
)

func (r *Routes) invitations(c echo.Context) error {
	all, err := r.Store.Invitations(c.Request().Context())
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.InvitationsPage(all, r.Site.Invitation(c.Request(), "/signin")))
}

func (r *Routes) invite(c echo.Context) error {
	chosen, err := game.Choose([]game.Choice{view.UsesChoice, view.DaysChoice}, c.FormValue)
	if err != nil {
		return web.Mistaken(err)
	}
	// Each choice's values are numbers.
	uses, _ := strconv.Atoi(chosen["uses"])
	days, _ := strconv.Atoi(chosen["days"])
	label := web.Clip(strings.TrimSpace(c.FormValue("label")), 4*view.LongestLabel)
	if err := r.as(c).Invite(c.Request().Context(), label, uses, time.Duration(days)*24*time.Hour); err != nil {
		return err
	}
	return r.Site.Redirect(c, "/host/invitations")
}

func (r *Routes) revoke(c echo.Context) error {
	all, err := r.Store.Invitations(c.Request().Context())
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(i store.Invitation) bool { return strconv.FormatInt(i.ID, 10) == c.Param("id") })
	if i < 0 {
		return r.Site.Redirect(c, "/host/invitations")
	}
	return r.ask(c, view.RevokeQuestion(all[i]), func() error {
		if err := r.as(c).Revoke(c.Request().Context(), all[i]); err != nil {
			return err
		}
		return r.Site.Redirect(c, "/host/invitations")
	})
}
