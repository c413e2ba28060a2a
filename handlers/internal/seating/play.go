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
	if errors.Is(err, table.ErrServerFull) || errors.Is(err, table.ErrTooManyOwned) {
		return web.Refuse(http.StatusTooManyRequests, "Too many games at once", phrase.Of("A player, or the whole server, is at the limit of live tables. Finish or leave one, from the front page."))
	} else if err != nil {
		return err
	}
	return site.Redirect(c, felt.TablePath(t.Code()))
}
