package group

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/group"
	"slapjack/views/ui"
)

func (r *Routes) people(c echo.Context, v view.Visit) error {
	players, err := r.bringable(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.PeoplePage(v, view.Draft{Bringable: players}))
}

// afterAdding leads back to the people, or shows the form again with all that was typed.
func (r *Routes) afterAdding(c echo.Context, v view.Visit, field string, err error) error {
	if err == nil {
		r.Seating.Sync(c.Request().Context())
		return r.Site.Redirect(c, v.Path("/members"))
	}
	players, playersErr := r.bringable(c)
	return cmp.Or(playersErr, refusal(err, func(fault phrase.Message) templ.Component {
		draft := draftOf(c, field, fault)
		draft.Bringable = players
		return view.PeoplePage(v, draft)
	}))
}

const errNobody identity.InputError = "Type a name."

func (r *Routes) addMembers(c echo.Context, v view.Visit) error {
	people, err := typedPeople(c, v.Kind)
	if err == nil && !v.IsClass() {
		people, err = r.withFaces(c, people, c.Request().PostForm["player"], v.Organiser)
	}
	if err == nil && len(people) == 0 {
		err = errNobody
	}
	if err == nil {
		err = r.Site.Limits.TakeN(c, newMembers, web.Address(c), len(people))
	}
	if err == nil {
		err = r.Store.AddMembers(c.Request().Context(), v.Group, people)
	}
	return r.afterAdding(c, v, "names", err)
}

// enrol puts accounts into a class. Its devices can then play as them, so this is for an organiser who is a host.
func (r *Routes) enrol(c echo.Context, v view.Visit) error {
	if !v.Organiser.Host || !v.IsClass() {
		return web.Refuse(http.StatusForbidden, "That is for the host", phrase.Of("Only a host who organises a class can put accounts into it."))
	}
	people, err := r.typedAccounts(c)
	if err == nil {
		err = r.Store.As(v.Organiser.ID).Enrol(c.Request().Context(), v.Group, people)
	}
	return r.afterAdding(c, v, "accounts", err)
}

func (r *Routes) typedAccounts(c echo.Context) (people []store.NewMember, err error) {
	lines, err := linesOf(c.FormValue("accounts"))
	if len(lines) == 0 {
		return nil, cmp.Or(err, error(errNobody))
	}
	for _, line := range lines {
		account, err := r.Store.ActiveAccount(c.Request().Context(), line)
		if err != nil {
			return nil, err
		}
		people = append(people, store.NewMember{Player: account.ID, FullName: account.Name})
	}
	return people, nil
}

func (r *Routes) member(c echo.Context, v view.Visit, m store.Member) error {
	return r.Site.Page(c, http.StatusOK, view.MemberPage(v, m, view.Draft{}))
}

func (r *Routes) rename(c echo.Context, v view.Visit, m store.Member) error {
	refuse := func(field string, err error) error {
		return refusal(err, func(fault phrase.Message) templ.Component { return view.MemberPage(v, m, draftOf(c, field, fault)) })
	}
	name, err := parseName(c.FormValue("name"))
	if err != nil {
		return refuse("name", err)
	}
	fullName := m.FullName
	if v.IsClass() && c.FormValue("full") != "" {
		fullName, err = identity.ParseFullName(c.FormValue("full"))
	}
	if err != nil {
		return refuse("full", err)
	}
	if err := r.Store.RenameMember(c.Request().Context(), v.ID, m.ID, name, fullName); err != nil {
		return refuse("name", err)
	}
	r.Seating.Sync(c.Request().Context())
	if m.Made && !m.Account {
		r.Rooms.Rename(m.ID, room.Name{Text: name.String(), Likeness: name.Likeness()})
	}
	return r.Site.Redirect(c, v.Path("/members"))
}

// link makes a one-time link for someone who has lost their device, or their slip.
func (r *Routes) link(c echo.Context, v view.Visit, m store.Member) error {
	if v.Archived {
		return archived()
	}
	key, err := r.Store.LinkTo(c.Request().Context(), v.Group, m.ID)
	switch {
	case err != nil:
		return refusal(err, func(fault phrase.Message) templ.Component { return view.MemberPage(v, m, draftOf(c, "link", fault)) })
	case v.IsClass():
		return r.Site.Redirect(c, v.Path("/slips?member="+view.ID(m.ID)))
	default:
		return r.Site.Page(c, http.StatusOK, ui.HandOverPage(m.Player, r.Site.Invitation(c.Request(), ui.PassPath+key), v.MemberPath(m, "")))
	}
}

func (r *Routes) merge(c echo.Context, v view.Visit, m store.Member) error {
	ctx := c.Request().Context()
	into, found := v.Member(web.PlayerID(c, "into"))
	if !found {
		return r.Site.Redirect(c, v.MemberPath(m, ""))
	}
	between, err := r.Store.GamesBetween(ctx, m.ID, into.ID)
	if err != nil {
		return err
	}
	return r.ask(c, v, view.AskToMerge(v, m, into, between), func() error {
		if err := r.Store.Merge(ctx, v.ID, m.ID, into.ID, string(web.Browser(c))); err != nil {
			return err
		}
		heir, err := r.Store.Player(ctx, into.ID)
		if err != nil {
			return err
		}
		heir.Account = false // the devices that get its seats have not given its password
		r.Seating.Inherit(ctx, m.ID, heir)
		r.dismiss(c, v, m.ID)
		return r.Site.Redirect(c, v.Path("/members"))
	})
}

func (r *Routes) remove(c echo.Context, v view.Visit, m store.Member) error {
	return r.ask(c, v, view.AskToRemove(v, m), func() error {
		if err := r.Store.RemoveMember(c.Request().Context(), v.ID, m.ID); err != nil {
			return err
		}
		r.dismiss(c, v, m.ID)
		return r.Site.Redirect(c, v.Path("/members"))
	})
}

func (r *Routes) deletePlayer(c echo.Context, v view.Visit, m store.Member) error {
	if !m.Own {
		return web.Refuse(http.StatusForbidden, "That will not work", phrase.Of("This player has an account, a device or another group of their own. You can remove them, but not delete them."))
	}
	return r.ask(c, v, view.AskToDeletePlayer(v, m), func() error {
		if err := r.Seating.Delete(c.Request().Context(), m.ID, r.Store.DeleteAccount); err != nil {
			return err
		}
		r.Site.Scrub(c)
		return r.Site.Redirect(c, v.Path("/members"))
	})
}
