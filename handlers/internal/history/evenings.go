package history

import (
	"encoding/csv"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
)

// eveningsListed is how many a history shows. An export has them all.
const eveningsListed = 50

// findEvening returns an evening as the reader may see it, and whether someone at the browser hosted it.
func (r *Routes) findEvening(c echo.Context) (e game.Evening, hosted bool, err error) {
	ctx := c.Request().Context()
	e, err = r.Store.Evening(ctx, c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		err = web.NotFound("There are no such standings", phrase.Of("A room has standings once its first round is over. The address may be mistyped."))
	}
	if err != nil {
		return e, false, err
	}
	own, err := r.Site.Own(c)
	if err != nil {
		return e, false, err
	}
	hosted = slices.ContainsFunc(own, func(p store.Player) bool { return slices.Contains(e.Hosts, p.ID) })
	insider, err := r.Site.Insider(c, func(id game.PlayerID) bool {
		return hosted || slices.ContainsFunc(e.Standings, func(s game.Standing) bool { return s.Player == id })
	})
	if err == nil {
		e, err = r.Store.MaskedEvening(ctx, e, insider)
	}
	return e, hosted, err
}

func (r *Routes) evening(c echo.Context) error {
	e, hosted, err := r.findEvening(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.EveningPage(e, hosted))
}

func (r *Routes) eveningCSV(c echo.Context) error {
	e, hosted, err := r.findEvening(c)
	if err != nil {
		return err
	}
	if !hosted {
		return web.Refuse(http.StatusForbidden, "That is for the host", phrase.Of("Only whoever hosted the room can download its standings."))
	}
	return r.Site.DownloadCSV(c, "slapjack-standings.csv", []string{"place", "name", "points", "games", "wins", "arenas_won"}, func(w *csv.Writer) error {
		var rows [][]string
		for _, s := range e.Standings {
			rows = append(rows, []string{
				strconv.Itoa(s.Place), web.AsText(s.Called().String()), strconv.Itoa(s.Points), strconv.Itoa(s.Games), strconv.Itoa(s.Wins), strconv.Itoa(s.Titles),
			})
		}
		return w.WriteAll(rows)
	})
}
