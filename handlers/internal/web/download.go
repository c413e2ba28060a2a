package web

import (
	"bufio"
	"cmp"
	"io"
	"net/http"

	"slapjack/game/queue"

	"github.com/labstack/echo/v4"
)

var downloads = Limit{"downloads from one address", 80, 30}

// Download streams a file. If it fails half-way the connection is cut, so that the browser
// does not take half a file for a whole one.
func (s *Site) Download(c echo.Context, name, contentType string, write func(io.Writer) error) error {
	if err := s.Limits.Take(c, downloads, Address(c)); err != nil {
		return err
	}
	if err := s.Heavy(c); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Type", contentType)
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	out := bufio.NewWriterSize(inTurns{c.(*visit), s.Cores()}, downloadPiece)
	if err := cmp.Or(write(out), out.Flush()); err != nil {
		s.Log.Warn("a download was cut short", "route", c.Path(), "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

// downloadPiece is how much of a file is made in one turn at a core.
const downloadPiece = 32 << 10

// inTurns gives up the core while the client accepts a piece, for which it has WriteTime.
type inTurns struct {
	*visit
	cores *queue.Cores
}

func (w inTurns) Write(b []byte) (int, error) {
	w.rest()
	AllowWrite(w.Response())
	n, err := w.Response().Write(b)
	if err == nil {
		err = w.cores.Enter(w.Request().Context(), queue.ForPage) // a download that has begun is never refused
	}
	if err == nil {
		w.held = w.cores
	}
	return n, err
}
