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

// profiled finds the account with a name, or else one of the browser's own faces.
func (r *Routes) profiled(c echo.Context, typed string) (store.Player, error) {
	ctx := c.Request().Context()
	name, err := identity.ParseName(typed)
	if err != nil {
		return store.Player{}, store.ErrNotFound
	}
	p, err := r.Store.AccountNamed(ctx, name)
	if !errors.Is(err, store.ErrNotFound) {
		return p, err
	}
	own, err := r.Store.FaceNamed(ctx, string(web.Browser(c)), name)
	if err == nil && own.ID == 0 {
		err = store.ErrNotFound
	}
	return own.Player, err
}

// profile shows an account to anyone, someone unlisted to themselves and to hosts, and a guest to themselves.
func (r *Routes) profile(c echo.Context) error {
	// Echo's parameter is escaped or not according to what the name contains; the path never is.
	p, err := r.profiled(c, strings.TrimPrefix(c.Request().URL.Path, "/players/"))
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
