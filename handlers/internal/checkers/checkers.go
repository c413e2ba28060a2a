// Package checkers serves what Checkers has beyond its table: analysis, import and download.
package checkers

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/checkers/pdn"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	view "slapjack/views/checkers"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Thinker *table.Thinker
	shelf   *shelf
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	r.shelf = newShelf()
	g.GET(view.AnalysisPath, r.analysis)
	g.GET("/games/:id/pdn", r.download)
	g.GET(view.ImportPath, r.form)
	g.POST(view.ImportPath, r.receive)
	g.GET(view.ImportPath+"/:id/:game", r.show)
	// A form may spend three bytes on each byte of the text.
	r.Site.AllowUpload(view.ImportPath, 3*pdn.MaxSize+web.MaxBody)
}

var calculations = web.Limit{What: "calculations from one address", Burst: 200, PerMinute: 600}

// compute does heavy work within the reader's allowance and the server's.
func (r *Routes) compute(c echo.Context, most time.Duration, work func(context.Context)) error {
	if err := r.Site.Limits.Take(c, calculations, web.Address(c)); err != nil {
		return err
	}
	ctx := c.Request().Context()
	if !r.Thinker.Think(ctx, most, work) {
		return ctx.Err()
	}
	return nil
}
