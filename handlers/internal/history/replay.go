package history

import (
	"math"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

func (r *Routes) replay(c echo.Context) error {
	g, tape, err := r.Site.FinishedGame(c)
	if err != nil {
		return err
	}
	want, err := web.Number(c, "step", 0, math.MaxInt32-1)
	if err != nil {
		return err
	}
	look, ok := r.Games.Find(g.Game)
	if !ok {
		return web.NotFound("There is no such game", "This server no longer has that game.")
	}
	shown := view.Replay{Game: g, Table: felt.Table{Game: look, InReplay: true}, Last: -1}
	if shown.Table.Played, err = r.seatPlayed(c, g); err != nil {
		return err
	}

	var step game.View
	var shownAt time.Duration
	last, err := look.Rules.Replay(tape, func(state game.State, now time.Duration) {
		switch shown.Last++; shown.Last {
		case want:
			step, shownAt = state.View(game.Nobody), now
		case want + 1:
			shown.Wait = now - shownAt
		}
	})
	if err != nil {
		return r.Site.Page(c, http.StatusOK, view.ReplayPage(shown))
	}
	if shown.Step = min(want, shown.Last); step == nil {
		step = last.View(game.Nobody)
	}
	shown.Table.Snapshot = replaySnapshot(g, look.Rules, tape, step)
	shown.Table.Version = int64(shown.Step)
	if web.WantsFragment(c) {
		return r.Site.Fragment(c, view.ReplayStep(shown))
	}
	return r.Site.Page(c, http.StatusOK, view.ReplayPage(shown))
}

// seatPlayed is the seat that the reader had, unless this browser had none or several.
func (r *Routes) seatPlayed(c echo.Context, g store.Game) (played game.Seat, err error) {
	own, err := r.Site.Own(c)
	for _, p := range own {
		if seat := g.SeatOf(p.ID); seat != game.Nobody && played != game.Nobody {
			return game.Nobody, err
		} else if seat != game.Nobody {
			played = seat
		}
	}
	return played, err
}

// replaySnapshot is the table as a watcher saw it.
func replaySnapshot(g store.Game, rules *game.Rules, tape game.Tape, step game.View) *table.Snapshot {
	snapshot := &table.Snapshot{Status: step.Standing(), Rules: rules, Options: tape.Options, View: step, Result: &game.Result{}}
	for i, seat := range g.Seats {
		n := game.Seat(i + 1)
		_, bot := seat.Bot()
		snapshot.Seats = append(snapshot.Seats, table.SeatView{Name: ui.SeatName(g, n), Bot: bot})
		snapshot.Result.Scores = append(snapshot.Result.Scores, seat.Score)
		snapshot.Honours = append(snapshot.Honours, game.Honours{RatingGain: seat.RatingGain})
		if snapshot.Phase == game.Over && seat.Outcome == game.Win {
			snapshot.Winner = n
		}
	}
	return snapshot
}
