package web

import (
	"io"
	"net/http"

	"github.com/labstack/echo/v4"
)

var downloads = Limit{"downloads from one address", 80, 30}

// Download streams a file. If it fails half-way the connection is cut, so that the browser
// does not take half a file for a whole one.
func (s *Site) Download(c echo.Context, name, contentType string, write func(io.Writer) error) error {
	if err := s.Limits.Take(c, downloads, Address(c)); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Type", contentType)
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	if err := write(patient{c.Response()}); err != nil {
		s.Log.Warn("a download was cut short", "route", c.Path(), "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

// patient allows WriteTime for each piece of a long answer.
type patient struct{ w http.ResponseWriter }

func (p patient) Write(b []byte) (int, error) {
	AllowWrite(p.w)
	return p.w.Write(b)
}
