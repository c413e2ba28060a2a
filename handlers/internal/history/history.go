// Package history serves finished games: histories, profiles, replays and the leaderboard.
package history

import (
	"context"
	"net/http"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
	"slapjack/views/ui/felt"
)

// Routes is what the feature needs.
type Routes struct {
	Site  *web.Site
	Store *store.Store
	Games felt.Games

	reels *lru.Cache[reelKey, reel]
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	r.reels, _ = lru.New[reelKey, reel](reelsKept) // fails only for a size below 1
	g.GET("/history", r.history)
	g.GET("/history.csv", r.csv)
	g.GET("/players/:name", r.profile)
	g.GET("/leaderboard", r.leaderboard)
	g.GET("/games/:id", r.replay)
	g.GET("/evenings/:id", r.evening)
	g.GET("/evenings/:id/standings.csv", r.eveningCSV)
}

// mostPages is how many a reader can come back to at once.
const mostPages = 40

func (r *Routes) history(c echo.Context) error {
	ctx := c.Request().Context()
	h, f, err := r.filtered(c)
	if err != nil {
		return err
	}
	pages, err := web.Number(c, "pages", 1, mostPages)
	if err != nil {
		return err
	}
	rows := max(1, pages) * view.PageSize
	h.Rows, err = r.Store.Games(ctx, f, rows+1)
	if err != nil {
		return err
	}
	if len(h.Rows) > rows {
		h.Rows, h.Older = h.Rows[:rows], h.Rows[rows-1].Key
	}
	if web.WantsFragment(c) {
		return r.Site.Fragment(c, view.Rows(h))
	}
	h.Evenings, err = r.Store.Evenings(ctx, f.Player, eveningsListed)
	if err != nil {
		return err
	}
	h.Summary, err = r.Store.Summary(ctx, f.Player, f.Game)
	if err != nil {
		return err
	}
	rival, err := r.leadingRival(ctx, h)
	if err == nil && rival.ID != 0 {
		h.Duel, err = r.Store.Duel(ctx, f.Player, rival, f.Game)
	}
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.Page(h))
}

// leadingRival is the one who was asked for, or else the first at this device whom the reader has played.
func (r *Routes) leadingRival(ctx context.Context, h view.History) (store.Player, error) {
	if h.Query.Has("rival") {
		return h.Rival, nil
	}
	for _, other := range h.Others {
		score, err := r.Store.ScoreAgainst(ctx, h.Player.ID, other.ID, game.ID(h.Query.Get("game")))
		if err != nil || score.Played > 0 {
			return other, err
		}
	}
	return store.Player{}, nil
}
