// Package home serves the landing page and the rules.
package home

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/home"
	"slapjack/views/ui/felt"
	"slapjack/views/ui/setup"
)

// Routes is what the feature needs.
type Routes struct {
	Site  *web.Site
	Store *store.Store
	Lobby *table.Lobby
	Rooms *room.Hall
	Games felt.Games
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET("/", r.home)
	g.GET("/rules/:game", r.rules)
}

func (r *Routes) home(c echo.Context) error {
	var inProgress []felt.Table
	for _, t := range slices.Backward(r.Lobby.Tables(web.Browser(c))) {
		s, err := t.Look(web.Browser(c))
		if err == nil && len(s.Mine) > 0 && !s.Seats[s.Mine[0]-1].Left && (s.Phase != game.Over || s.Dealing) && s.Terms == nil {
			inProgress = append(inProgress, r.Games.Live(s))
		}
	}
	var rooms []*room.Snapshot
	for _, rm := range r.Rooms.Of(web.Browser(c)) {
		if s, err := rm.Look(web.Browser(c)); err == nil {
			rooms = append(rooms, s)
		}
	}
	slices.SortFunc(rooms, func(a, b *room.Snapshot) int { return cmp.Compare(b.Version, a.Version) })
	return r.Site.Page(c, http.StatusOK, view.Page(r.Games, inProgress, rooms))
}

func (r *Routes) rules(c echo.Context) error {
	g, ok := r.Games.Find(game.ID(c.Param("game")))
	if !ok {
		return web.NotFound("There is no such game", "The games are: "+web.GameIDs(r.Games)+".")
	}
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	last, err := store.SetUpsNote.Load(c.Request().Context(), r.Store, chairs[chairs.Lead()].ID)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, setup.Page(g, setup.Form{Chosen: last[g.Rules.ID]}))
}
