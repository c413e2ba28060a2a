package web

import (
	"context"

	"github.com/labstack/echo/v4"
)

// Scrub follows the deletion of a player. If it fails, the server's housekeeping tries again.
func (s *Site) Scrub(c echo.Context) {
	if err := s.store.Scrub(context.WithoutCancel(c.Request().Context()), false); err != nil {
		s.Log.Warn("traces of a deleted player are still in the database's files", "error", err)
	}
}
