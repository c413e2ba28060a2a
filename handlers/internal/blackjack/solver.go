package blackjack

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game/blackjack/solver"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	view "slapjack/views/blackjack"
)

func (r *Routes) solve(c echo.Context) error {
	q, err := solver.ParseQuery(c.QueryParams())
	var analysis *solver.Analysis
	// A page may be half filled in; a script must ask a whole question.
	if err == nil && (web.WantsJSON(c) || q.Incomplete() == nil) {
		var a solver.Analysis
		a, err = q.Rules.Analyse(q.Situation)
		if err == nil {
			analysis = &a
		}
	}
	switch {
	case web.WantsJSON(c) && err != nil:
		return web.Mistaken(err)
	case web.WantsJSON(c):
		return c.JSON(http.StatusOK, newSolution(*analysis))
	case err == nil:
		return r.Site.Page(c, http.StatusOK, view.SolverPage(view.Solving{
			Query: q, TypedHand: q.Hand.Spelled(), TypedUp: typedUp(q), Analysis: analysis,
		}))
	}
	if q.Rules.Check(q.Situation) != nil {
		q.Hand = nil
	}
	return r.Site.Page(c, http.StatusBadRequest, view.SolverPage(view.Solving{
		Query: q, TypedHand: typedIn(c, "hand"), TypedUp: typedIn(c, "up"), Problem: phrase.Why(err),
	}))
}

func typedUp(q solver.Query) string {
	if q.Up == 0 {
		return ""
	}
	return solver.Hand{q.Up}.Spelled()
}

// solution is the solver's answer as JSON.
type solution struct {
	Best   solver.Play             `json:"best"`
	EV     map[solver.Play]float64 `json:"ev"`
	Total  int                     `json:"total"`
	Soft   bool                    `json:"soft"`
	Bust   float64                 `json:"bust"`
	Dealer map[string]float64      `json:"dealer"`
	Why    string                  `json:"why"`
}

func newSolution(a solver.Analysis) solution {
	total := a.Hand.Total()
	s := solution{
		Best: a.Options.Best(), EV: map[solver.Play]float64{}, Total: total.Points(), Soft: total.Soft(),
		Bust: a.Bust, Dealer: map[string]float64{"bust": a.DealerBust}, Why: a.Explanation().String(),
	}
	for _, o := range a.Options {
		s.EV[o.Play] = o.Value
	}
	for i, chance := range a.Dealer {
		s.Dealer[strconv.Itoa(17+i)] = chance
	}
	return s
}
