package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/queue"
)

// Cores is the server's queue for heavy work.
func (s *Site) Cores() *queue.Cores { return s.config.Cores }

// Heavy waits until a request may use a core for long. It has the core until it begins to answer,
// so that a slow reader holds up nobody.
func (s *Site) Heavy(c echo.Context) error {
	v := c.(*visit)
	if v.held != nil {
		return nil
	}
	if err := s.Cores().EnterIfShort(c.Request().Context(), queue.ForPage, queue.MostWaiting); err != nil {
		return err
	}
	v.held = s.Cores()
	c.Response().Before(v.rest)
	return nil
}

// Rest gives up the core early, before a wait for the disk.
func Rest(c echo.Context) { c.(*visit).rest() }

func (v *visit) rest() {
	if v.held != nil {
		v.held.Leave()
		v.held = nil
	}
}

func busy(c echo.Context, why phrase.Message) *Problem {
	c.Response().Header().Set("Retry-After", "2")
	return &Problem{
		Status: http.StatusTooManyRequests, Title: phrase.Of("The server is busy"),
		Detail: phrase.Join(why, phrase.Of("Games go on; try this again in a moment.")),
	}
}
