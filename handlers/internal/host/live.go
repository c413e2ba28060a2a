package host

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/host"
	"slapjack/views/ui/felt"
)

const livePath = "/host/live"

func (r *Routes) live(c echo.Context) error {
	shown := view.Live{Search: web.Clip(c.QueryParam("q"), 200)}
	hasText, wantedCode := identity.Containing(shown.Search), web.CodeIn(shown.Search)
	called := func(name phrase.Message) bool { return hasText(web.Language(c).Word(name)) }
	matches := func(code table.Code, names []phrase.Message) bool {
		return strings.TrimSpace(shown.Search) == "" || code == wantedCode || slices.ContainsFunc(names, called)
	}
	for _, rm := range r.Rooms.All() {
		s, err := rm.Look("")
		if err == nil && matches(s.Code, view.MemberNames(s)) {
			shown.Rooms = append(shown.Rooms, s)
		}
	}
	for _, t := range r.Lobby.All() {
		s, err := t.Look("")
		if err == nil && matches(s.Code, view.SeatNames(s)) {
			shown.Tables = append(shown.Tables, s)
		}
	}
	// A version starts from the time, so the newest come first.
	slices.SortFunc(shown.Rooms, func(a, b *room.Snapshot) int { return cmp.Compare(b.Version, a.Version) })
	slices.SortFunc(shown.Tables, func(a, b *table.Snapshot) int { return cmp.Compare(b.Version, a.Version) })
	return r.Site.Page(c, http.StatusOK, view.LivePage(shown))
}

// closing asks, logs and closes.
func (r *Routes) closing(c echo.Context, q view.Question, deed store.Deed, shut func()) error {
	return r.ask(c, q, func() error {
		if err := r.as(c).Log(c.Request().Context(), deed, q.Subject.String()); err != nil {
			return err
		}
		shut()
		return r.Site.Redirect(c, livePath)
	})
}

func (r *Routes) closeTable(c echo.Context) error {
	t, found := r.Lobby.Find(table.ParseCode(c.Param("code")))
	if !found {
		return r.Site.Redirect(c, livePath)
	}
	return r.closing(c, view.CloseTableQuestion(t.Code()), store.ClosedTable, t.Shut)
}

func (r *Routes) closeRoom(c echo.Context) error {
	rm, found := r.Rooms.Find(table.ParseCode(c.Param("code")))
	if !found {
		return r.Site.Redirect(c, livePath)
	}
	return r.closing(c, view.CloseRoomQuestion(rm.Code()), store.ClosedRoom, rm.Shut)
}

func (r *Routes) admitGuests(c echo.Context) error {
	rm, found := r.Rooms.Find(table.ParseCode(c.Param("code")))
	deed, known := map[string]store.Deed{"yes": store.LetGuestsIn, "no": store.ShutGuestsOut}[web.Word(c, "guests")]
	switch {
	case !known:
		return web.BadRequest(phrase.Of("guests must be yes or no."))
	case !found:
		return r.Site.Redirect(c, livePath)
	}
	if err := r.as(c).Log(c.Request().Context(), deed, rm.Code().Spaced()); err != nil {
		return err
	}
	rm.AdmitGuests(deed == store.LetGuestsIn)
	if web.Word(c, "back") == "room" {
		return r.Site.Redirect(c, felt.RoomPath(rm.Code())+"/steer")
	}
	return r.Site.Redirect(c, livePath)
}
