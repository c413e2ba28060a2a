package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui/felt"
)

// ChosenGame is the game that the "game" field names, or the first.
func ChosenGame(c echo.Context, games felt.Games) (*felt.Game, error) {
	g, ok := games.Find(cmp.Or(game.ID(Word(c, "game")), games[0].Rules.ID))
	if !ok {
		return nil, BadRequest(phrase.Of("There is no such game. game must be one of: {Words}.", GameIDs(games)))
	}
	return g, nil
}

// OfferedGame is ChosenGame for a game that is to be started. Without a field, it is the first on offer.
func (s *Site) OfferedGame(c echo.Context, games felt.Games) (*felt.Game, error) {
	offered := s.Offered(games)
	if Word(c, "game") == "" && len(offered) > 0 {
		return offered[0], nil
	}
	g, err := ChosenGame(c, games)
	if err != nil {
		return nil, err
	}
	return g, s.CheckOffered(g)
}

// CheckOffered refuses a game that the site does not offer.
func (s *Site) CheckOffered(g *felt.Game) error {
	if s.store.Site().Offers(g.Rules.ID) {
		return nil
	}
	return NotOffered(g)
}

// NotOffered refuses a game that a site or a class has switched off.
func NotOffered(g *felt.Game) error {
	return Refuse(http.StatusForbidden, "That will not work", phrase.Of("{Game} is not among the games that are offered here.", g.Name()))
}

// GameIDs lists the games, for an error.
func GameIDs(games felt.Games) string {
	ids := make([]string, len(games))
	for i, g := range games {
		ids[i] = string(g.Rules.ID)
	}
	return strings.Join(ids, ", ")
}

// FinishedGame loads the game that the route's id names, as the reader may see it.
func (s *Site) FinishedGame(c echo.Context) (store.Game, game.Tape, error) {
	g, err := s.Result(c)
	if err != nil {
		return g, game.Tape{}, err
	}
	tape, err := s.store.Tape(c.Request().Context(), g)
	return g, tape, err
}

// Result is FinishedGame without the log.
func (s *Site) Result(c echo.Context) (store.Game, error) {
	g, err := s.store.Game(c.Request().Context(), c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		err = NotFound("There is no such game", phrase.Of("Only finished games have a replay. The address may be mistyped."))
	}
	if err != nil {
		return g, err
	}
	if err := s.config.Withhold(g); err != nil {
		return store.Game{}, err
	}
	insider, err := s.Insider(c, func(id game.PlayerID) bool { return g.SeatOf(id) != game.Nobody })
	if !insider {
		g = g.Masked()
	}
	return g, err
}

// Answer reads a field of a new game's form, with commas between the values of one that can be repeated.
func Answer(form url.Values, rules *game.Rules, name string) string {
	for _, c := range rules.Choices {
		if c.Name == name && c.Many && form.Has(name) {
			return strings.Join(form[name], ",") + ","
		}
	}
	return form.Get(name)
}

// Count reads a number of a new game's form. Its error is a *game.Mistake.
func Count(form url.Values, name string, usual, least, most int, why phrase.Message) (int, error) {
	typed := strings.TrimSpace(form.Get(name))
	n, err := strconv.Atoi(typed)
	if typed == "" {
		n, err = usual, nil
	}
	if err != nil || n < least || n > most {
		return 0, &game.Mistake{Field: name, Why: why}
	}
	return n, nil
}
