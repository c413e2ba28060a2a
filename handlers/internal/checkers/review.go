package checkers

import (
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/review"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/checkers"
	"slapjack/views/ui"
)

var newReviews = web.Limit{What: "new reviews from one address", Burst: 80, PerMinute: 20}

// played is a finished game's last view.
func played(g store.Game, tape game.Tape) (checkers.View, error) {
	if g.Game != checkers.Rules.ID {
		return checkers.View{}, web.NotFound("There is no such page", phrase.Of("Only games of Checkers have that."))
	}
	state, err := checkers.Rules.Replay(tape, nil)
	if err != nil {
		return checkers.View{}, web.NotFound("The moves are not available", phrase.Of("The record of this game’s moves cannot be read. Its result stands."))
	}
	return state.View(game.Nobody).(checkers.View), nil
}

func (r *Routes) reviewPlayed(c echo.Context) error {
	g, tape, err := r.Site.FinishedGame(c)
	if err != nil {
		return err
	}
	v, err := played(g, tape)
	if err != nil {
		return err
	}
	return r.review(c, g.ID, view.Review{
		Game: board.NewGame(v.Start, v.Moves...), Replay: "/games/" + g.ID,
		Names: [2]phrase.Message{board.Black: ui.SeatName(g, v.Seat(board.Black)), board.White: ui.SeatName(g, v.Seat(board.White))},
	})
}

func (r *Routes) reviewImported(c echo.Context, page view.Imported) error {
	shown := page.Review()
	return r.review(c, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, shown.Game.Before(0).FEN(), board.Notation(shown.Game.Moves())))), shown)
}

func (r *Routes) askForReview(c echo.Context, key string, g *board.Game) (done, ahead int, err error) {
	if g.Plies() > review.MostPlies {
		return 0, 0, web.Refuse(http.StatusUnprocessableEntity, "That game is too long", phrase.Of("A review takes at most {Most} moves a side.", review.MostPlies/2))
	}
	return r.reviewer.ask(key, g, func() error { return r.Site.Limits.Take(c, newReviews, web.Address(c)) })
}

func (r *Routes) review(c echo.Context, key string, shown view.Review) (err error) {
	shown.Plies, err = r.reviewer.stored(c.Request().Context(), key)
	if err != nil {
		return err
	}
	status, done := http.StatusOK, len(shown.Plies)
	if shown.Plies == nil {
		done, shown.Ahead, err = r.askForReview(c, key, shown.Game)
		if err != nil {
			return err
		}
		status, shown.Done = http.StatusAccepted, done
	}
	if web.WantsJSON(c) {
		return c.JSON(status, struct {
			Plies []review.Ply `json:"plies"`
			Done  int          `json:"done"`
			Of    int          `json:"of"`
		}{append([]review.Ply{}, shown.Plies...), done, shown.Game.Plies()})
	}
	return r.Site.Page(c, status, view.ReviewPage(shown))
}
