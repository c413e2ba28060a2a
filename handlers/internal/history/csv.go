package history

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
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
	return r.Site.Download(c, "slapjack-history.csv", "text/csv; charset=utf-8", func(out io.Writer) error {
		// Without a byte-order mark, Excel reads the file in the system's old code page.
		if _, err := io.WriteString(out, "\uFEFF"); err != nil {
			return err
		}
		w := csv.NewWriter(out)
		w.UseCRLF = true
		err := w.Write(columns)
		if err == nil {
			err = r.Store.EachGame(c.Request().Context(), f, func(g store.Game) error { return w.Write(r.row(c, g, g.SeatOf(f.Player))) })
		}
		w.Flush()
		return cmp.Or(err, w.Error())
	})
}

func (r *Routes) row(c echo.Context, g store.Game, me game.Seat) []string {
	mine, gain, place := g.Seats[me-1], "", ""
	if mine.Placing() > 0 {
		place = strconv.Itoa(mine.Placing())
	}
	if mine.RatingGain != nil {
		gain = fmt.Sprintf("%.0f", *mine.RatingGain)
	}
	return []string{
		g.Ended.Format(time.DateTime), r.Games.Name(g.Game), string(g.Opponent),
		asText(ui.SeatName(g, me)), asText(ui.Rivals(g, me)), string(mine.Outcome), string(g.Ending),
		asText(ui.Reason(g)), asText(mine.Detail), strconv.FormatBool(g.Assisted),
		strconv.Itoa(int(g.Length / time.Second)), gain, r.Site.AbsoluteURL(c.Request(), "/games/"+g.ID).String(),
		place, strconv.Itoa(len(g.Seats)), r.Games.Variant(g),
	}
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if cell != "" && strings.ContainsRune("=+-@", rune(cell[0])) {
		return "'" + cell
	}
	return cell
}
