package daily

import (
	"context"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/daily"
	"slapjack/views/ui/felt"
)

// placesShown is followed by the reader's own place.
const placesShown = 30

func (r *Routes) show(c echo.Context) error {
	ctx := c.Request().Context()
	shown := view.Day{Day: store.Today(), Games: r.Site.Offered(r.Games)}
	asked := store.Day(web.Word(c, "day"))
	if asked != "" {
		if asked.Date().IsZero() {
			return web.BadRequest(phrase.Of("day must be a date, such as {Day}.", shown.Day))
		}
		shown.Day = min(asked, shown.Day)
	}
	me, err := r.Site.Lead(c)
	if err != nil {
		return err
	}
	mine, err := r.Store.TriesOf(ctx, me.ID)
	if err != nil {
		return err
	}
	shown.Streak = store.Streak(mine)
	for _, g := range shown.Games {
		if !g.InDaily() {
			continue
		}
		event, err := r.event(ctx, shown.Day, g, me.ID)
		if err != nil {
			return err
		}
		shown.Events = append(shown.Events, event)
	}
	if err := r.maskNames(c, shown.Events); err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.Page(shown))
}

func (r *Routes) event(ctx context.Context, day store.Day, g *felt.Game, me game.PlayerID) (e view.Event, err error) {
	contest := store.Contest{Day: day, Game: g.Rules.ID, Puzzle: g.DailyPuzzle != ""}
	contest.Fewest = !contest.Puzzle && g.Rules.Daily.Figure.Summary == game.Lowest
	e.Game = g
	e.Mine, err = r.Store.Try(ctx, day, g.Rules.ID, me)
	if err != nil {
		return e, err
	}
	best, err := r.Store.BestTries(ctx, contest, placesShown)
	for i, try := range best {
		e.Places = append(e.Places, view.Place{Number: i + 1, Try: try, Mine: try.Player.ID == me})
	}
	if err == nil && contest.Places(e.Mine) && !e.Placed() {
		own := view.Place{Try: e.Mine, Mine: true}
		own.Number, err = r.Store.PlaceOf(ctx, contest, e.Mine)
		e.Places = append(e.Places, own)
	}
	return e, err
}

// maskNames leaves only the names that are public, or belong to this browser. A host sees all.
func (r *Routes) maskNames(c echo.Context, events []view.Event) error {
	host, err := r.Site.Insider(c, func(game.PlayerID) bool { return false })
	if host || err != nil {
		return err
	}
	faces, err := r.Site.Faces(c)
	for _, e := range events {
		for i, place := range e.Places {
			if !slices.ContainsFunc(faces, func(f store.Face) bool { return f.ID == place.Player.ID }) {
				e.Places[i].Player = place.Player.Masked()
			}
		}
	}
	return err
}
