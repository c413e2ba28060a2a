package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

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
	if errors.Is(err, table.ErrBusy) {
		return busy(c, fmt.Sprintf("%d heavy pages are waiting", table.MostWaiting))
	} else if err == nil {
		v.working = s.config.Thinker
		c.Response().Before(v.rest)
	}
	return err
}

// Heavily is Heavy for a whole route.
func (s *Site) Heavily(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.Heavy(c); err != nil {
			return err
		}
		return next(c)
	}
}

func (v *visit) rest() {
	if v.working != nil {
		v.working.Exit()
		v.working = nil
	}
}

func busy(c echo.Context, why string) error {
	c.Response().Header().Set("Retry-After", "2")
	return Refuse(http.StatusTooManyRequests, "The server is busy", why+", which is the limit. Games go on; try this again in a moment.")
}
