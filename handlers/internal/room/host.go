package room

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table/seats"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store/identity"
	view "slapjack/views/room"
	"slapjack/views/ui/felt"
)

func (r *Routes) play(c echo.Context, rm *room.Room) error {
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	if !shown.Host && !shown.StandIn {
		return room.ErrNotHost
	}
	g, err := offeredGame(c, shown)
	if err != nil {
		return err
	}
	form, err := c.FormParams()
	if err != nil {
		return err
	}
	format := web.Word(c, "format")
	// The page asks for both in one field, so that Enter cannot start what was not chosen.
	minutes := web.Word(c, view.ArenaField)
	if minutes != "" {
		format = "arena"
		form.Set("length", minutes)
	}
	bill, err := billIn(form, g.Rules, format)
	mistake, mistaken := errors.AsType[*game.Mistake](err)
	switch {
	case !mistaken && shown.Phase == room.Playing:
		return room.ErrPlaying
	case !mistaken:
		if err := r.Site.Limits.TakeN(c, seating.NewTables, web.Address(c), bill.Tables(shown.Size)); err != nil {
			return err
		}
		return rm.Play(web.Browser(c), bill)
	case web.WantsJSON(c) || web.WantsFragment(c):
		return web.Mistaken(mistake)
	default:
		return r.page(c, shown, http.StatusBadRequest, view.Form{Chosen: form, Mistake: mistake})
	}
}

func offeredGame(c echo.Context, shown view.Room) (*felt.Game, error) {
	if web.Word(c, "game") == "" && len(shown.Offered()) > 0 {
		return shown.Offered()[0], nil
	}
	g, err := web.ChosenGame(c, shown.Games)
	if err == nil && !slices.Contains(shown.Offered(), g) {
		err = web.NotOffered(g)
	}
	return g, err
}

// choose puts a game's rules on the screen, or without a game takes them off.
func (r *Routes) choose(c echo.Context, rm *room.Room) error {
	if web.Word(c, "game") == "" {
		return rm.Propose(web.Browser(c), "")
	}
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	g, err := offeredGame(c, shown)
	if err != nil {
		return err
	}
	return rm.Propose(web.Browser(c), g.Rules.ID)
}

// billIn's error is a *game.Mistake.
func billIn(form url.Values, rules *game.Rules, format string) (room.Bill, error) {
	options, err := rules.Configure(func(name string) string { return web.Answer(form, rules, name) })
	bill, most := room.Bill{Game: rules.ID, Choices: options.Choices, Seats: 1}, max(rules.Seats, rules.MostSeats)
	together := slices.Contains(rules.Opponents, game.Online)
	switch {
	case err != nil:
	case format == "arena" && together:
		var minutes int
		minutes, err = web.Count(form, "length", view.UsualLength, 1, room.LongestArena, phrase.Of("An arena’s length must be from 1 to {Most} minutes", room.LongestArena))
		bill.Seats, bill.Length = 2, time.Duration(minutes)*time.Minute
	case format == "arena":
		err = &game.Mistake{Field: "format", Why: phrase.Of("{Game} has no arena, since it is played alone", phrase.Key(rules.Name))}
	case cmp.Or(format, "table") != "table":
		err = &game.Mistake{Field: "format", Why: phrase.Of("format must be one of: table, arena")}
	case together:
		bill.Seats, err = web.Count(form, "seats", most, 2, most, phrase.Of("For {Game}, seats must be at least 2 and at most {Most}", phrase.Key(rules.Name), most))
		if err == nil {
			bill.Bots, err = web.Count(form, "bots", 0, 0, bill.Seats-1, phrase.Of("With {Seats} seats a table, bots must be from 0 to {Most}", bill.Seats, bill.Seats-1))
		}
	}
	return bill, err
}

func stop(c echo.Context, rm *room.Room) error { return rm.Stop(web.Browser(c)) }

func end(c echo.Context, rm *room.Room) error { return rm.End(web.Browser(c)) }

func lock(locked bool) handler {
	return func(c echo.Context, rm *room.Room) error { return rm.Lock(web.Browser(c), locked) }
}

// named reads whom a post is about. What is no name is nobody's.
func named(c echo.Context) room.Name {
	name, _ := identity.ParseName(c.FormValue("name"))
	return roomName(name)
}

func remove(c echo.Context, rm *room.Room) error { return rm.Remove(web.Browser(c), named(c)) }

func readmit(c echo.Context, rm *room.Room) error { return rm.Readmit(web.Browser(c), named(c)) }

func free(c echo.Context, rm *room.Room) error { return rm.Free(web.Browser(c), named(c)) }

func sitOut(c echo.Context, rm *room.Room) error {
	resting, err := switchedOn(c, "rest")
	if err != nil {
		return err
	}
	return rm.SitOut(web.Browser(c), named(c), resting)
}

func handOver(c echo.Context, rm *room.Room) error { return rm.HandOver(web.Browser(c), named(c)) }

func (r *Routes) rename(c echo.Context, rm *room.Room) error {
	to, err := r.Site.NameInARoom(c, c.FormValue("to"))
	if err != nil {
		return err
	}
	return rm.Rename(web.Browser(c), named(c), roomName(to))
}

func giveHeadStart(c echo.Context, rm *room.Room) error {
	millis, err := web.Number(c, "ms", 0, seats.LongestHeadStart+1)
	if err != nil || millis > seats.LongestHeadStart {
		return web.BadRequest(phrase.Of("ms must be a head start from 0 to 1000 milliseconds."))
	}
	return rm.GiveHeadStart(web.Browser(c), named(c), millis)
}

// member is the host's page about one member.
func (r *Routes) member(c echo.Context, rm *room.Room) error {
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	if !shown.Host {
		return room.ErrNotHost
	}
	i := slices.IndexFunc(shown.Members, func(m room.Row) bool { return m.Name == named(c).Text })
	if i < 0 {
		return room.ErrNoSuchMember
	}
	return r.Site.Page(c, http.StatusOK, view.MemberPage(shown, shown.Members[i]))
}

// steering is the room's own page for a host whose device is the screen, and the way in for their phone.
func (r *Routes) steering(c echo.Context, rm *room.Room) error {
	shown, err := r.visit(c, rm)
	if err != nil {
		return err
	}
	key := c.QueryParam("key")
	if key != "" && !shown.Host {
		return r.Site.Page(c, http.StatusOK, view.SteerPage(shown, web.Clip(key, 100)))
	}
	return r.ownPage(c, rm)
}

func (r *Routes) steer(c echo.Context, rm *room.Room) error {
	return r.asLead(c, func(p room.Person) error { return rm.Steer(p, c.FormValue("key")) })
}

// speak sets the language of the room's shared screens.
func (r *Routes) speak(c echo.Context, rm *room.Room) error {
	l, err := web.AskedLanguage(c)
	if err == nil {
		err = rm.Speak(web.Browser(c), l.Code)
	}
	if err != nil {
		return err
	}
	return r.Site.Redirect(c, felt.RoomPath(rm.Code())+"/screen")
}
