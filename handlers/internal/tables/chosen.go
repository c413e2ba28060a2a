package tables

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// seatChosen puts the players that a new table's form names into the browser's first chairs,
// unless they are the ones who would play anyway.
func (r *Routes) seatChosen(c echo.Context, typed []string) error {
	if len(typed) == 0 {
		return nil
	}
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	if len(typed) > len(chairs) || web.Browser(c) == "" {
		return web.NotPickable()
	}
	var chosen []game.PlayerID
	for _, text := range typed {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return web.NotPickable()
		}
		chosen = append(chosen, game.PlayerID(id))
	}
	playing := chairs[:len(chosen)]
	if len(chosen) == 1 {
		playing = []store.Player{chairs[chairs.Lead()]}
	}
	if !slices.ContainsFunc(playing, func(p store.Player) bool { return !slices.Contains(chosen, p.ID) }) {
		return nil
	}
	err = r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		for chair, id := range chosen {
			if err := r.Store.Pick(ctx, browser, store.Chair(chair), id); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, store.ErrNotPickable) {
		return web.NotPickable()
	}
	return err
}
