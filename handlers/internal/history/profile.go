package history

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/history"
)

func (r *Routes) playerNamed(c echo.Context, typed string) (store.Player, error) {
	name, err := identity.ParseName(typed)
	if err != nil {
		return store.Player{}, store.ErrNotFound
	}
	return r.Store.PlayerNamed(c.Request().Context(), name)
}

// profile shows an account to anyone, and a guest or someone unlisted to themselves and to hosts.
func (r *Routes) profile(c echo.Context) error {
	// Echo's parameter is escaped or not according to what the name contains; the path never is.
	p, err := r.playerNamed(c, strings.TrimPrefix(c.Request().URL.Path, "/players/"))
	var insider bool
	if err == nil {
		insider, err = r.Site.Insider(c, func(id game.PlayerID) bool { return id == p.ID })
	}
	if err == nil && !insider && !p.Public() {
		err = store.ErrNotFound
	}
	if errors.Is(err, store.ErrNotFound) {
		return web.NotFound("There is no such player", phrase.Of("No account has a public page under that name. It may have been changed."))
	} else if err != nil {
		return err
	}
	summary, err := r.Store.Summary(c.Request().Context(), p.ID, store.AllGames)
	if err != nil {
		return err
	}
	if !insider {
		summary = summary.Masked()
	}
	return r.Site.Page(c, http.StatusOK, view.ProfilePage(p, summary, r.Games))
}
