package room

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/locale"
	view "slapjack/views/room"
	"slapjack/views/ui/felt"
)

func (r *Routes) visit(c echo.Context, rm *room.Room) (view.Room, error) {
	s, err := rm.Visit(web.Browser(c))
	if onScreen(c) {
		web.Speak(c, rm.Language())
	}
	if err == nil && onScreen(c) {
		s.KeepToTop(nil)
	}
	return view.Room{Snapshot: s, Games: r.Games, OnScreen: onScreen(c)}, err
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
		return r.page(c, shown, http.StatusOK, view.Form{Stays: c.QueryParams().Has("stay")})
	}
}

func (r *Routes) page(c echo.Context, shown view.Room, status int, f view.Form) (err error) {
	f.Group, err = r.groupOf(c, shown.Snapshot)
	if err != nil {
		return err
	}
	f.Faces, err = r.faces(c, shown.Snapshot)
	if err != nil {
		return err
	}
	f.Offered = slices.DeleteFunc(slices.Clone(r.Games), func(g *felt.Game) bool { return !f.Group.Offers(g.Rules.ID) })
	chosen, found := f.Offered.Find(cmp.Or(game.ID(web.Word(c, "game")), shown.Bill.Game))
	f.Game = chosen
	if !found {
		f.Game = f.Offered[0]
	}
	return r.Site.Page(c, status, view.Page(shown, f, r.Site.Invitation(c.Request(), shown.Path())))
}

// groupOf returns the family or class that a room is of or has become, or the zero Group.
func (r *Routes) groupOf(c echo.Context, s *room.Snapshot) (store.Group, error) {
	group, err := r.Store.Group(c.Request().Context(), cmp.Or(s.Group, s.Kept))
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return group, err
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
	shown.OnScreen = true
	shown.KeepToTop(nil)
	web.Speak(c, shown.Language)
	return r.Site.Page(c, http.StatusOK, view.ScreenPage(shown, featured, r.Site.Invitation(c.Request(), shown.Path())))
}

type description struct {
	Phase   room.Phase `json:"phase"`
	Table   string     `json:"table"`
	Members []standing `json:"members"`
	Faces   []face     `json:"faces"`
	// Standings is where history has the evening.
	Standings string `json:"standings,omitempty"`
}

type face struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type standing struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
}

func (r *Routes) describe(c echo.Context, s *room.Snapshot) error {
	faces, err := r.faces(c, s)
	if err != nil {
		return err
	}
	d := description{Phase: s.Phase, Members: make([]standing, len(s.Members)), Faces: make([]face, len(faces))}
	for i, p := range faces {
		d.Faces[i] = face{ID: strconv.FormatInt(int64(p.ID), 10), Name: p.Name}
	}
	if s.Table != "" {
		d.Table = r.Site.Base() + felt.TablePath(s.Table)
	}
	if s.EveningID != "" {
		d.Standings = r.Site.Base() + "/evenings/" + s.EveningID
	}
	for i, m := range s.Members {
		d.Members[i] = standing{view.NameOf(m).String(), m.Points, m.Place}
	}
	return c.JSON(http.StatusOK, d)
}

func (r *Routes) stream(c echo.Context, rm *room.Room) error {
	if onScreen(c) {
		web.Speak(c, rm.Language())
	}
	return r.Streams.Serve(c, &feed{r, rm, web.Browser(c), onScreen(c), web.Language(c)})
}

// feed is the room, as one browser sees it.
type feed struct {
	routes   *Routes
	room     *room.Room
	browser  table.Browser
	onScreen bool
	language *locale.Language
}

func (f *feed) Watch(changed func()) (stream.Watch, error) {
	return f.room.Watch(f.browser, f.onScreen, changed)
}

// Onlooker is true, since no race hangs on a roster.
func (f *feed) Onlooker() bool { return true }

func (f *feed) Render(w io.Writer) error {
	s, err := f.room.Look(f.browser)
	if err != nil {
		return err
	}
	if f.onScreen {
		s.KeepToTop(nil)
	}
	return f.routes.Site.RenderFragment(w, f.language, view.Fragment(view.Room{Snapshot: s, Games: f.routes.Games, OnScreen: f.onScreen}))
}
