package web

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/store/identity"
)

var newNames = Limit{What: "new names from one address", Burst: 200, PerMinute: 30}

// NewName reads a name that someone would like to have.
func (s *Site) NewName(c echo.Context, typed string) (identity.Name, error) {
	name, err := s.NameInARoom(c, typed)
	if err == nil && name.Reserved() {
		err = store.ErrNameReserved
	}
	return name, err
}

// NameInARoom is NewName where everyone has a name, so that only those of bots are reserved.
func (s *Site) NameInARoom(c echo.Context, typed string) (identity.Name, error) {
	name, err := identity.ParseName(typed)
	switch {
	case err != nil:
		return name, err
	case name.OfABot():
		return name, store.ErrNameReserved
	default:
		return name, s.Limits.Take(c, newNames, Address(c))
	}
}

// PlayerID reads a field that holds a player's id. What is no id is nobody's.
func PlayerID(c echo.Context, field string) game.PlayerID {
	id, _ := strconv.ParseUint(Word(c, field), 10, 63)
	return game.PlayerID(id)
}

// ChosenBadge reads a form's emblem and colour. Either may be left out.
func ChosenBadge(c echo.Context) (game.Badge, error) {
	emblem := Word(c, "emblem")
	if emblem != "" && !slices.Contains(game.Emblems, emblem) {
		return game.Badge{}, BadRequest(phrase.Of("emblem must be one of: {Words}.", strings.Join(game.Emblems, ", ")))
	}
	colour, err := Number(c, "colour", 0, game.Colours+1)
	if err != nil || colour > game.Colours {
		return game.Badge{}, BadRequest(phrase.Of("colour must be a number from 1 to {Most}.", game.Colours))
	}
	return game.Badge{Emblem: emblem, Colour: game.Colour(colour)}, nil
}

// NotPickable refuses a face that the browser may not play as.
func NotPickable() error {
	return Refuse(http.StatusForbidden, "That will not work", store.ErrNotPickable.Explain())
}

// MistakeIn tells whether an error belongs beside a form's field, and with which status.
func MistakeIn(err error) (status int, mistake bool) {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Status, p.Status == http.StatusTooManyRequests
	}
	_, mistake = errors.AsType[identity.InputError](err)
	return http.StatusUnprocessableEntity, mistake
}
