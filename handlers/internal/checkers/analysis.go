package checkers

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
	"slapjack/game/checkers/engine"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/casual"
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
	// Exact is "win", "loss" or "draw" where that is a fact.
	Exact string `json:"exact,omitempty"`
}

// question is a position and a time to think. Picking up a piece asks the same one again.
type question struct {
	position board.Position
	millis   int
}

func (q question) solvable() bool {
	return (q.position.Black | q.position.White).Len() <= endings.MostPieces
}

const (
	opinionsKept = 256
	// endingsPatience is how long the first ending that is asked about waits for them all to be solved.
	endingsPatience = 8 * time.Second
)

func (r *Routes) think(c echo.Context, q question) (a engine.Analysis, err error) {
	if q.solvable() {
		patience, stop := context.WithTimeout(c.Request().Context(), endingsPatience)
		defer stop()
		engine.AwaitEndings(patience, q.position)
	}
	err = r.compute(c, time.Duration(q.millis)*time.Millisecond, func(ctx context.Context) {
		a = engine.Search(ctx, board.Run{q.position}, engine.Limits{Nodes: q.millis * engine.NodesPerMillisecond})
	})
	return a, err
}

// positionIn reads the opening position for no FEN.
func positionIn(fen string) (board.Position, error) {
	if strings.TrimSpace(fen) == "" {
		return board.Start(), nil
	}
	p, err := board.ParseFEN(fen)
	if err != nil {
		err = web.BadRequest(phrase.Of("That FEN is impossible: {Cause}.", err))
	}
	return p, err
}

// studyIn reads a position, the moves made from it, and how far into them the reader is.
func studyIn(c echo.Context) (s *view.Study, err error) {
	s = &view.Study{FEN: c.QueryParam("fen"), Flipped: c.QueryParams().Has("flip"), Millis: usualMillis}
	s.Picked, _ = board.ParsePath(c.QueryParam("pick")) // anything else picks nothing
	millis, err := web.Number(c, "ms", usualMillis, mostMillis)
	if err != nil {
		return s, err
	}
	s.Millis = max(1, millis)
	start, err := positionIn(s.FEN)
	if err != nil {
		return s, err
	}
	s.Line, err = board.PlayAll(start, strings.Fields(c.QueryParam("moves")))
	if err != nil {
		return s, web.BadRequest(phrase.Of("Move {Number} of those is not legal: {Cause}.", s.Line.Plies()+1, err))
	}
	s.At, err = web.Number(c, "at", s.Line.Plies(), s.Line.Plies())
	return s, err
}

func (r *Routes) analysis(c echo.Context) error {
	s, err := studyIn(c)
	if p, ok := errors.AsType[*web.Problem](err); ok {
		s.Fault, p.Page = p.Detail, view.AnalysisPage(s)
	}
	if err != nil {
		return err
	}
	q := question{s.Position(), s.Millis}
	if web.WantsJSON(c) {
		return r.answerAsJSON(c, q)
	}
	if r.atStake(c) {
		return web.Refuse(http.StatusForbidden, "Not during a rated game", phrase.Of("Finish your game of Checkers first. Its review will show you all that the engine sees."))
	}
	typed := strings.TrimSpace(c.QueryParam("move"))
	if typed != "" {
		s.Enter(typed)
		q.position = s.Position()
	}
	var known bool
	s.Analysis, known = r.opinions.Get(q)
	if !known {
		s.Analysis, err = r.think(c, q)
		if err != nil {
			return err
		}
		if !q.solvable() || s.Analysis.Exact != endings.Unknown {
			r.opinions.Add(q, s.Analysis)
		}
	}
	return r.Site.Part(c, view.Analysis(s), view.AnalysisPage(s))
}

// atStake tells whether the reader is in a live game of Checkers that is rated.
func (r *Routes) atStake(c echo.Context) bool {
	return slices.ContainsFunc(r.Lobby.Tables(web.Browser(c)), func(t *table.Table) bool {
		if t.Game() != checkers.Rules.ID || t.Terms().Days > 0 {
			return false
		}
		s, err := t.Look(web.Browser(c))
		return err == nil && s.Options.Rated && s.Underway() && len(s.Mine) > 0
	})
}

func (r *Routes) answerAsJSON(c echo.Context, q question) error {
	a, err := r.think(c, q)
	if err != nil {
		return err
	}
	answer := opinion{
		FEN: q.position.FEN(), Moves: board.Notation(q.position.Moves()),
		Score: a.Score, Line: board.Notation(a.Line()), Depth: a.Depth, Nodes: a.Nodes,
	}
	if a.Exact != endings.Unknown {
		answer.Exact = a.Exact.String()
	}
	if best, ok := a.Best(); ok {
		answer.Best = best.String()
	}
	return c.JSON(http.StatusOK, answer)
}

func (r *Routes) setUp(c echo.Context) error {
	start, err := positionIn(c.QueryParam("fen"))
	if err != nil {
		return err
	}
	draft := view.DraftOf(start, c.QueryParams())
	return r.Site.Part(c, view.SetUp(draft), view.SetUpPage(draft))
}

// practise starts a game against the bot from a position.
func (r *Routes) practise(c echo.Context) error {
	start, err := positionIn(c.FormValue("fen"))
	if err != nil {
		return err
	}
	level, err := game.Choose([]game.Choice{game.BotLevel}, c.FormValue)
	switch {
	case err != nil:
		return web.Mistaken(err)
	case start.Stuck():
		return web.BadRequest(phrase.Of("The side to move has no move there."))
	}
	chosen := game.Level(level[game.BotLevel.Name])
	return r.Seating.Play(c, r.Site, checkers.Rules.ID, func(me table.Sitter) (*table.Table, error) {
		return casual.Set(r.Lobby, checkers.Rules, checkers.From(start, chosen), table.Plan{{Sitter: me}, {Bot: chosen}})
	})
}
