package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/table"
)

// Heavy waits until a request may use a core for long. It has the core until it begins to answer,
// so that a slow reader holds up nobody.
func (s *Site) Heavy(c echo.Context) error {
	v := c.(*visit)
	if v.working != nil {
		return nil
	}
	err := s.config.Thinker.Enter(c.Request().Context(), table.ForPage)
	if err == nil {
		v.working = s.config.Thinker
		c.Response().Before(v.rest)
	}
	return err
}

// Rest gives up the core early, before a wait for the disk.
func Rest(c echo.Context) { c.(*visit).rest() }

func (v *visit) rest() {
	if v.working != nil {
		v.working.Exit()
		v.working = nil
	}
}

func busy(c echo.Context, why phrase.Message) *Problem {
	c.Response().Header().Set("Retry-After", "2")
	return &Problem{
		Status: http.StatusTooManyRequests, Title: "The server is busy",
		Detail: why + phrase.Of("Games go on; try this again in a moment."),
	}
}
