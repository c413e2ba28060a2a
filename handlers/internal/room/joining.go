package room

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
)

// candidate is someone whom a browser may join a room as. Its Name is what they would be called there.
type candidate struct {
	store.Player
	// ofGroup is a member of the room's group. lent is one whom the browser has only through the room.
	ofGroup, lent bool
	// elsewhere is a member whose face the browser does not have yet.
	elsewhere bool
}

// candidates lists the faces of a room's group, and then the browser's other faces.
func (r *Routes) candidates(c echo.Context, group game.GroupID) ([]candidate, error) {
	faces, facesErr := r.Site.Faces(c)
	members, err := r.Store.Members(c.Request().Context(), group)
	var list []candidate
	for _, m := range members {
		who := candidate{Player: m.Player, ofGroup: true, lent: true}
		who.Account = false
		i := slices.IndexFunc(faces, func(f store.Face) bool { return f.ID == m.ID })
		who.elsewhere = i < 0
		if i >= 0 {
			who.Account = faces[i].Account
			who.lent = !faces[i].Account && !faces[i].Kept
			faces = slices.Delete(faces, i, i+1)
		}
		if !m.Suspended && (m.Shared || i >= 0) {
			list = append(list, who)
		}
	}
	for _, f := range faces {
		if f.Name != "" {
			list = append(list, candidate{Player: f.Player})
		}
	}
	return list, errors.Join(facesErr, err)
}

// entrance is one way into a room: opening it, or joining it.
type entrance struct {
	group game.GroupID
	// inside has the players who are in the room at this browser, and keep their chairs.
	inside []game.PlayerID
	// fallback is the name for someone who has none, and gives none.
	fallback string
	// check, if set, can refuse someone before they are made a player, or let in.
	check func(who candidate, name room.Name) error
	admit func(room.Person, room.Name) error
}

// enter lets in the face that the form names, or whomever its typed name means, or else the player who leads.
func (r *Routes) enter(c echo.Context, e entrance) error {
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	who, name, err := r.meant(c, e, chairs[chairs.Lead()])
	if err == nil && e.check != nil {
		err = e.check(who, roomName(name))
	}
	if err != nil {
		return err
	}
	chair := chairs.Of(who.ID)
	if !slices.Contains(e.inside, who.ID) || chair == store.NoChair {
		chair = store.Chair(max(0, slices.IndexFunc(chairs[:], func(p store.Player) bool { return !slices.Contains(e.inside, p.ID) })))
	}
	if who.ID == 0 {
		who.Player, err = r.makePlayer(c, chair, name)
	}
	if err == nil {
		err = r.Site.StartSession(c)
	}
	if err == nil {
		err = admitAs(c, e, who, name)
	}
	if err != nil {
		return err
	}
	defer r.Seating.Refresh(c.Request().Context(), who.ID)
	return r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error { return r.Store.Pick(ctx, browser, chair, who.ID) })
}

// meant reads who is coming in. Someone who is new to the browser has only a name.
func (r *Routes) meant(c echo.Context, e entrance, lead store.Player) (candidate, identity.Name, error) {
	candidates, err := r.candidates(c, e.group)
	if err != nil {
		return candidate{}, identity.Name{}, err
	}
	typed := strings.TrimSpace(c.FormValue("name"))
	tapped := web.Word(c, "player") != ""
	if !tapped && (typed != "" || lead.Name == "") {
		name, err := r.Site.NameInARoom(c, cmp.Or(typed, e.fallback))
		i := slices.IndexFunc(candidates, func(who candidate) bool { return nameOf(who).Likeness() == name.Likeness() })
		switch {
		case err == nil && i < 0 && lead.NameLocked:
			return candidate{}, name, store.ErrNameLocked
		case err != nil || i < 0:
			return candidate{}, name, err
		case candidates[i].elsewhere:
			return candidate{}, name, web.Refuse(http.StatusConflict, "That will not work",
				phrase.Of("Someone here is called {Name}. If that is you, tap that face. If not, add an initial.", candidates[i].Name))
		}
		return candidates[i], nameOf(candidates[i]), nil
	}
	id := lead.ID
	if tapped {
		id = web.PlayerID(c, "player")
	}
	i := slices.IndexFunc(candidates, func(who candidate) bool { return who.ID == id })
	if i < 0 {
		return candidate{}, identity.Name{}, web.NotPickable()
	}
	return candidates[i], nameOf(candidates[i]), nil
}

