package seating

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/views/ui/felt"
)

// NewTables limits all ways of making one.
var NewTables = web.Limit{What: "new tables from one address", Burst: 200, PerMinute: 200}

// Play answers a post by making a table for the browser's one player, and leading to it.
func (s *Seating) Play(c echo.Context, site *web.Site, g game.ID, lay func(table.Sitter) (*table.Table, error)) error {
	var t *table.Table
	err := site.Limits.Take(c, NewTables, web.Address(c))
	if err == nil {
		err = site.StartSession(c)
	}
	if err == nil {
		err = s.SitDown(c.Request().Context(), web.Browser(c), 1, g, func(here []table.Sitter) (err error) {
			t, err = lay(here[0])
			return err
		})
	}
	switch {
	case errors.Is(err, table.ErrServerFull), errors.Is(err, table.ErrTooManyOwned):
		return tooMany(phrase.Of("A player, or the whole server, is at the limit of live tables. Finish or leave one, from the front page."))
	case errors.Is(err, table.ErrNotStored):
		return NotStored()
	case err != nil:
		return err
	}
	return site.Redirect(c, felt.TablePath(t.Code()))
}

// NotStored answers table.ErrNotStored.
func NotStored() error {
	return web.Refuse(http.StatusServiceUnavailable, "The table could not be stored",
		phrase.Of("The server cannot write to its database, so nothing was started. Try again later, or tell the host."))
}
