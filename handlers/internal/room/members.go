package room

import (
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/web"
)

// leave is for the player that the form names, or else for everyone at the browser. So is rest.
func leave(c echo.Context, rm *room.Room) error {
	return rm.Leave(web.Browser(c), web.PlayerID(c, "player"))
}

// switchedOn reads a field that is yes unless it says no.
func switchedOn(c echo.Context, field string) (bool, error) {
	switch web.Word(c, field) {
	case "yes", "":
		return true, nil
	case "no":
		return false, nil
	default:
		return false, web.BadRequest(phrase.Of("{Field} must be yes or no.", field))
	}
}

func rest(c echo.Context, rm *room.Room) error {
	resting, err := switchedOn(c, "rest")
	if err != nil {
		return err
	}
	return rm.Rest(web.Browser(c), web.PlayerID(c, "player"), resting)
}

func usePads(c echo.Context, rm *room.Room) error {
	pads, err := switchedOn(c, "pads")
	if err != nil {
		return err
	}
	return rm.UsePads(web.Browser(c), pads)
}
