package handlers

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
	"slapjack/game/checkers/pdn"
	"slapjack/views"
)

// Thinking times of the analysis page, in milliseconds.
const (
	checkersUsualMillis = 200
	checkersMostMillis  = 1000
)

func (s *Server) checkersRoutes(site *echo.Group) {
	site.GET(views.CheckersAnalysisPath, s.checkersAnalysis)
	site.GET("/games/:id/pdn", s.checkersDownload)

	importer := &checkersImporter{Server: s, shelf: newCheckersShelf()}
	site.GET(views.CheckersImportPath, importer.form)
	site.POST(views.CheckersImportPath, importer.receive)
	site.GET(views.CheckersImportPath+"/:id/:game", importer.show)
	// A form may spend three bytes on each byte of the text.
	s.allowUpload(views.CheckersImportPath, 3*pdn.MaxSize+maxBody)
}

// checkersOpinion is the analysis as JSON. Score is in hundredths of a man, for the side to move.
type checkersOpinion struct {
	FEN   string       `json:"fen"`
	Moves []string     `json:"moves"`
	Best  string       `json:"best"`
	Score engine.Score `json:"score"`
	Line  []string     `json:"line"`
	Depth int          `json:"depth"`
	Nodes int          `json:"nodes"`
}

func (s *Server) checkersAnalysis(c echo.Context) error {
	millis, err := checkersNumber(c, "ms", checkersUsualMillis, checkersMostMillis)
	if err != nil {
		return err
	}
	study := &views.CheckersStudy{FEN: c.QueryParam("fen"), Millis: max(1, millis), Position: board.Start()}
	if strings.TrimSpace(study.FEN) != "" {
		if study.Position, err = board.ParseFEN(study.FEN); err != nil {
			study.Fault = fmt.Sprintf("That FEN is impossible: %v.", err)
			if wantsJSON(c) {
				return badRequest(study.Fault)
			}
			return s.page(c, http.StatusBadRequest, views.CheckersAnalysis(study))
		}
	}
	study.FEN = study.Position.FEN()

	err = s.checkersCompute(c, time.Duration(study.Millis)*time.Millisecond, func(ctx context.Context) {
		study.Analysis = engine.Search(ctx, board.Run{study.Position}, engine.Limits{Nodes: study.Millis * engine.NodesPerMillisecond})
	})
	if err != nil {
		return err
	}
	if !wantsJSON(c) {
		return s.page(c, http.StatusOK, views.CheckersAnalysis(study))
	}
	a := &study.Analysis
	opinion := checkersOpinion{
		FEN: study.FEN, Moves: board.Notation(study.Position.Moves()),
		Score: a.Score, Line: board.Notation(a.Line()), Depth: a.Depth, Nodes: a.Nodes,
	}
	if best, ok := a.Best(); ok {
		opinion.Best = best.String()
	}
	return c.JSON(http.StatusOK, opinion)
}

// checkersCompute does heavy work within the reader's allowance and the server's.
func (s *Server) checkersCompute(c echo.Context, most time.Duration, work func(context.Context)) error {
	if err := s.limits.take(c, calculations, address(c)); err != nil {
		return err
	}
	ctx := c.Request().Context()
	if !s.lobby.Thinker.Think(ctx, most, work) {
		return ctx.Err()
	}
	return nil
}

// checkersNumber reads a whole number. A larger one than most means most.
func checkersNumber(c echo.Context, field string, missing, most int) (int, error) {
	text := word(c, field)
	if text == "" {
		return missing, nil
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, badRequest(field + " must be a whole number from 0.")
	}
	return min(int(n), most), nil
}

func (s *Server) checkersDownload(c echo.Context) error {
	g, tape, err := s.finishedGame(c)
	if err != nil {
		return err
	}
	if g.Game != checkers.Rules.ID {
		return notFound("There is no such page", "Only games of Checkers can be downloaded as PDN.")
	}
	state, err := checkers.Rules.Replay(tape, nil)
	if err != nil {
		return notFound("The moves are not available", "This game was played under an earlier version of the rules. Its result stands.")
	}
	v := state.View(game.Nobody).(checkers.View)
	record := pdn.Game{
		Tags: []pdn.Tag{
			{Name: "Event", Value: "SlapJack game"},
			{Name: "Date", Value: g.Ended.UTC().Format("2006.01.02")},
			{Name: "Black", Value: views.SeatName(g, v.Seat(board.Black))},
			{Name: "White", Value: views.SeatName(g, v.Seat(board.White))},
			{Name: "GameType", Value: "21"},
		},
		Start: v.Start, Moves: v.Moves, Result: checkersResults[g.Seats[v.Black-1].Outcome],
		Comments: map[int]string{len(v.Moves): views.Reason(g)},
	}
	if g.Assisted {
		record.Comments[0] = "Played with hints or take-backs."
	}
	name := fmt.Sprintf("checkers-%s-%.6s.pdn", g.Ended.UTC().Format(time.DateOnly), g.ID)
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	return c.String(http.StatusOK, record.String())
}

// checkersResults is by Black's outcome.
var checkersResults = map[game.Outcome]pdn.Result{
	game.Win: pdn.BlackWon, game.Loss: pdn.WhiteWon, game.Draw: pdn.Drawn, game.None: pdn.Unfinished,
}
