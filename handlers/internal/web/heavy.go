package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/table"
)

// Heavy waits until a request may use a core for long. It has the core until it begins to answer,
// so that a slow reader holds up nobody.
func (s *Site) Heavy(c echo.Context) (err error) {
	v := c.(*visit)
	if v.core != nil {
		return nil
	}
	if v.core, err = s.config.Thinker.Enter(c.Request().Context(), table.ForPage); err == nil {
		c.Response().Before(v.rest)
	}
	return err
}

// OnCore does work on the thread of the request's core, if Heavy has given it one. Pages are rendered so.
func OnCore(c echo.Context, work func()) {
	if v, ok := c.(*visit); ok && v.core != nil {
		v.core.Run(work)
	} else {
		work()
	}
}

// Rest gives up the core early, before a wait for the disk.
func Rest(c echo.Context) { c.(*visit).rest() }

func (v *visit) rest() {
	if v.core != nil {
		v.core.Release()
		v.core = nil
	}
}

func busy(c echo.Context, why phrase.Message) *Problem {
	c.Response().Header().Set("Retry-After", "2")
	return &Problem{
		Status: http.StatusTooManyRequests, Title: phrase.Of("The server is busy"),
		Detail: phrase.Join(why, phrase.Of("Games go on; try this again in a moment.")),
	}
}
