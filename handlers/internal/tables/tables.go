// Package tables serves live tables: making, finding and joining one, its moves and its stream.
package tables

import (
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/table"
	"slapjack/views/ui/felt"
)

// MostPerBrowser is how many live tables one browser can sit at.
const MostPerBrowser = 20

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Lobby   *table.Lobby
	Rooms   *room.Hall
	Seating *seating.Seating
	Streams *stream.Hub
	Games   felt.Games
	// Answered is told when each batch of moves arrived, once it has been answered.
	Answered func(arrived time.Time)
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET("/join", r.byCode)
	g.GET("/tables", r.Site.LeadsTo("/"))
	g.POST("/tables", r.create)
	g.GET("/t/:code", r.at(r.show))
	g.GET("/t/:code/events", r.at(r.stream))
	g.GET("/t/:code/screen", r.at(r.screen))
	g.GET("/t/:code/pad", r.at(r.pad))
	g.GET("/t/:code/turn", r.at(r.turn))
	g.GET("/t/:code/clock", r.at(r.clock))
	for action, handle := range map[string]tableHandler{"moves": r.play, "join": r.join, "leave": r.leave, "swap": r.swap} {
		g.POST("/t/:code/"+action, r.at(handle))
		g.GET("/t/:code/"+action, r.at(r.toTable))
	}
}

type tableHandler func(echo.Context, *table.Table) error

// at finds the route's table. What the table refuses a person, they are told at the table.
func (r *Routes) at(handle tableHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		t, err := r.find(c, c.Param("code"))
		if home, sent := errors.AsType[closedToRoom](err); sent {
			return r.Site.Redirect(c, felt.RoomPath(table.Code(home)))
		} else if err != nil {
			return err
		}
		err = explain(c, handle(c, t))
		p, ok := errors.AsType[*web.Problem](err)
		if ok && p.Page == nil && !web.WantsFragment(c) && !web.WantsJSON(c) && (p.Status == http.StatusConflict || p.Status == http.StatusForbidden) {
			web.Notify(c, p.Detail)
			return explain(c, r.page(c, t, p.Status, nil))
		}
		return err
	}
}

// explain words what a table or the lobby refused.
func explain(c echo.Context, err error) error {
	switch {
	case errors.Is(err, table.ErrClosed):
		return noTable(c.Param("code"))
	case errors.Is(err, table.ErrNotYourSeat) && web.Browser(c) == "":
		return web.Refuse(http.StatusForbidden, "That is not your seat", phrase.Of("Only the player who took a seat can move for it, and this request came without their cookie."))
	case errors.Is(err, table.ErrNotYourSeat):
		return web.Refuse(http.StatusForbidden, "That is not your seat", phrase.Of("Only the player who took a seat can move for it."))
	case errors.Is(err, table.ErrNoFreeSeat):
		return web.Refuse(http.StatusConflict, "No seat is free", phrase.Of("No seat is free: the table is full, or its game has started. You can still watch."))
	case errors.Is(err, table.ErrUnderway):
		return web.Refuse(http.StatusConflict, "A game is under way", phrase.Of("Seats can be swapped before the first move, or when the game is over."))
	case errors.Is(err, table.ErrNotStored):
		return seating.NotStored()
	case errors.Is(err, table.ErrServerFull):
		return web.Refuse(http.StatusTooManyRequests, "The room is full", phrase.Of("This server is at its limit of live tables. Games in progress go on; try again in a few minutes."))
	case errors.Is(err, table.ErrTooManyOwned):
		return web.Refuse(http.StatusTooManyRequests, "Too many games at once",
			phrase.Of("One browser can sit at {Most} live tables. Finish or leave one, from the front page.", MostPerBrowser))
	default:
		return err
	}
}

func pathOf(t *table.Table) string { return "/t/" + string(t.Code()) }

func (r *Routes) toTable(c echo.Context, t *table.Table) error { return r.Site.Redirect(c, pathOf(t)) }

func (r *Routes) show(c echo.Context, t *table.Table) error {
	if !web.WantsFragment(c) {
		return r.page(c, t, http.StatusOK, nil)
	}
	shown, err := r.visit(c, t, lensOf(c))
	if err != nil {
		return err
	}
	return r.Site.Fragment(c, felt.Fragment(shown))
}

// turn is for a hidden tab, which has no stream. Asking does not count as being at the table.
func (r *Routes) turn(c echo.Context, t *table.Table) error {
	s, err := t.Look(web.Browser(c))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.Awaited())
}

// page shows a table, with any mistake in the name that was just posted.
func (r *Routes) page(c echo.Context, t *table.Table, status int, mistake error) error {
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	r.Seating.Arrive(c.Request().Context(), t, chairs)
	t.Unpause(web.Browser(c))
	shown, err := r.visit(c, t, felt.Whole)
	if err != nil {
		return err
	}
	if mistake != nil {
		shown.Joining = &felt.Joining{Name: c.FormValue("name"), Emblem: web.Word(c, "emblem"), Mistake: phrase.Why(mistake)}
		shown.Joining.Beside = web.Word(c, "another") == "on" && shown.CanArrange()
		if len(shown.Mine) > 0 && !shown.Joining.Beside {
			web.Notify(c, phrase.Why(mistake))
		}
	}
	shown.Joining.Unseated = t.WhyUnseated(web.Browser(c))
	if !shown.Joinable && !shown.Joining.Unseated.IsZero() {
		web.Notify(c, shown.Joining.Unseated)
	}
	return r.Site.Page(c, status, view.Page(shown, r.Site.Invitation(c.Request(), pathOf(t))))
}

func (r *Routes) visit(c echo.Context, t *table.Table, lens felt.Lens) (felt.Table, error) {
	r.speakThrough(c, t, lens)
	snapshot, err := t.Visit(viewer(c, lens))
	if err != nil {
		return felt.Table{}, err
	}
	shown := r.Games.Live(snapshot).Through(lens)
	shown.Query = c.QueryParams()
	return shown, nil
}
