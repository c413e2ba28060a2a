package checkers

import (
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/pdn"
	"slapjack/views/ui"
)

func (r *Routes) download(c echo.Context) error {
	g, tape, err := r.Site.FinishedGame(c)
	if err != nil {
		return err
	}
	v, err := played(g, tape)
	if err != nil {
		return err
	}
	record := pdn.Game{
		Tags: []pdn.Tag{
			{Name: "Event", Value: "SlapJack game"},
			{Name: "Date", Value: g.Ended.UTC().Format("2006.01.02")},
			{Name: "Black", Value: ui.SeatName(g, v.Seat(board.Black)).String()},
			{Name: "White", Value: ui.SeatName(g, v.Seat(board.White)).String()},
			{Name: "GameType", Value: "21"},
		},
		Start: v.Start, Moves: v.Moves, Result: results[g.Seats[v.Black-1].Outcome],
		Comments: map[int]string{len(v.Moves): ui.Reason(g)},
	}
	if g.Assisted {
		record.Comments[0] = "Played with hints or take-backs."
	}
	name := fmt.Sprintf("checkers-%s-%.6s.pdn", g.Ended.UTC().Format(time.DateOnly), g.ID)
	c.Response().Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	return c.String(http.StatusOK, record.String())
}

// results is by Black's outcome.
var results = map[game.Outcome]pdn.Result{
	game.Win: pdn.BlackWon, game.Loss: pdn.WhiteWon, game.Draw: pdn.Drawn, game.None: pdn.Unfinished,
}
