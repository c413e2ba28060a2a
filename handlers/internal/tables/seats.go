package tables

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	"slapjack/views/ui/felt"
)

func (r *Routes) sitDown(c echo.Context, people int, g game.ID, sit func([]table.Sitter) error) error {
	if err := r.Site.StartSession(c); err != nil {
		return err
	}
	return r.Seating.SitDown(c.Request().Context(), web.Browser(c), people, g, sit)
}

// newcomer is who is sitting down: a face, or a name, or with neither, whoever has the chair.
type newcomer struct {
	face  game.PlayerID
	name  identity.Name
	badge game.Badge
}

func (r *Routes) newcomerIn(c echo.Context) (who newcomer, err error) {
	who.badge, err = web.ChosenBadge(c)
	typed := c.FormValue("name")
	switch {
	case err != nil:
	case web.Word(c, "player") != "":
		who = newcomer{face: cmp.Or(web.PlayerID(c, "player"), -1)}
	case strings.TrimSpace(typed) != "":
		who.name, err = r.Site.NewName(c, typed)
	}
	return who, err
}

// join takes a seat: for the browser's player, or with another=on, for one more person at it.
// With seat, it changes who has one of the browser's seats.
func (r *Routes) join(c echo.Context, t *table.Table) error {
	s, err := t.Look(web.Browser(c))
	if err != nil {
		return err
	}
	if s.Terms.Days == 0 || len(s.Mine) > 0 || !s.Joinable {
		return r.takeSeat(c, t, s)
	}
	return r.Seating.ByDays(c, r.Site, pathOf(t), func() error {
		defer t.AwaitSave()
		return r.takeSeat(c, t, s)
	})
}

func (r *Routes) takeSeat(c echo.Context, t *table.Table, s *table.Snapshot) error {
	who, err := r.newcomerIn(c)
	switch {
	case err != nil:
	case len(s.Mine) > 0 && c.FormValue("seat") != "":
		err = r.changeSeat(c, s, who)
	case len(s.Mine) > 0 && web.Word(c, "another") == "on":
		err = r.sitBeside(c, t, s, who)
	case len(s.Mine) == 0 && hasSeat(s, who.face):
		err = r.sit(c, t, who)
	case len(s.Mine) > 0 || !s.Joinable:
		err = r.sit(c, t, newcomer{}) // nothing changes for a second tap, or for someone who is too late
	default:
		err = r.sit(c, t, who)
	}
	status, mistake := web.MistakeIn(err)
	switch {
	case mistake && !web.WantsJSON(c):
		return r.page(c, t, status, err)
	case mistake:
		return web.Refuse(status, "That will not work", phrase.Why(err))
	case err != nil:
		return err
	default:
		return r.toTable(c, t)
	}
}

func hasSeat(s *table.Snapshot, id game.PlayerID) bool {
	return id != 0 && slices.ContainsFunc(s.Seats, func(seat table.SeatView) bool { return seat.Player.ID == id })
}

func (r *Routes) sit(c echo.Context, t *table.Table, who newcomer) error {
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	if err := r.putInChair(c, chairs.Lead(), who); err != nil {
		return err
	}
	return r.sitDown(c, 1, t.Game(), func(here []table.Sitter) error { return casual.Sit(r.Lobby, t, r.wearing(c, here[0], who.badge)) })
}

func (r *Routes) putInChair(c echo.Context, chair store.Chair, who newcomer) error {
	if who.face == 0 && who.name.String() == "" {
		return nil
	}
	err := r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		if who.face != 0 {
			return r.Store.Pick(ctx, browser, chair, who.face)
		}
		return r.Store.SeatNamed(ctx, browser, chair, who.name, who.badge)
	})
	if errors.Is(err, store.ErrNotPickable) {
		return web.NotPickable()
	}
	return err
}

// checkUnseated refuses a name that means someone who has one of the table's seats, other than the nth.
func (r *Routes) checkUnseated(c echo.Context, s *table.Snapshot, who newcomer, n game.Seat) error {
	if who.name.String() == "" {
		return nil
	}
	face, err := r.Store.FaceNamed(c.Request().Context(), string(web.Browser(c)), who.name)
	if hasSeat(s, face.ID) && (n == game.Nobody || s.Seats[n-1].Player.ID != face.ID) {
		return store.ErrOtherChair
	}
	return err
}

func (r *Routes) changeSeat(c echo.Context, s *table.Snapshot, who newcomer) error {
	number, err := web.Number(c, "seat", 0, game.MostSeats)
	n := game.Seat(number)
	if err != nil || !s.Holds(n) {
		return cmp.Or(err, table.ErrNotYourSeat)
	}
	if err := r.checkUnseated(c, s, who, n); err != nil {
		return err
	}
	return r.putInChair(c, store.Chair(s.Seats[n-1].Chair), who)
}

// sitBeside uses the first of the browser's chairs that has no seat at the table.
func (r *Routes) sitBeside(c echo.Context, t *table.Table, s *table.Snapshot, who newcomer) error {
	chairs, err := r.Site.Chairs(c)
	if err != nil || hasSeat(s, who.face) {
		return err
	}
	free := slices.IndexFunc(chairs[:], func(p store.Player) bool { return !hasSeat(s, p.ID) })
	if free < 0 || !s.Arranging() || !s.HasRoom {
		return table.ErrNoFreeSeat
	}
	if err := r.checkUnseated(c, s, who, game.Nobody); err != nil {
		return err
	}
	if err := r.putInChair(c, store.Chair(free), who); err != nil {
		return err
	}
	return r.sitDown(c, max(2, free+1), t.Game(), func(here []table.Sitter) error { return casual.SitBeside(t, r.wearing(c, here[free], who.badge)) })
}

// wearing gives a sitter an emblem that they have chosen.
func (r *Routes) wearing(c echo.Context, who table.Sitter, badge game.Badge) table.Sitter {
	if badge.Emblem != "" && badge.Emblem != who.Player.Emblem {
		who.Player.Emblem = badge.Emblem
		r.keepEmblem(c, who.Player.ID, badge.Emblem)
	}
	return who
}

// keepEmblem stores one for the next time, if it can. An account's needs it to be signed in.
func (r *Routes) keepEmblem(c echo.Context, id game.PlayerID, emblem string) {
	faces, err := r.Site.Faces(c)
	if slices.ContainsFunc(faces, func(f store.Face) bool { return f.ID == id && !f.Picked }) {
		err = r.Store.SetBadge(c.Request().Context(), id, game.Badge{Emblem: emblem})
	}
	if err != nil {
		r.Site.Log.Warn("an emblem could not be remembered", "error", err)
	}
}

func (r *Routes) leave(c echo.Context, t *table.Table) error {
	s, err := t.Look(web.Browser(c))
	if err == nil && len(s.Mine) > 0 {
		err = t.Press(table.Sender{Browser: web.Browser(c)}, []table.Press{{Move: game.NewMove(s.Mine[0], game.Leave)}})
	}
	if err != nil {
		return err
	}
	t.AwaitSave() // so that the next page has any result
	return r.Site.Redirect(c, felt.HomePath(s))
}

func (r *Routes) swap(c echo.Context, t *table.Table) error {
	if err := casual.Swap(t, web.Browser(c)); err != nil {
		return err
	}
	return r.toTable(c, t)
}
