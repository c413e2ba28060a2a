package checkers

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
	"slapjack/handlers/internal/web"
	view "slapjack/views/checkers"
)

// Thinking times of the analysis page, in milliseconds.
const (
	usualMillis = 200
	mostMillis  = 1000
)

// opinion is the analysis as JSON. Score is in hundredths of a man, for the side to move.
type opinion struct {
	FEN   string       `json:"fen"`
	Moves []string     `json:"moves"`
	Best  string       `json:"best"`
	Score engine.Score `json:"score"`
	Line  []string     `json:"line"`
	Depth int          `json:"depth"`
	Nodes int          `json:"nodes"`
}

func (r *Routes) analysis(c echo.Context) error {
	millis, err := web.Number(c, "ms", usualMillis, mostMillis)
	if err != nil {
		return err
	}
	study := &view.Study{FEN: c.QueryParam("fen"), Millis: max(1, millis), Position: board.Start()}
	if strings.TrimSpace(study.FEN) != "" {
		if study.Position, err = board.ParseFEN(study.FEN); err != nil {
			study.Fault = fmt.Sprintf("That FEN is impossible: %v.", err)
			if web.WantsJSON(c) {
				return web.BadRequest(study.Fault)
			}
			return r.Site.Page(c, http.StatusBadRequest, view.AnalysisPage(study))
		}
	}
	study.FEN = study.Position.FEN()

	err = r.compute(c, time.Duration(study.Millis)*time.Millisecond, func(ctx context.Context) {
		study.Analysis = engine.Search(ctx, board.Run{study.Position}, engine.Limits{Nodes: study.Millis * engine.NodesPerMillisecond})
	})
	if err != nil {
		return err
	}
	if !web.WantsJSON(c) {
		return r.Site.Page(c, http.StatusOK, view.AnalysisPage(study))
	}
	a := &study.Analysis
	answer := opinion{
		FEN: study.FEN, Moves: board.Notation(study.Position.Moves()),
		Score: a.Score, Line: board.Notation(a.Line()), Depth: a.Depth, Nodes: a.Nodes,
	}
	if best, ok := a.Best(); ok {
		answer.Best = best.String()
	}
	return c.JSON(http.StatusOK, answer)
}
