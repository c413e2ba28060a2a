package tables

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

func noTable(typed string) error {
	const (
		title  = "That table is not here"
		detail = "The code may be mistyped, or the table has closed: one does after 30 minutes without a move. Finished games are in your history."
	)
	return &web.Problem{Status: http.StatusNotFound, Title: phrase.Of(title), Detail: phrase.Of(detail), Page: ui.NoSuchCode(title, detail, web.Clip(typed, 200))}
}

// closedToRoom is the code of the room that a page of a closed table leads back to.
type closedToRoom table.Code

func (closedToRoom) Error() string { return "the table has closed, and its room goes on" }

func (r *Routes) find(c echo.Context, typed string) (*table.Table, error) {
	return r.findBy(c, table.ParseCode(typed), typed)
}

func (r *Routes) findBy(c echo.Context, code table.Code, typed string) (*table.Table, error) {
	t, found := r.Lobby.Find(code)
	if found && r.Lobby.Sits(web.Browser(c), t) {
		return t, nil
	}
	if found {
		return t, r.Site.TryCode(c, true)
	}
	home, sent := r.Rooms.SentFrom(web.Browser(c), code)
	switch {
	case !sent:
		return nil, cmp.Or(r.Site.TryCode(c, false), noTable(typed))
	case c.Request().Method == http.MethodGet && strings.HasPrefix(c.Path(), "/t/") && !web.WantsFragment(c) && !strings.HasSuffix(c.Path(), "/events"):
		return nil, closedToRoom(home)
	default:
		return nil, noTable(typed)
	}
}

func (r *Routes) byCode(c echo.Context) error {
	typed := c.QueryParam("code")
	code := web.CodeIn(typed)
	if found, isRoom := r.Rooms.Find(code); isRoom {
		if err := r.Site.TryCode(c, true); err != nil {
			return err
		}
		return r.Site.Redirect(c, felt.RoomPath(found.Code()))
	}
	t, err := r.findBy(c, code, typed)
	if err != nil {
		return err
	}
	return r.toTable(c, t)
}
