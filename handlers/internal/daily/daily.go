// Package daily serves the Practice page, and its challenge of the day.
package daily

import (
	"context"
	"sync"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/match"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui/felt"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Lobby   *table.Lobby
	Seating *seating.Seating
	Games   felt.Games

	// starting keeps a second tap from making a second table.
	starting sync.Mutex
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET("/practice", r.show)
	g.GET("/daily", r.show)
	g.POST("/daily", r.start)
}

// start leads to the player's table for today. A new one is made only if the last came to nothing.
func (r *Routes) start(c echo.Context) error {
	g, err := r.Site.OfferedGame(c, r.Games)
	if err != nil {
		return err
	}
	if g.Rules.Daily == nil {
		return web.BadRequest(phrase.Of("{Game} has no daily table.", g.Name()))
	}
	r.starting.Lock()
	defer r.starting.Unlock()
	ctx, day := c.Request().Context(), store.Today()
	me, err := r.Site.Contestant(c)
	if err != nil {
		return err
	}
	try, err := r.Store.Try(ctx, day, g.Rules.ID, me.ID)
	if err != nil {
		return err
	}
	if try.Over() {
		return r.Site.Redirect(c, "/daily")
	}
	if t, live := r.Lobby.Find(table.Code(try.Code)); live {
		report := match.ReportOf(t)
		if !report.Over || report.Begun && report.Result != nil && report.Result.Ending != game.Unplayed {
			return r.Site.Redirect(c, felt.TablePath(t.Code()))
		}
	}
	seed, err := r.seed(ctx, day, g.Rules)
	if err != nil {
		return err
	}
	return r.Seating.Play(c, r.Site, g.Rules.ID, func(who table.Sitter) (*table.Table, error) {
		t, err := match.SetDaily(r.Lobby, g.Rules, who, string(day), seed)
		if err != nil {
			return nil, err
		}
		try := store.Try{Day: day, Game: g.Rules.ID, Player: store.Player{ID: who.Player.ID}, Code: string(t.Code()), GameID: match.ReportOf(t).GameID}
		_, err = r.Store.BeginTry(ctx, try)
		if err != nil {
			t.Shut()
		}
		return t, err
	})
}

func (r *Routes) seed(ctx context.Context, day store.Day, rules *game.Rules) (game.Seed, error) {
	if rules.Daily.OwnDeal {
		return game.NewSeed(), nil
	}
	return r.Store.DailySeed(ctx, day, rules.ID)
}
