package group

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/group"
	"slapjack/views/ui"
)

var wrongKeys = web.Limit{What: "wrong family links from one address", Burst: 60, PerMinute: 10}

// join makes the browser one of a family's devices. Opening the link only asks, since previews and scanners open links too.
func (r *Routes) join(c echo.Context) error {
	if c.Request().Method == http.MethodGet && c.FormValue("key") == "" {
		return r.Site.Redirect(c, ui.GroupPath(store.Group{PublicID: url.PathEscape(c.Param("id"))}))
	}
	if err := r.Site.Limits.Check(c, wrongKeys, web.Address(c)); err != nil {
		return err
	}
	g, err := r.Store.GroupAt(c.Request().Context(), c.Param("id"))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	key := strings.ToUpper(strings.Trim(c.FormValue("key"), web.Trailing))
	if g.Kind != store.Family || subtle.ConstantTimeCompare([]byte(key), []byte(g.Key)) != 1 {
		return cmp.Or(r.Site.Limits.Take(c, wrongKeys, web.Address(c)),
			web.NotFound("That link no longer works", phrase.Of("It has been changed, or is mistyped. Ask someone in the family for the new one.")))
	}
	v, err := r.visit(c)
	switch {
	case err != nil:
		return err
	case c.Request().Method == http.MethodGet && v.Device:
		return r.Site.Redirect(c, v.Path(""))
	case c.Request().Method == http.MethodGet:
		return r.Site.Page(c, http.StatusOK, view.JoinPage(v, phrase.Message{}))
	}
	err = r.Site.StartSession(c)
	if err == nil {
		err = r.Store.AddDevice(c.Request().Context(), g.ID, string(web.Browser(c)))
	}
	if err != nil {
		return refusal(err, func(fault phrase.Message) templ.Component { return view.JoinPage(v, fault) })
	}
	return r.Site.Redirect(c, ui.Form{Next: v.Path("")}.To(ui.WhoPath))
}

// owner checks that a member of a family is an account that is signed in here.
func (r *Routes) owner(c echo.Context, v view.Visit, id game.PlayerID) error {
	accounts, err := r.Site.Accounts(c)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(accounts, func(p store.Player) bool { return p.ID == id })
	if i < 0 || !v.Here[id] || v.IsClass() {
		return web.Refuse(http.StatusForbidden, "That will not work", phrase.Of("That is for an account in a family, which needs to sign in."))
	}
	return r.Site.AskIfIdle(c, accounts[i])
}

// share is an account's agreeing to be picked on the family's devices, or no longer.
func (r *Routes) share(c echo.Context, v view.Visit) error {
	id, shared := web.PlayerID(c, "player"), web.Word(c, "shared") == "yes"
	if err := r.owner(c, v, id); err != nil {
		return err
	}
	if err := r.Store.Share(c.Request().Context(), v.ID, id, shared); err != nil {
		return err
	}
	if !shared {
		r.dismiss(c, v, id)
	}
	return r.Site.Redirect(c, v.Path(""))
}

func (r *Routes) leave(c echo.Context, v view.Visit, m store.Member) error {
	if err := r.owner(c, v, m.ID); err != nil {
		return err
	}
	return r.ask(c, v, view.AskToLeave(v), func() error {
		if err := r.Store.RemoveMember(c.Request().Context(), v.ID, m.ID); err != nil {
			return err
		}
		r.dismiss(c, v, m.ID)
		return r.Site.Redirect(c, ui.GroupsPath)
	})
}

// dismiss follows a face's being taken from the group's devices.
func (r *Routes) dismiss(c echo.Context, v view.Visit, id game.PlayerID) {
	rm, open := r.Rooms.OfGroup(v.ID)
	if open {
		rm.Dismiss(id)
	}
	r.Seating.Sync(c.Request().Context())
}
