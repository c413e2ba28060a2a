package history

import (
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

func (r *Routes) replay(c echo.Context) error {
	g, err := r.Site.Result(c)
	if err != nil {
		return err
	}
	want, err := web.Number(c, "step", 0, math.MaxInt32-1)
	if err != nil {
		return err
	}
	look, ok := r.Games.Find(g.Game)
	if !ok {
		return web.NotFound("There is no such game", phrase.Of("This server no longer has that game."))
	}
	shown := view.Replay{Game: g, Table: felt.Table{Game: look, InReplay: true}, Last: -1}
	shown.Table.Played, err = r.seatPlayed(c, g)
	if err != nil {
		return err
	}

	reel, err := r.reelAt(c, g, look.Rules, want)
	if err != nil {
		return err
	}
	if reel.broken {
		return r.Site.Page(c, http.StatusOK, view.ReplayPage(shown))
	}
	step := reel.frame(want)
	shown.Step = min(want, reel.last)
	shown.Last = reel.last
	shown.Wait = step.wait
	shown.Table.Snapshot = replaySnapshot(g, look.Rules, reel.options, step.view)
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
		seat := g.SeatOf(p.ID)
		if seat != game.Nobody && played != game.Nobody {
			return game.Nobody, err
		} else if seat != game.Nobody {
			played = seat
		}
	}
	return played, err
}

// replaySnapshot is the table as a watcher saw it.
func replaySnapshot(g store.Game, rules *game.Rules, options game.Options, step game.View) *table.Snapshot {
	snapshot := &table.Snapshot{Status: step.Standing(), Rules: rules, Options: options, Stage: table.Over, View: step, Result: &game.Result{}}
	var own []game.Badge
	for _, seat := range g.Seats {
		own = append(own, seat.Badge)
	}
	badges := game.Dress(own, nil)
	for i, seat := range g.Seats {
		n := game.Seat(i + 1)
		_, bot := seat.Bot()
		snapshot.Seats = append(snapshot.Seats, table.SeatView{Name: ui.SeatName(g, n), Badge: badges[i], Bot: bot})
		snapshot.Result.Scores = append(snapshot.Result.Scores, seat.Score)
		snapshot.Honours = append(snapshot.Honours, game.Honours{RatingGain: seat.RatingGain})
		if snapshot.Phase == game.Over && seat.Outcome == game.Win {
			snapshot.Winner = n
		}
	}
	return snapshot
}
