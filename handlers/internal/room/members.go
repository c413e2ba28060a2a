package room

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store/identity"
	view "slapjack/views/room"
)

var newRooms = web.Limit{What: "new rooms from one address", Burst: 40, PerMinute: 5}

func (r *Routes) newRoom(c echo.Context) error {
	me, err := r.Site.Lead(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.NewPage(view.Form{Name: me.Name}))
}

func (r *Routes) create(c echo.Context) error {
	rm, err := r.open(c)
	if err == nil {
		return r.toRoom(c, rm)
	}
	err = explain(c, err)
	if p, ok := errors.AsType[*web.Problem](err); ok {
		p.Page = view.NewPage(view.Form{Name: web.Clip(c.FormValue("name"), 200), NameFault: p.Detail})
	}
	return err
}

func (r *Routes) open(c echo.Context) (rm *room.Room, err error) {
	var name room.Name
	sits, err := switchedOn(c, "sit")
	if sits {
		name, err = r.ownName(c, web.Language(c).Word(phrase.Of("Host ## of a room")))
	}
	if err == nil {
		err = r.Site.Limits.Take(c, newRooms, web.Address(c))
	}
	if err == nil {
		err = r.asPerson(c, func(p room.Person) (err error) {
			rm, err = r.Rooms.Make(p, name, web.Language(c).Code)
			return err
		})
	}
	return rm, err
}

// asPerson calls use with the browser's player, making a nameless guest if it has none.
func (r *Routes) asPerson(c echo.Context, use func(room.Person) error) error {
	if err := r.Site.StartSession(c); err != nil {
		return err
	}
	return r.Seating.SitDown(c.Request().Context(), web.Browser(c), 1, "", func(here []table.Sitter) error {
		player := here[0].Player
		player.Wins = 0 // each table looks up its own game's
		return use(room.Person{Player: player, Browser: web.Browser(c), Emblem: here[0].Emblem})
	})
}

// ownName is the one that was typed, or else the player's name on the site, or else a fallback.
// A name that the site's host has locked holds in rooms too.
func (r *Routes) ownName(c echo.Context, fallback string) (room.Name, error) {
	me, err := r.Site.Lead(c)
	if err != nil {
		return room.Name{}, err
	}
	if me.NameLocked {
		return r.newName(c, me.Name)
	}
	return r.newName(c, cmp.Or(strings.TrimSpace(c.FormValue("name")), me.Name, fallback))
}

func (r *Routes) newName(c echo.Context, typed string) (room.Name, error) {
	name, err := r.Site.NewName(c, typed)
	if err == nil && name.OfABot() {
		err = identity.InputError("A bot has that name. Choose another.")
	}
	return room.Name{Text: name.String(), Likeness: name.Likeness()}, err
}

func (r *Routes) join(c echo.Context, rm *room.Room) error {
	name, err := r.ownName(c, "")
	if err != nil {
		return err
	}
	return r.asPerson(c, func(p room.Person) error { return rm.Join(p, name) })
}

func leave(c echo.Context, rm *room.Room) error { return rm.Leave(web.Browser(c)) }

// switchedOn reads a field that is yes unless it says no.
func switchedOn(c echo.Context, field string) (bool, error) {
	switch web.Word(c, field) {
	case "yes", "":
		return true, nil
	case "no":
		return false, nil
	default:
		return false, web.BadRequest(phrase.Of("{Field} must be yes or no.", field))
	}
}

func rest(c echo.Context, rm *room.Room) error {
	resting, err := switchedOn(c, "rest")
	if err != nil {
		return err
	}
	return rm.Rest(web.Browser(c), resting)
}

func usePads(c echo.Context, rm *room.Room) error {
	pads, err := switchedOn(c, "pads")
	if err != nil {
		return err
	}
	return rm.UsePads(web.Browser(c), pads)
}
