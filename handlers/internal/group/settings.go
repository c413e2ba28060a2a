package group

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/group"
	"slapjack/views/ui"
)

func (r *Routes) settingsOf(c echo.Context, v view.Visit) (view.Settings, error) {
	ctx := c.Request().Context()
	organisers, organisersErr := r.Store.Organisers(ctx, v.ID)
	devices, err := r.Store.Devices(ctx, v.ID)
	return view.Settings{
		Visit: v, Organisers: organisers, Devices: devices, ThisDevice: store.Device{Browser: string(web.Browser(c))}.ID(), Link: r.familyLink(c, v),
	}, errors.Join(organisersErr, err)
}

func (r *Routes) settings(c echo.Context, v view.Visit) error {
	s, err := r.settingsOf(c, v)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.SettingsPage(s, view.Draft{}))
}

// refuseSetting shows the settings again, with a mistake beside a field.
func (r *Routes) refuseSetting(c echo.Context, v view.Visit, field string, mistake error) error {
	s, err := r.settingsOf(c, v)
	return cmp.Or(err, refusal(mistake, func(fault phrase.Message) templ.Component { return view.SettingsPage(s, draftOf(c, field, fault)) }))
}

const errNoGames identity.InputError = "Tick at least one game."

// setUp changes the name and the games on offer, or whichever of them is sent.
func (r *Routes) setUp(c echo.Context, v view.Visit) (err error) {
	g, form := v.Group, web.ChangedFields(c)
	if form.Has("name") {
		g.Name, err = identity.ParseTitle(form.Get("name"))
	}
	if err != nil {
		return r.refuseSetting(c, v, "name", err)
	}
	if form.Has("games") {
		g.Games, err = r.offered(form["games"])
	}
	if err != nil {
		return r.refuseSetting(c, v, "games", err)
	}
	if err := r.Store.SetUpGroup(c.Request().Context(), g); err != nil {
		return err
	}
	return r.Site.Redirect(c, v.Path(""))
}

// offered reads the ticked games. With all of them ticked it is empty, so that a game that is added later is offered too.
func (r *Routes) offered(ticked []string) (ids []game.ID, err error) {
	for _, id := range ticked {
		_, known := r.Games.Find(game.ID(id))
		if id != "" && !known {
			return nil, web.BadRequest(phrase.Of("{Field} must be one of: {Words}.", "games", web.GameIDs(r.Games)))
		}
		if known && !slices.Contains(ids, game.ID(id)) {
			ids = append(ids, game.ID(id))
		}
	}
	switch len(ids) {
	case 0:
		return nil, errNoGames
	case len(r.Games):
		return nil, nil
	default:
		return ids, nil
	}
}

func (r *Routes) addOrganiser(c echo.Context, v view.Visit) error {
	account, err := r.Store.ActiveAccount(c.Request().Context(), c.FormValue("account"))
	if err == nil {
		err = r.Store.AddOrganiser(c.Request().Context(), v.ID, account.ID)
	}
	if err != nil {
		return r.refuseSetting(c, v, "account", err)
	}
	return r.Site.Redirect(c, v.Path("/settings#organisers"))
}

func (r *Routes) removeOrganiser(c echo.Context, v view.Visit) error {
	organisers, err := r.Store.Organisers(c.Request().Context(), v.ID)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(organisers, func(p store.Player) bool { return view.ID(p.ID) == c.Param("player") })
	if i < 0 {
		return r.Site.Redirect(c, v.Path("/settings#organisers"))
	}
	return r.ask(c, v, view.AskToRemoveOrganiser(v, organisers[i]), func() error {
		if err := r.Store.RemoveOrganiser(c.Request().Context(), v.ID, organisers[i].ID); err != nil {
			return err
		}
		if organisers[i].ID == v.Organiser.ID {
			return r.Site.Redirect(c, ui.GroupsPath)
		}
		return r.Site.Redirect(c, v.Path("/settings#organisers"))
	})
}

func (r *Routes) changeKey(c echo.Context, v view.Visit) error {
	return r.ask(c, v, view.AskToChangeKey(v), func() error {
		if err := r.Store.ChangeKey(c.Request().Context(), v.ID); err != nil {
			return err
		}
		return r.Site.Redirect(c, v.Path("/settings#devices"))
	})
}

func (r *Routes) removeDevice(c echo.Context, v view.Visit) error {
	ctx := c.Request().Context()
	devices, err := r.Store.Devices(ctx, v.ID)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(devices, func(d store.Device) bool { return d.ID() == c.Param("device") })
	if i < 0 {
		return r.Site.Redirect(c, v.Path("/settings#devices"))
	}
	return r.ask(c, v, view.AskToRemoveDevice(v, devices[i]), func() error {
		// It leaves the room first, which would lend it its faces again.
		rm, open := r.Rooms.OfGroup(v.ID)
		if open {
			_ = rm.Leave(table.Browser(devices[i].Browser), room.Everyone) // it need not be there
			rm.AwaitSave()
		}
		err := r.Store.RemoveDevice(ctx, v.ID, devices[i].Browser)
		if err == nil && web.Word(c, "key") == "change" {
			err = r.Store.ChangeKey(ctx, v.ID)
		}
		if err != nil {
			return err
		}
		r.Seating.Sync(ctx)
		return r.Site.Redirect(c, v.Path("/settings#devices"))
	})
}

func archived() error {
	return web.Refuse(http.StatusConflict, "That will not work", phrase.Of("This class is archived. Bring it back first."))
}

// archive puts a class away, or with archived=no brings it back.
func (r *Routes) archive(c echo.Context, v view.Visit) error {
	if !v.IsClass() {
		return web.BadRequest(phrase.Of("That is for classes."))
	}
	away := web.Word(c, "archived") != "no"
	if err := r.Store.Archive(c.Request().Context(), v.ID, away); err != nil {
		return err
	}
	if away {
		r.shutRoom(v)
	}
	return r.Site.Redirect(c, v.Path(""))
}

func (r *Routes) shutRoom(v view.Visit) {
	rm, open := r.Rooms.OfGroup(v.ID)
	if open {
		rm.Shut()
	}
}

func (r *Routes) delete(c echo.Context, v view.Visit) error {
	return r.ask(c, v, view.AskToDelete(v), func() error {
		ctx := context.WithoutCancel(c.Request().Context())
		r.shutRoom(v)
		// Someone who is playing goes first, so that no table or room is stored with their name.
		for _, m := range v.Members {
			if !m.Own || !r.Seating.Seated(m.ID) {
				continue
			}
			if err := r.Seating.Delete(ctx, m.ID, r.Store.DeleteAccount); err != nil {
				return err
			}
		}
		if err := r.Store.DeleteGroup(ctx, v.Group); err != nil {
			return err
		}
		r.Seating.Sync(ctx)
		r.Site.Scrub(c)
		return r.Site.Redirect(c, ui.GroupsPath)
	})
}
