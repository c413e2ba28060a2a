// Package checkers serves what Checkers has beyond its table: analysis, import and download.
package checkers

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/pdn"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/checkers"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Lobby   *table.Lobby
	Seating *seating.Seating
	// Serving ends when the server stops.
	Serving context.Context //nolint:containedctx // for work that outlives its request

	shelf    *shelf
	reviewer *reviewer
	opinions *lru.Cache[question, engine.Analysis]
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	solvedNote.IsPractice(r.Store, (*solved).merge)
	r.shelf = newShelf()
	r.reviewer = &reviewer{serving: r.Serving, store: r.Store, cores: r.Site.Cores(), log: r.Site.Log}
	r.opinions, _ = lru.New[question, engine.Analysis](opinionsKept) // fails only for a size below 1
	g.GET(view.AnalysisPath, r.analysis)
	g.GET(view.SetUpPath, r.setUp)
	g.GET(view.PractisePath, r.Site.LeadsTo(view.AnalysisPath))
	g.POST(view.PractisePath, r.practise)
	g.GET(view.PuzzlesPath, r.puzzles)
	g.GET(view.PuzzlesPath+"/:puzzle", r.puzzle)
	g.POST(view.PuzzlesPath+"/:puzzle", r.puzzle)
	g.GET(view.DailyPath, r.dailyPuzzle)
	g.POST(view.DailyPath, r.dailyPuzzle)
	g.GET("/games/:id/review", r.reviewPlayed)
	g.GET("/games/:id/pdn", r.download)
	g.GET(view.ImportPath, r.form)
	g.POST(view.ImportPath, r.receive)
	g.GET(view.ImportPath+"/:id/:game", r.imported(r.show))
	g.GET(view.ImportPath+"/:id/:game/review", r.imported(r.reviewImported))
	// A form may spend three bytes on each byte of the text.
	r.Site.AllowUpload(view.ImportPath, 3*pdn.MaxSize+web.MaxBody)
}

var calculations = web.Limit{What: "calculations from one address", Burst: 200, PerMinute: 600}

// compute does heavy work within the reader's allowance and the server's.
func (r *Routes) compute(c echo.Context, most time.Duration, work func(context.Context)) error {
	if err := r.Site.Limits.Take(c, calculations, web.Address(c)); err != nil {
		return err
	}
	if err := r.Site.Heavy(c); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), r.Site.Cores().Share(queue.ForPage, most))
	defer cancel()
	work(ctx)
	return nil
}
