package handlers

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/views"
)

func (s *Server) home(c echo.Context) error {
	var inProgress []views.Table
	for _, t := range slices.Backward(s.lobby.Tables(browser(c))) {
		snapshot, err := t.Look(browser(c))
		if err != nil || len(snapshot.Mine) == 0 || snapshot.Seats[snapshot.Mine[0]-1].Left {
			continue
		}
		if snapshot.Phase != game.Over || snapshot.Dealing {
			inProgress = append(inProgress, tableView(snapshot, nil))
		}
	}
	return s.page(c, http.StatusOK, views.Home(gameViews(), inProgress))
}

func (s *Server) rules(c echo.Context) error {
	g, ok := findGame(game.ID(c.Param("game")))
	if !ok {
		return notFound("There is no such game", "The games are: "+gameIDs()+".")
	}
	return s.page(c, http.StatusOK, views.RulesPage(g))
}

// chosenGame is the game that the "game" field names, or the first.
func chosenGame(c echo.Context) (*views.Game, error) {
	g, ok := findGame(cmp.Or(game.ID(word(c, "game")), games[0].Rules.ID))
	if !ok {
		return nil, errNoSuchGame()
	}
	return g, nil
}

func errNoSuchGame() error {
	return badRequest("There is no such game. game must be one of: " + gameIDs() + ".")
}

func gameIDs() string {
	ids := make([]string, len(games))
	for i, g := range games {
		ids[i] = string(g.Rules.ID)
	}
	return strings.Join(ids, ", ")
}

// word reads a field that holds one of a few words, in any case.
func word(c echo.Context, field string) string {
	return strings.ToLower(strings.TrimSpace(c.FormValue(field)))
}
