package handlers

import (
	"maps"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/views"
)

// listing is one game: how it looks, and any routes beyond its table.
type listing struct {
	*views.Game
	routes func(*Server, *echo.Group)
}

// games is the list of games. The first leads the landing page.
var games = []listing{
	{Game: views.SlapJack},
	{Game: views.Lucky7},
	{Game: views.Checkers, routes: (*Server).checkersRoutes},
	{Game: views.Memory},
	{Game: views.Blackjack, routes: (*Server).blackjackRoutes},
}

// Games returns the rules of every game.
func Games() []*game.Rules {
	rules := make([]*game.Rules, len(games))
	for i, g := range games {
		rules[i] = g.Rules
	}
	return rules
}

func gameViews() []*views.Game {
	all := make([]*views.Game, len(games))
	for i, g := range games {
		all[i] = g.Game
	}
	return all
}

func findGame(id game.ID) (*views.Game, bool) {
	for _, g := range games {
		if g.Rules.ID == id {
			return g.Game, true
		}
	}
	return nil, false
}

// everyVerb tells a line that is no move from a move of another game, which rules refuse.
func everyVerb() game.Grammar {
	verbs := game.Grammar{}
	for _, g := range games {
		maps.Copy(verbs, g.Rules.Verbs)
	}
	return verbs
}
