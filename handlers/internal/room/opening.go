package room

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/room"
)

var newRooms = web.Limit{What: "new rooms from one address", Burst: 40, PerMinute: 5}

func (r *Routes) newRoom(c echo.Context) error {
	return r.Site.Page(c, http.StatusOK, view.NewPage(r.Site.Offered(r.Games), view.Form{}))
}

func (r *Routes) create(c echo.Context) error {
	group, err := r.groupToOpen(c)
	if err != nil {
		return err
	}
	rm, err := r.open(c, group)
	if err == nil {
		return r.toRoom(c, rm)
	}
	err = explain(c, err)
	p, explained := errors.AsType[*web.Problem](err)
	if explained && group.ID == 0 {
		p.Page = view.NewPage(r.Site.Offered(r.Games), view.Form{Name: web.Clip(c.FormValue("name"), 200), NameFault: p.Detail})
	}
	return err
}

// groupToOpen reads the form's group, if it has one. The room's code will let any device pick its faces, so it is for organisers.
func (r *Routes) groupToOpen(c echo.Context) (store.Group, error) {
	if c.FormValue("group") == "" {
		return store.Group{}, nil
	}
	ctx := c.Request().Context()
	group, err := r.Store.GroupAt(ctx, c.FormValue("group"))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return group, err
	}
	organiser, organiserErr := r.Site.Organiser(c, group.ID)
	inside, err := r.Store.InGroup(ctx, string(web.Browser(c)), group.ID)
	_, open := r.Rooms.OfGroup(group.ID)
	switch {
	case err != nil || organiserErr != nil:
		return group, errors.Join(err, organiserErr)
	case organiser.ID == 0 && !inside:
		return group, web.NoSuchGroup()
	case organiser.ID == 0:
		return group, r.Site.SendToSignIn(c, phrase.Of("That is for an organiser, who needs to sign in."))
	case group.Archived:
		return group, web.Refuse(http.StatusConflict, "That will not work", phrase.Of("This class is archived. Bring it back first."))
	case open:
		return group, nil
	default:
		return group, r.Site.AskIfIdle(c, organiser)
	}
}

// open makes a room. A group has one at a time, so a second post leads its organiser to the first.
func (r *Routes) open(c echo.Context, group store.Group) (*room.Room, error) {
	rm, found := r.Rooms.OfGroup(group.ID)
	if found {
		return rm, r.asLead(c, rm.Organise)
	}
	sits, err := switchedOn(c, "sit")
	if err != nil {
		return nil, err
	}
	if err := r.Site.Limits.Take(c, newRooms, web.Address(c)); err != nil {
		return nil, err
	}
	makeRoom := func(p room.Person, name room.Name) (err error) {
		rm, err = r.Rooms.Make(room.Opening{Host: p, Name: name, Language: web.Language(c).Code, Group: group.ID, Class: group.Kind == store.Class})
		return err
	}
	if sits {
		err = r.enter(c, entrance{group: group.ID, fallback: web.Language(c).Word(phrase.Of("Organiser")), admit: makeRoom})
	} else {
		err = r.asLead(c, func(p room.Person) error { return makeRoom(p, room.Name{}) })
	}
	if errors.Is(err, room.ErrGroupHasRoom) {
		return r.open(c, group)
	}
	return rm, err
}

// asLead calls use with the browser's player, making a nameless guest if it has none.
func (r *Routes) asLead(c echo.Context, use func(room.Person) error) error {
	if err := r.Site.StartSession(c); err != nil {
		return err
	}
	return r.Seating.SitDown(c.Request().Context(), web.Browser(c), 1, "", func(here []table.Sitter) error {
		player := here[0].Player
		player.Wins = 0 // each table looks up its own game's
		return use(room.Person{Player: player, Browser: web.Browser(c)})
	})
}
