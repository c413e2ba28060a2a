package history

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui"
)

var columns = []string{
	"ended_utc", "game", "opponent", "player", "rival", "result", "ending", "how_it_ended", "detail", "assisted", "seconds", "rating_change", "replay",
	"place", "players", "rules",
}

func (r *Routes) csv(c echo.Context) error {
	_, f, err := r.filtered(c)
	if err != nil {
		return err
	}
	return r.Site.DownloadCSV(c, "slapjack-history.csv", columns, func(w *csv.Writer) error {
		return r.Store.EachGame(c.Request().Context(), f, func(g store.Game) error { return w.Write(r.row(c, g, g.SeatOf(f.Player))) })
	})
}

func (r *Routes) row(c echo.Context, g store.Game, me game.Seat) []string {
	mine := g.Seats[me-1]
	var gain, place string
	if mine.Placing() > 0 {
		place = strconv.Itoa(mine.Placing())
	}
	if mine.RatingGain != nil {
		gain = fmt.Sprintf("%.0f", *mine.RatingGain)
	}
	return []string{
		g.Ended.Format(time.DateTime), r.Games.Name(g.Game).String(), string(g.Opponent),
		web.AsText(ui.SeatName(g, me).String()), web.AsText(ui.Rivals(g, me)), string(mine.Outcome), string(g.Ending),
		web.AsText(ui.Reason(g)), web.AsText(mine.Brief.String()), strconv.FormatBool(g.Assisted),
		strconv.Itoa(int(g.Length / time.Second)), gain, r.Site.AbsoluteURL(c.Request(), "/games/"+g.ID).String(),
		place, strconv.Itoa(len(g.Seats)), r.Games.Variant(g).String(),
	}
}
