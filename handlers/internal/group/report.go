package group

import (
	"errors"
	"math"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/group"
)

// reportOf reads a group's games: all of them, or with the field "lesson", those of one.
func (r *Routes) reportOf(c echo.Context, v view.Visit) (view.Report, error) {
	if err := r.Site.Heavy(c); err != nil {
		return view.Report{}, err
	}
	ctx, only := c.Request().Context(), c.FormValue("lesson")
	evenings, eveningsErr := r.Store.GroupEvenings(ctx, v.ID, math.MaxInt)
	parts, partsErr := r.Store.Parts(ctx, v.ID, only)
	standings, err := r.Store.Standings(ctx, v.ID, v.Members, store.AllTime, store.AllGames)
	if err := errors.Join(eveningsErr, partsErr, err); err != nil {
		return view.Report{}, err
	}
	if only != "" {
		evenings = slices.DeleteFunc(evenings, func(e game.Evening) bool { return e.ID != only })
	}
	if only != "" && len(evenings) == 0 {
		return view.Report{}, web.NotFound("There are no such standings", phrase.Of("A room has standings once its first round is over. The address may be mistyped."))
	}
	slices.Reverse(evenings)
	report := view.Report{Visit: v, Report: store.ReportOn(v.Members, evenings, parts), Single: only != ""}
	if !report.Single {
		report.CountAs(standings)
	}
	return report, nil
}

func (r *Routes) report(c echo.Context, v view.Visit) error {
	report, err := r.reportOf(c, v)
	if err != nil {
		return err
	}
	if c.FormValue("member") == "" {
		return r.Site.Page(c, http.StatusOK, view.ReportPage(report))
	}
	i := slices.IndexFunc(report.Rows, func(row store.ReportRow) bool { return row.ID == web.PlayerID(c, "member") })
	if i < 0 {
		return noSuchMember()
	}
	return r.Site.Page(c, http.StatusOK, view.TrendPage(report, report.Rows[i]))
}
