package web

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// MostSlowGames is how many games by days one player can have going.
const MostSlowGames = 50

// Days reads the time for each move, which is 0 for a live game. Its error is a *game.Mistake.
func Days(c echo.Context, rules *game.Rules) (int, error) {
	chosen, err := game.Choose([]game.Choice{felt.DaysChoice}, c.FormValue)
	days, _ := strconv.Atoi(chosen[felt.DaysChoice.Name]) // each value is a number
	if days > 0 && !rules.ByDays {
		err = &game.Mistake{Field: felt.DaysChoice.Name, Why: phrase.Of("{Game} cannot be played by days", phrase.Key(rules.Name))}
	}
	return days, err
}

// NeedAccount returns the account that leads at the browser, or asks for one and leads back to a path.
func (s *Site) NeedAccount(c echo.Context, why phrase.Key, back string) (store.Player, error) {
	me, err := s.Lead(c)
	if err == nil && !me.Account {
		const title = "Add a password first"
		err = &Problem{Status: http.StatusForbidden, Title: phrase.Of(title), Detail: phrase.Of(why), Page: ui.AccountFirst(title, why, back)}
	}
	return me, err
}

// MayPlayByDays refuses a guest, and an account that has too many such games.
func (s *Site) MayPlayByDays(c echo.Context, back string) error {
	me, err := s.NeedAccount(c, "A game by days follows you to any device, so it needs an account with a password.", back)
	if err != nil {
		return err
	}
	games, err := s.store.SlowGames(c.Request().Context(), me.ID)
	if len(slices.DeleteFunc(games, func(g store.SlowGame) bool { return g.Over })) >= MostSlowGames {
		return Refuse(http.StatusTooManyRequests, "Too many games at once", phrase.Of("One player can have {Most} games by days. Finish one first.", MostSlowGames))
	}
	return err
}
