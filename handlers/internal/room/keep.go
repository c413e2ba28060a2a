package room

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// keep makes a family of a room's players, with their games so far.
func (r *Routes) keep(c echo.Context, rm *room.Room) error {
	r.keeping.Lock()
	defer r.keeping.Unlock()
	s, err := rm.Visit(web.Browser(c))
	switch {
	case err != nil:
		return err
	case !s.Host:
		return room.ErrNotHost
	case s.Group != 0:
		return web.Refuse(http.StatusConflict, "That will not work", phrase.Of("This room belongs to a family or a class already."))
	case s.Kept != 0:
		return r.toGroup(c, s.Kept)
	}
	organiser, err := r.Site.Founder(c, felt.RoomPath(s.Code))
	if err != nil {
		return err
	}
	name, err := identity.ParseTitle(c.FormValue("name"))
	if err != nil {
		return err
	}
	members, err := r.membersIn(c, s, organiser)
	if err != nil {
		return err
	}
	family, err := r.Store.MakeGroup(c.Request().Context(), store.NewGroup{
		Kind: store.Family, Name: name, Organiser: organiser.ID, Browser: string(web.Browser(c)), Members: members, Evening: s.EveningID,
	})
	if err != nil {
		return err
	}
	rm.NoteKept(family.ID)
	return r.toGroup(c, family.ID)
}

// membersIn lists a room's players. Coming to a room does not put someone's account on another's devices,
// nor a child of another family or of a class.
func (r *Routes) membersIn(c echo.Context, s *room.Snapshot, organiser store.Player) (members []store.NewMember, err error) {
	for _, row := range s.Members {
		name, nameErr := identity.ParseName(row.Name)
		if nameErr != nil {
			continue // a line that is kept without its name
		}
		p, err := r.Store.Player(c.Request().Context(), row.Player)
		if err != nil {
			return nil, err
		}
		free, err := r.Store.MayKeep(c.Request().Context(), string(web.Browser(c)), organiser.ID, p.ID)
		if err != nil {
			return nil, err
		}
		if p.Account || free {
			members = append(members, store.NewMember{Player: p.ID, Name: name, Unshared: p.Account && p.ID != organiser.ID})
		}
	}
	return members, nil
}

func (r *Routes) toGroup(c echo.Context, id game.GroupID) error {
	group, err := r.Store.Group(c.Request().Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		return web.NoSuchGroup()
	}
	if err != nil {
		return err
	}
	return r.Site.Redirect(c, ui.GroupPath(group))
}
