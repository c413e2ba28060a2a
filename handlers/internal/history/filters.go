package history

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/history"
)

// filtered reads whose history is wanted, and its filters.
func (r *Routes) filtered(c echo.Context) (h view.History, f store.Filter, err error) {
	h = view.History{Games: r.Games, Query: url.Values{}}
	h.Others, err = r.Site.Own(c)
	if err != nil {
		return h, f, err
	}
	who, as := 0, web.Word(c, "as")
	if as != "" {
		who = slices.IndexFunc(h.Others, func(p store.Player) bool { return strconv.FormatInt(int64(p.ID), 10) == as })
		if who < 0 {
			return h, f, web.NotFound("That history is not here", phrase.Of("It belongs to someone who is not at this browser."))
		}
	}
	if len(h.Others) > 0 {
		h.Player = h.Others[who]
	}

	f = store.Filter{Player: h.Player.ID, Game: game.ID(web.Word(c, "game")), Outcome: game.Outcome(web.Word(c, "result"))}
	if _, err := web.ChosenGame(c, r.Games); err != nil {
		return h, f, err
	}
	if f.Outcome != "" && !slices.ContainsFunc(view.Outcomes, func(v game.Value) bool { return v.Name == string(f.Outcome) }) {
		return h, f, web.BadRequest(phrase.Of("result must be one of: win, loss, draw, none."))
	}
	before := web.Word(c, "before")
	if before != "" {
		f.Before, err = strconv.ParseInt(before, 10, 64)
		if err != nil || f.Before < 1 {
			return h, f, web.BadRequest(phrase.Of("before must be a number from an “Older games” link."))
		}
	}
	rival := strings.TrimSpace(c.QueryParam("rival"))
	if rival != "" {
		h.Rival, err = r.findRival(c, h.Player, rival)
		f.Rival = cmp.Or(h.Rival.ID, math.MaxInt64)
	}
	for field, value := range map[string]string{"as": as, "game": string(f.Game), "result": string(f.Outcome), "rival": rival} {
		if value != "" {
			h.Query.Set(field, value)
		}
	}
	return h, f, err
}

// findRival returns the zero Player if there is no such rival. It finds only those whom the reader
// has played, so that it confirms nobody's name.
func (r *Routes) findRival(c echo.Context, me store.Player, typed string) (store.Player, error) {
	p, err := r.playerMeant(c, me, typed)
	if errors.Is(err, store.ErrNotFound) {
		return store.Player{}, nil
	}
	if err != nil {
		return store.Player{}, err
	}
	_, bot := p.Bot()
	played, err := r.Store.GamesBetween(c.Request().Context(), me.ID, p.ID)
	if played == 0 && !bot {
		return store.Player{}, err
	}
	return p, err
}

// playerMeant reads a name, or an id with its prefix.
func (r *Routes) playerMeant(c echo.Context, me store.Player, typed string) (store.Player, error) {
	digits, prefixed := strings.CutPrefix(typed, view.RivalPrefix)
	id, err := strconv.ParseInt(digits, 10, 64)
	if prefixed && err == nil {
		return r.Store.Player(c.Request().Context(), game.PlayerID(id))
	}
	name, err := identity.ParseName(typed)
	if err != nil {
		return store.Player{}, store.ErrNotFound
	}
	rivals, err := r.Store.RivalsNamed(c.Request().Context(), me.ID, name)
	switch {
	case len(rivals) == 0:
		return store.Player{}, cmp.Or(err, store.ErrNotFound)
	case len(rivals) == 1:
		return rivals[0].Player, err
	}
	var filters []string
	for _, p := range rivals {
		filters = append(filters, view.RivalFilter(p.Player))
	}
	return store.Player{}, &web.Problem{
		Status: http.StatusConflict, Page: view.WhichRivalPage(rivals, c.Request().URL.Path, c.QueryParams()),
		Detail: phrase.Of("Several of your rivals are called {Name}. Give one of these as the rival: {Words}.", name.String(), strings.Join(filters, ", ")),
	}
}
