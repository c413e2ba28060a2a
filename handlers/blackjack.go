package handlers

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/blackjack/solver"
	"slapjack/views"
)

func (s *Server) blackjackRoutes(site *echo.Group) {
	calculating := func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := s.limits.take(c, solutions, address(c)); err != nil {
				return err
			}
			return next(c)
		}
	}
	site.GET(views.BlackjackHomePath, s.blackjackHome)
	site.GET(views.BlackjackSolverPath, s.blackjackSolver, calculating)
	site.GET(views.BlackjackChartsPath, s.blackjackCharts, calculating)
	site.GET(views.BlackjackLearnPath, s.blackjackLesson, calculating)
	site.GET(views.BlackjackLearnPath+"/:lesson", s.blackjackLesson, calculating)
	site.POST(views.BlackjackLearnPath+"/:lesson", s.blackjackMarkQuiz, calculating)
	site.GET(views.BlackjackDrillPath, s.blackjackDrill, calculating)
	site.POST(views.BlackjackDrillPath, s.blackjackAnswerDrill, calculating)
	site.GET(views.BlackjackCountingPath, s.blackjackCounting, calculating)
	site.POST(views.BlackjackCountingPath, s.blackjackAnswerCount, calculating)
}

func (s *Server) blackjackHome(c echo.Context) error {
	return s.page(c, http.StatusOK, views.BlackjackHome())
}

func (s *Server) blackjackSolver(c echo.Context) error {
	q, err := solver.ParseQuery(c.QueryParams())
	var analysis *solver.Analysis
	// A page may be half filled in; a script must ask a whole question.
	if err == nil && (wantsJSON(c) || q.Incomplete() == nil) {
		var a solver.Analysis
		if a, err = q.Rules.Analyse(q.Situation); err == nil {
			analysis = &a
		}
	}
	switch {
	case wantsJSON(c) && err != nil:
		return badRequest(err.Error() + ".")
	case wantsJSON(c):
		return c.JSON(http.StatusOK, newBlackjackSolution(*analysis))
	case err == nil:
		return s.page(c, http.StatusOK, views.BlackjackSolver(views.BlackjackSolving{
			Query: q, TypedHand: q.Hand.Spelled(), TypedUp: blackjackTypedUp(q), Analysis: analysis,
		}))
	}
	if q.Rules.Check(q.Situation) != nil {
		q.Hand = nil
	}
	return s.page(c, http.StatusBadRequest, views.BlackjackSolver(views.BlackjackSolving{
		Query: q, TypedHand: blackjackEcho(c, "hand"), TypedUp: blackjackEcho(c, "up"), Problem: err.Error(),
	}))
}

func blackjackTypedUp(q solver.Query) string {
	if q.Up == 0 {
		return ""
	}
	return solver.Hand{q.Up}.Spelled()
}

// blackjackEcho is what was typed in a field, cut to a length that a form can show again.
func blackjackEcho(c echo.Context, field string) string {
	text := c.FormValue(field)
	return strings.ToValidUTF8(text[:min(len(text), solver.MaxInput)], "")
}

// blackjackSolution is the solver's answer as JSON.
type blackjackSolution struct {
	Best   solver.Play             `json:"best"`
	EV     map[solver.Play]float64 `json:"ev"`
	Total  int                     `json:"total"`
	Soft   bool                    `json:"soft"`
	Bust   float64                 `json:"bust"`
	Dealer map[string]float64      `json:"dealer"`
	Why    string                  `json:"why"`
}

func newBlackjackSolution(a solver.Analysis) blackjackSolution {
	total := a.Hand.Total()
	solution := blackjackSolution{
		Best: a.Options.Best(), EV: map[solver.Play]float64{}, Total: total.Points(), Soft: total.Soft(),
		Bust: a.Bust, Dealer: map[string]float64{"bust": a.DealerBust}, Why: a.Why(),
	}
	for _, o := range a.Options {
		solution.EV[o.Play] = o.Value
	}
	for i, chance := range a.Dealer {
		solution.Dealer[strconv.Itoa(17+i)] = chance
	}
	return solution
}
