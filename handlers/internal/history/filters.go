package history

import (
	"cmp"
	"errors"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/history"
)

// filtered reads whose history is wanted, and its filters.
func (r *Routes) filtered(c echo.Context) (h view.History, f store.Filter, err error) {
	h = view.History{Games: r.Games, Query: url.Values{}}
	if h.Others, err = r.Site.Own(c); err != nil {
		return h, f, err
	}
	who, as := 0, web.Word(c, "as")
	if as != "" {
		if who = slices.IndexFunc(h.Others, func(p store.Player) bool { return strconv.FormatInt(int64(p.ID), 10) == as }); who < 0 {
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
	if before := web.Word(c, "before"); before != "" {
		if f.Before, err = strconv.ParseInt(before, 10, 64); err != nil || f.Before < 1 {
			return h, f, web.BadRequest(phrase.Of("before must be a number from an “Older games” link."))
		}
	}
	rival := strings.TrimSpace(c.QueryParam("rival"))
	if rival != "" {
		h.Rival, err = r.findRival(c, h.Player, rival)
		if f.Rival = cmp.Or(h.Rival.ID, math.MaxInt64); h.Rival.ID != 0 {
			rival = view.RivalFilter(h.Rival)
		}
	}
	for field, value := range map[string]string{"as": as, "game": string(f.Game), "result": string(f.Outcome), "rival": rival} {
		if value != "" {
			h.Query.Set(field, value)
		}
	}
	return h, f, err
}

// findRival returns the zero Player if there is no such rival. An id gives away no stranger's name.
func (r *Routes) findRival(c echo.Context, me store.Player, typed string) (store.Player, error) {
	ctx := c.Request().Context()
	if digits, ok := strings.CutPrefix(typed, view.RivalPrefix); ok {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && id != 0 {
			if played, err := r.Store.GamesBetween(ctx, me.ID, game.PlayerID(id)); err != nil || played == 0 && id > 0 {
				return store.Player{}, err
			}
			return r.Store.Player(ctx, game.PlayerID(id))
		}
	}
	p, err := r.playerNamed(c, typed)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return p, err
}
