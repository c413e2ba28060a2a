package tables

import (
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	view "slapjack/views/table"
	"slapjack/views/ui/felt"
)

// lensOf reads which of a table's pages a fragment is for.
func lensOf(c echo.Context) felt.Lens {
	if c.Request().URL.RawQuery == "" {
		return felt.Whole
	}
	lens := felt.Lens(c.QueryParam("view"))
	if lens == felt.Screen || lens == felt.PadsAlone {
		return lens
	}
	return felt.Whole
}

// viewer is nobody on a shared screen, even if its browser has a seat.
func viewer(c echo.Context, lens felt.Lens) table.Browser {
	if lens == felt.Screen {
		return ""
	}
	return web.Browser(c)
}

// speakThrough gives a shared screen the language of the table's room, if it has one.
func (r *Routes) speakThrough(c echo.Context, t *table.Table, lens felt.Lens) {
	if lens != felt.Screen {
		return
	}
	if home, found := r.Rooms.Find(t.Terms().Room); found {
		web.Speak(c, home.Language())
	}
}

func (r *Routes) screen(c echo.Context, t *table.Table) error {
	shown, err := r.visit(c, t, felt.Screen)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.ScreenPage(shown, r.Site.Invitation(c.Request(), pathOf(t))))
}

// pad leads to the whole table for someone without a seat, or a game that pads alone cannot play.
func (r *Routes) pad(c echo.Context, t *table.Table) error {
	shown, err := r.visit(c, t, felt.PadsAlone)
	if err != nil {
		return err
	}
	if shown.Lens != felt.PadsAlone {
		return r.toTable(c, t)
	}
	t.Unpause(web.Browser(c))
	return r.Site.Page(c, http.StatusOK, view.PadPage(shown))
}

// clock answers the tables' time, in milliseconds. A shared screen says with lag how late it shows things.
func (r *Routes) clock(c echo.Context, t *table.Table) error {
	lag, err := web.Number(c, "lag", -1, int(table.MostScreenLag.Milliseconds()))
	if err != nil {
		return err
	}
	if lag >= 0 {
		t.NoteScreen(time.Duration(lag) * time.Millisecond)
	}
	return c.String(http.StatusOK, strconv.FormatInt(r.Lobby.Now().UnixMilli(), 10))
}

// timePads gives each press the moment that was sent for it, on the clock above.
func timePads(presses []table.Press, moments []string) error {
	if len(moments) > 0 && len(moments) != len(presses) {
		return web.BadRequest(phrase.Of(`Send one "at" field for each move, or none.`))
	}
	for i, moment := range moments {
		millis, err := strconv.ParseInt(moment, 10, 64)
		if err != nil {
			return web.BadRequest(phrase.Of("at must be a whole number of milliseconds, on the table's clock."))
		}
		presses[i].At = time.UnixMilli(millis)
	}
	return nil
}
