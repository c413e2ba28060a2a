// Package door keeps a site to its members. Every route is closed to others unless it is listed here.
package door

import (
	"context"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui"
)

// Door is what the check needs.
type Door struct {
	Site  *web.Site
	Store *store.Store
	Lobby *table.Lobby
	Rooms *room.Hall
}

// waysIn are the routes that a visitor needs in order to sign in, get an account or join their family.
var waysIn = []string{"/signin", "/g/:id/join", ui.LanguagePath, ui.PassPath + ":key", ui.InvitationPath + ":key", ui.ClaimPath + ":key"}

// Keep lets in members, and guests to a room that admits them. On an open site it lets in everyone.
func (d *Door) Keep(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// A stream may still be open when the site is closed.
		open := !d.Store.Site().MembersOnly() && !strings.HasSuffix(c.Path(), "/events")
		if open || slices.Contains(waysIn, c.Path()) {
			return next(c)
		}
		browser, code := web.Browser(c), codeOf(c)
		outsider, err := d.Site.Outsider(c)
		if err != nil {
			return err
		}
		if !outsider || d.admitsGuests(browser, code) || d.goesWithARoom(c) {
			web.AdmitWhile(c, func() bool {
				return !d.Store.Site().MembersOnly() || d.admitsGuests(browser, code) || d.isMember(browser)
			})
			return next(c)
		}
		return d.refuse(c, code)
	}
}

// goesWithARoom is true of a guest's mute button, and of the standings of an evening that they were at.
func (d *Door) goesWithARoom(c echo.Context) bool {
	switch c.Path() {
	case "/settings/sound":
		return slices.ContainsFunc(d.Rooms.Of(web.Browser(c)), (*room.Room).AdmitsGuests)
	case "/evenings/:id":
		e, _ := d.Store.Evening(c.Request().Context(), c.Param("id"))  // without one, nobody was there
		wasThere, _ := d.Site.Insider(c, func(id game.PlayerID) bool { // a failure keeps the door shut
			return slices.ContainsFunc(e.Standings, func(s game.Standing) bool { return s.Player == id })
		})
		return wasThere
	default:
		return false
	}
}

func (d *Door) isMember(browser table.Browser) bool {
	member, err := d.Store.HasMember(context.Background(), string(browser))
	return err == nil && member
}

// codeOf is the table or the room that a request is about, if any.
func codeOf(c echo.Context) table.Code {
	route := c.Path()
	switch {
	case route == "/join":
		return web.CodeIn(c.QueryParam("code"))
	case strings.HasPrefix(route, "/t/:code"), strings.HasPrefix(route, "/r/:code"):
		return table.ParseCode(strings.TrimRight(c.Param("code"), web.Trailing))
	default:
		return ""
	}
}

// admitsGuests tells whether a code is that of a room that does, or of one of its tables.
func (d *Door) admitsGuests(browser table.Browser, code table.Code) bool {
	if code == "" {
		return false
	}
	rm, found := d.Rooms.Find(code)
	if t, live := d.Lobby.Find(code); live {
		rm, found = d.Rooms.Find(t.Terms().Room)
	} else if !found {
		home, _ := d.Rooms.SentFrom(browser, code)
		rm, found = d.Rooms.Find(home)
	}
	// The code of a group's room is how its members come in. The room itself turns visitors away.
	return found && (rm.AdmitsGuests() || rm.Group() != 0)
}

// refuse sends a visitor to sign in. A wrong code counts against the same limit as on an open site.
func (d *Door) refuse(c echo.Context, code table.Code) error {
	if code != "" {
		_, isRoom := d.Rooms.Find(code)
		_, isTable := d.Lobby.Find(code)
		if err := d.Site.TryCode(c, isRoom || isTable); err != nil {
			return err
		}
	}
	if c.Path() == "/join" && code != "" && !web.WantsJSON(c) {
		return d.Site.Redirect(c, web.TriedCode.At(ui.Form{Next: "/join?code=" + string(code)}.To("/signin")))
	}
	return d.Site.SendToSignIn(c, phrase.Of("This site is for its members."))
}
