package host

import (
	"errors"
	"math"
	"net/http"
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
	before, err := web.Number(c, "before", math.MaxInt32, math.MaxInt32)
	if err != nil {
		return err
	}
	found, err := r.Store.Invitations(c.Request().Context(), int64(before), view.InvitationsShown+1)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.InvitationsPage(found, r.Site.Invitation(c.Request(), "/signin")))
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
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // no number is no invitation
	invitation, err := r.Store.Invitation(c.Request().Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		return r.Site.Redirect(c, "/host/invitations")
	}
	if err != nil {
		return err
	}
	return r.ask(c, view.RevokeQuestion(invitation), func() error {
		if err := r.as(c).Revoke(c.Request().Context(), invitation); err != nil {
			return err
		}
		return r.Site.Redirect(c, "/host/invitations")
	})
}
