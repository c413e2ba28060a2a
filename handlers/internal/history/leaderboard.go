package history

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
)

func (r *Routes) leaderboard(c echo.Context) error {
	const rated, others = 50, 10
	ctx := c.Request().Context()
	g, err := web.ChosenGame(c, r.Games)
	if err != nil {
		return err
	}
	var rankings []view.Ranking
	var errs []error
	add := func(ranking view.Ranking) func([]store.Leader, error) {
		return func(leaders []store.Leader, err error) {
			ranking.Leaders = leaders
			errs = append(errs, err)
			if len(leaders) > 0 {
				rankings = append(rankings, ranking)
			}
		}
	}
	add(view.Ranking{Rated: true})(r.Store.TopRated(ctx, g.Rules.ID, rated))
	for _, f := range g.Rules.Figures {
		if f.Ranked {
			add(view.Ranking{Figure: f})(r.Store.BestAt(ctx, g.Rules.ID, f, others))
		}
	}
	for _, opponent := range g.Rules.Opponents {
		if opponent != game.Computer {
			add(view.Ranking{Opponent: opponent})(r.Store.MostWins(ctx, g.Rules.ID, opponent, others))
		}
	}
	for _, level := range []game.Level{game.Hard, game.Medium, game.Easy} {
		add(view.Ranking{Opponent: game.Computer, Bot: level})(r.Store.MostWinsOverBot(ctx, g.Rules.ID, level, others))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.LeaderboardPage(r.Games, g, rankings))
}
