package web

import (
	"cmp"
	"errors"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/store"
	"slapjack/views/ui/felt"
)

// ChosenGame is the game that the "game" field names, or the first.
func ChosenGame(c echo.Context, games felt.Games) (*felt.Game, error) {
	g, ok := games.Find(cmp.Or(game.ID(Word(c, "game")), games[0].Rules.ID))
	if !ok {
		return nil, BadRequest("There is no such game. game must be one of: " + GameIDs(games) + ".")
	}
	return g, nil
}

// GameIDs lists the games, for an error.
func GameIDs(games felt.Games) string {
	ids := make([]string, len(games))
	for i, g := range games {
		ids[i] = string(g.Rules.ID)
	}
	return strings.Join(ids, ", ")
}

// FinishedGame loads the game that the route's id names.
func (s *Site) FinishedGame(c echo.Context) (store.Game, game.Tape, error) {
	g, tape, err := s.store.Replay(c.Request().Context(), c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		err = NotFound("There is no such game", "Only finished games have a replay. The address may be mistyped.")
	}
	return g, tape, err
}
