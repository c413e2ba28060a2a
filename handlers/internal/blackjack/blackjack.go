// Package blackjack serves what Blackjack has beyond its table: the solver, lessons and drills.
package blackjack

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/blackjack"
	"slapjack/views/ui/setup"
)

// Routes is what the feature needs.
type Routes struct {
	Site  *web.Site
	Store *store.Store
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	progressNote.IsPractice(r.Store, (*lessons.Progress).Merge)
	g.GET(view.HomePath, r.home)
	g.GET(view.SolverPath, r.solve, r.solving)
	g.GET(view.ChartsPath, r.charts, r.solving)
	g.GET(view.LearnPath, r.lesson, r.solving)
	g.GET(view.LearnPath+"/:lesson", r.lesson, r.solving)
	g.POST(view.LearnPath+"/:lesson", r.markQuiz, r.solving)
	g.GET(view.DrillPath, r.drill, r.solving)
	g.POST(view.DrillPath, r.answerDrill, r.solving)
	g.GET(view.CountingPath, r.counting, r.counted)
	g.POST(view.CountingPath, r.answerCount, r.counted)
}

var solutions = web.Limit{What: "solver and lesson pages from one address", Burst: 1500, PerMinute: 1200}

func (r *Routes) counted(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := r.Site.Limits.Take(c, solutions, web.Address(c)); err != nil {
			return err
		}
		return next(c)
	}
}

func (r *Routes) solving(next echo.HandlerFunc) echo.HandlerFunc {
	return r.counted(func(c echo.Context) error {
		if err := r.Site.Heavy(c); err != nil {
			return err
		}
		return next(c)
	})
}

func (r *Routes) home(c echo.Context) error {
	return r.Site.Page(c, http.StatusOK, setup.Page(view.Game, setup.Form{}))
}

func typedIn(c echo.Context, field string) string {
	return web.Clip(c.FormValue(field), solver.MaxInput)
}

const progressNote store.Note[lessons.Progress] = "blackjack"

// progress includes the mistakes of sittings since the last answer, which record will store.
func (r *Routes) progress(c echo.Context) (lessons.Progress, error) {
	me, err := r.Site.Lead(c)
	if err != nil || me.ID == 0 {
		return lessons.Progress{}, err
	}
	progress, sittings, err := r.unreviewed(c.Request().Context(), me.ID)
	progress.Sat(sittings)
	return progress, err
}

// record stores an answer. A redirect that names it then shows it, so that reloading the page
// never counts it twice.
func (r *Routes) record(c echo.Context, then string, change func(*lessons.Progress)) error {
	me, err := r.Site.Lead(c)
	if err == nil && me.ID == 0 {
		me, err = r.Site.Fill(c, 0)
	}
	var sittings []lessons.Sitting
	if err == nil {
		_, sittings, err = r.unreviewed(c.Request().Context(), me.ID)
	}
	if err == nil {
		web.Rest(c)
		_, err = progressNote.Update(c.Request().Context(), r.Store, me.ID, func(p *lessons.Progress) {
			p.Sat(sittings)
			change(p)
		})
	}
	if err != nil {
		return err
	}
	return r.Site.Redirect(c, then)
}
