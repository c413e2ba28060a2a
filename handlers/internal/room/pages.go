package room

import (
	"cmp"
	"errors"
	"net/http"
	"path"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/room"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/room"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

func (r *Routes) visit(c echo.Context, rm *room.Room) (view.Room, error) {
	s, err := rm.Visit(web.Browser(c))
	if err != nil {
		return view.Room{}, err
	}
	shown := view.Room{Snapshot: s, House: r.Store.Site, Games: r.Games, Invite: r.Site.Invitation(c.Request(), felt.RoomPath(s.Code))}
	if cmp.Or(s.Group, s.Kept) != 0 {
		shown.Owner, err = r.Store.Group(c.Request().Context(), cmp.Or(s.Group, s.Kept))
	}
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	if onScreen(c) {
		web.Speak(c, s.Language)
		shown = shown.OnAScreen()
	}
	return shown, err
}

func onScreen(c echo.Context) bool { return felt.Lens(c.QueryParam("view")) == felt.Screen }

func (r *Routes) show(c echo.Context, rm *room.Room) error {
	shown, err := r.visit(c, rm)
	switch {
	case err != nil:
		return err
	case web.WantsJSON(c):
		return r.describe(c, shown.Snapshot)
	case web.WantsFragment(c):
		return r.Site.Fragment(c, view.Fragment(shown))
	case shown.Screen:
		return r.screenPage(c, shown)
	default:
		return r.ownPage(c, rm)
	}
}

// ownPage is the room on a device that plays or steers.
func (r *Routes) ownPage(c echo.Context, rm *room.Room) error {
	rm.Use(web.Browser(c), false)
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	return r.page(c, shown, http.StatusOK, view.Form{Stays: c.QueryParams().Has("stay")})
}

func (r *Routes) page(c echo.Context, shown view.Room, status int, f view.Form) (err error) {
	f.Faces, err = r.faces(c, shown.Snapshot)
	if err != nil {
		return err
	}
	chosen, found := shown.Offered().Find(cmp.Or(game.ID(web.Word(c, "game")), shown.Proposed, shown.Bill.Game))
	f.Game = chosen
	if !found {
		f.Game = append(shown.Offered(), r.Games[0])[0]
	}
	return r.Site.Page(c, status, view.Page(shown, f))
}

// faces lists whom the browser may still join as.
func (r *Routes) faces(c echo.Context, s *room.Snapshot) (faces []store.Player, err error) {
	if s.Ended {
		return nil, nil
	}
	candidates, err := r.candidates(c, s.Group)
	for _, who := range candidates {
		if !slices.Contains(s.Taken, who.ID) {
			faces = append(faces, who.Player)
		}
	}
	return faces, err
}

// pageAfter shows the room with what it has just refused.
func (r *Routes) pageAfter(c echo.Context, rm *room.Room, p *web.Problem) error {
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	var f view.Form
	if path.Base(c.Path()) == "join" && shown.CanJoin() && web.Word(c, "player") == "" {
		f.Name, f.NameFault = web.Clip(c.FormValue("name"), 200), p.Detail
	} else {
		web.Notify(c, p.Detail)
	}
	return r.page(c, shown, p.Status, f)
}

func (r *Routes) screen(c echo.Context, rm *room.Room) error {
	rm.Use(web.Browser(c), true)
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	return r.screenPage(c, shown)
}

func (r *Routes) screenPage(c echo.Context, shown view.Room) error {
	var featured *felt.Table
	if t, live := r.Lobby.Find(shown.Featured); live {
		if s, err := t.Look(""); err == nil {
			featured = new(r.Games.Live(s).Through(felt.Screen))
		}
	}
	web.Speak(c, shown.Language)
	return r.Site.Page(c, http.StatusOK, view.ScreenPage(shown.OnAScreen(), featured))
}

// poster is for a screen at the server's own keyboard, which asks now and then whether the address has changed.
func (r *Routes) poster(c echo.Context, rm *room.Room) error {
	s, err := rm.Look(web.Browser(c))
	if err != nil {
		return err
	}
	web.Speak(c, s.Language)
	return r.Site.Fragment(c, ui.Poster(r.Site.Invitation(c.Request(), felt.RoomPath(s.Code)), s.Code))
}
