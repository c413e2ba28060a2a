// Package trainer serves the slap trainer.
package trainer

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/trainer"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/trainer"
)

// Routes is what the feature needs.
type Routes struct {
	Site  *web.Site
	Store *store.Store
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	progressNote.IsPractice(r.Store, (*trainer.Progress).Merge)
	g.GET(view.Path, r.home)
	g.POST(view.Path, r.begin, r.limited)
	g.GET(view.RoundPath, r.round, r.limited)
	g.POST(view.RoundPath, r.finish, r.limited)
}

const progressNote store.Note[trainer.Progress] = "trainer"

// A round takes four requests, and a classroom shares one address.
var rounds = web.Limit{What: "slap trainer requests from one address", Burst: 600, PerMinute: 600}

func (r *Routes) limited(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := r.Site.Limits.Take(c, rounds, web.Address(c)); err != nil {
			return err
		}
		return next(c)
	}
}

func (r *Routes) progress(c echo.Context) (trainer.Progress, error) {
	me, err := r.Site.Lead(c)
	if err != nil || me.ID == 0 {
		return trainer.Progress{}, err
	}
	return progressNote.Load(c.Request().Context(), r.Store, me.ID)
}

func (r *Routes) home(c echo.Context) error {
	progress, err := r.progress(c)
	if err != nil {
		return err
	}
	home := view.Home{Progress: progress, Setup: progress.Usual()}
	_ = home.Trend.UnmarshalText([]byte(web.Word(c, "trend"))) // anything else shows all patterns
	return r.Site.Page(c, http.StatusOK, view.HomePage(home))
}

func (r *Routes) begin(c echo.Context) error {
	form, err := c.FormParams()
	if err != nil {
		return err
	}
	setup, refusal := trainer.ParseSetup(form["slaps"], cmp.Or(trainer.Pace(web.Word(c, "pace")), trainer.Steady))
	if refusal != nil {
		progress, err := r.progress(c)
		if err != nil {
			return err
		}
		return r.Site.Page(c, http.StatusBadRequest, view.HomePage(view.Home{Progress: progress, Setup: setup, Refusal: refusal}))
	}
	me, err := r.Site.Lead(c)
	if err == nil && me.ID == 0 {
		me, err = r.Site.Fill(c, 0)
	}
	if err != nil {
		return err
	}
	var round trainer.Round
	if _, err := progressNote.Update(c.Request().Context(), r.Store, me.ID, func(p *trainer.Progress) {
		round = p.Begin(setup, rand.Text(), []byte(rand.Text()), now())
	}); err != nil {
		return err
	}
	return r.Site.Redirect(c, view.PathOf(round.ID))
}

// round shows an open round's table, and then its report.
func (r *Routes) round(c echo.Context) error {
	id := c.QueryParam("id")
	if id == "" {
		return r.Site.Redirect(c, view.Path)
	}
	progress, err := r.progress(c)
	if err != nil {
		return err
	}
	if report, ok := progress.Report(id); ok {
		return r.Site.Page(c, http.StatusOK, view.ReportPage(report, progress))
	}
	if round, ok := progress.Round(id); ok {
		return r.Site.Page(c, http.StatusOK, view.RoundPage(round))
	}
	return r.Site.Page(c, http.StatusNotFound, view.LostPage())
}

func (r *Routes) finish(c echo.Context) error {
	me, err := r.Site.Lead(c)
	if err != nil {
		return err
	}
	id, answers := c.FormValue("id"), c.FormValue("answers")
	var refusal error = trainer.UnknownRound
	if me.ID != 0 {
		_, err = progressNote.Update(c.Request().Context(), r.Store, me.ID, func(p *trainer.Progress) { refusal = p.Finish(id, answers, now()) })
	}
	switch {
	case err != nil:
		return err
	case errors.Is(refusal, trainer.UnknownRound):
		return r.Site.Page(c, http.StatusNotFound, view.LostPage())
	case refusal != nil:
		return web.BadRequest(phrase.Of(view.BadAnswers))
	case web.WantsJSON(c):
		return c.NoContent(http.StatusNoContent)
	}
	return r.Site.Redirect(c, view.PathOf(id))
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