func nameOf(who candidate) identity.Name {
	name, _ := identity.ParseName(who.Name) // it was parsed before it was stored
	return name
}

func roomName(name identity.Name) room.Name {
	return room.Name{Text: name.String(), Likeness: name.Likeness()}
}

func (r *Routes) makePlayer(c echo.Context, chair store.Chair, name identity.Name) (store.Player, error) {
	badge, err := web.ChosenBadge(c)
	if err != nil {
		return store.Player{}, err
	}
	err = r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		return r.Store.SeatNamed(ctx, browser, chair, name, badge)
	})
	if err != nil {
		return store.Player{}, err
	}
	chairs, err := r.Site.Chairs(c)
	return chairs[chair], err
}

// admitAs numbers a face whose name someone in the room has: "Mia 2". One who typed it can type another.
func admitAs(c echo.Context, e entrance, who candidate, name identity.Name) error {
	person := room.Person{Player: seating.PlayerOf(who.Player), Browser: web.Browser(c), Lent: who.lent}
	err := e.admit(person, roomName(name))
	tapped := web.Word(c, "player") != "" || who.ofGroup
	for nth := 2; tapped && errors.Is(err, room.ErrNameTaken) && nth <= room.MostMembers; nth++ {
		err = e.admit(person, roomName(name.Numbered(nth)))
	}
	return err
}

// join adds a player at the browser. With instead, they take the place of one who is there.
func (r *Routes) join(c echo.Context, rm *room.Room) error {
	browser := web.Browser(c)
	s, err := rm.Look(browser)
	if err != nil {
		return err
	}
	instead, joined := web.PlayerID(c, "instead"), game.PlayerID(0)
	e := entrance{group: s.Group}
	for _, row := range s.Mine {
		if row.Player != instead {
			e.inside = append(e.inside, row.Player)
		}
	}
	e.check = func(who candidate, name room.Name) error { return r.checkNewcomer(c, rm, who, name) }
	e.admit = func(p room.Person, name room.Name) error {
		joined = p.Player.ID
		return rm.Join(p, name)
	}
	if err := r.enter(c, e); err != nil {
		return err
	}
	if instead != room.Everyone && instead != joined {
		_ = rm.Leave(browser, instead) // a second tap finds them gone
	}
	if s.Class {
		r.leaveOtherLessons(c, rm)
	}
	return nil
}

func (r *Routes) checkNewcomer(c echo.Context, rm *room.Room, who candidate, name room.Name) error {
	outsider, err := r.Site.Outsider(c)
	switch {
	case err != nil:
		return err
	case outsider && !who.ofGroup && !rm.AdmitsGuests():
		return web.Refuse(http.StatusForbidden, "That will not work", phrase.Of("This site is for its members."))
	case who.ID == 0:
		return rm.WouldRefuse(web.Browser(c), name)
	default:
		return nil
	}
}

// leaveOtherLessons clears a shared laptop of the pupil before, whose teacher has not ended that lesson.
func (r *Routes) leaveOtherLessons(c echo.Context, joined *room.Room) {
	for _, rm := range r.Rooms.Of(web.Browser(c)) {
		s, err := rm.Look(web.Browser(c))
		if err == nil && rm != joined && s.Class && !s.Host {
			_ = rm.Leave(web.Browser(c), room.Everyone) // it may have closed meanwhile
		}
	}
}
