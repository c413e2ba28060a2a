package tables

import (
	"cmp"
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

// newcomer is what someone gives as they sit down. Either part may be left out.
type newcomer struct {
	name   identity.Name
	emblem string
}

func (r *Routes) newcomerIn(c echo.Context) (who newcomer, err error) {
	who.emblem = web.Word(c, "emblem")
	if who.emblem != "" && !slices.Contains(game.Emblems, who.emblem) {
		return who, web.BadRequest(phrase.Of("emblem must be one of: {Words}.", strings.Join(game.Emblems, ", ")))
	}
	if typed := c.FormValue("name"); strings.TrimSpace(typed) != "" {
		who.name, err = r.Site.NewName(c, typed)
	}
	return who, err
}

// join takes a seat: for the browser's player, or with another=on, for one more person at it.
// With seat, it names a third or a fourth who is there already.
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
	case len(s.Mine) > 0 && (web.Word(c, "another") == "on" || c.FormValue("seat") != ""):
		err = r.sitBeside(c, t, s, who)
	case len(s.Mine) > 0 || !s.Joinable:
		err = r.sit(c, t, newcomer{}) // nothing changes for a second tap, or for someone who is too late
	default:
		err = r.sit(c, t, who)
	}
	if status, mistake := web.MistakeIn(err); mistake && !web.WantsJSON(c) {
		return r.page(c, t, status, err)
	} else if mistake {
		return web.Refuse(status, "That will not work", phrase.Why(err))
	} else if err != nil {
		return err
	}
	return r.toTable(c, t)
}

func (r *Routes) sit(c echo.Context, t *table.Table, who newcomer) error {
	chairs, err := r.Site.Chairs(c)
	if err == nil {
		err = r.nameChair(c, chairs, chairs.Lead(), who.name)
	}
	if err != nil {
		return err
	}
	return r.sitDown(c, 1, t.Game(), func(here []table.Sitter) error { return casual.Sit(r.Lobby, t, r.wearing(c, here[0], who.emblem)) })
}

func (r *Routes) nameChair(c echo.Context, chairs store.Chairs, chair store.Chair, name identity.Name) error {
	if name.String() == "" || name.String() == chairs[chair].Name || chairs[chair].Account {
		return nil
	}
	err := r.Site.StartSession(c)
	if err == nil {
		err = r.Store.SeatGuest(c.Request().Context(), string(web.Browser(c)), chair, name)
	}
	if err == nil {
		r.Seating.ChairsChanged(c.Request().Context(), web.Browser(c))
	}
	return err
}

func (r *Routes) sitBeside(c echo.Context, t *table.Table, s *table.Snapshot, who newcomer) error {
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	renamed, err := web.Number(c, "seat", 0, game.MostSeats)
	if err != nil {
		return err
	}
	var seated []game.PlayerID
	for i, seat := range s.Seats {
		if i+1 != renamed {
			seated = append(seated, seat.Player.ID)
		}
	}
	// The second chair goes first, since whoever has a chair can sign in.
	free := slices.IndexFunc(chairs[:], func(p store.Player) bool { return p.ID == 0 || !slices.Contains(seated, p.ID) })
	if renamed == 0 && free >= 0 && (who.name.String() == "" || !chairs[free].Account) {
		if err := r.nameChair(c, chairs, store.Chair(free), who.name); err != nil {
			return err
		}
		return r.sitDown(c, 2, t.Game(), func(here []table.Sitter) error { return casual.SitBeside(t, r.wearing(c, here[free], who.emblem)) })
	}
	spare, err := r.Seating.Spare(c.Request().Context(), web.Browser(c), t.Game(), who.name, seated)
	switch {
	case err != nil:
		return err
	case renamed == 0:
		return casual.SitBeside(t, r.wearing(c, spare, who.emblem))
	default:
		casual.ReseatOne(t, game.Seat(renamed), spare)
		return nil
	}
}

// wearing gives a sitter an emblem, and keeps it for the next time if it can.
func (r *Routes) wearing(c echo.Context, who table.Sitter, emblem string) table.Sitter {
	if emblem != "" && emblem != who.Emblem {
		r.keepEmblem(c, who.Player.ID, emblem)
	}
	who.Emblem = cmp.Or(emblem, who.Emblem)
	return who
}

func (r *Routes) keepEmblem(c echo.Context, player game.PlayerID, emblem string) {
	if _, err := store.EmblemNote.Update(c.Request().Context(), r.Store, player, func(kept *string) { *kept = emblem }); err != nil {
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
