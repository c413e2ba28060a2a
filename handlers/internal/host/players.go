package host

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/host"
	"slapjack/views/ui"
)

func (r *Routes) players(c echo.Context) error { return r.showPlayers(c, http.StatusOK, ui.Form{}) }

func (r *Routes) showPlayers(c echo.Context, status int, newAccount ui.Form) error {
	from, err := web.Number(c, "from", 0, math.MaxInt32)
	if err != nil {
		return err
	}
	search := view.Search{Text: web.Clip(c.QueryParam("q"), 200), From: from}
	found, err := r.Store.SearchPlayers(c.Request().Context(), search.Text, from, view.PageSize+1)
	if err != nil {
		return err
	}
	recent, err := r.mySheets(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, status, view.PlayersPage(search, found, newAccount, recent))
}

// addAccount makes one, and leads to its slip.
func (r *Routes) addAccount(c echo.Context) error {
	typed := c.FormValue("name")
	name, err := identity.ParseName(typed)
	if err == nil {
		err = r.makeSheet(c, func(ctx context.Context) (store.Slip, error) {
			return r.as(c).AddAccount(ctx, name, identity.NewPassword())
		})
	}
	if errors.Is(err, store.ErrNameTaken) {
		err = errTaken
	}
	status, mistake := web.MistakeIn(err)
	if mistake {
		return r.showPlayers(c, status, ui.Form{Name: web.Clip(typed, 200), Errors: map[string]phrase.Message{"name": phrase.Why(err)}})
	}
	return err
}

type playerHandler func(echo.Context, store.Listing) error

// about finds the route's player. What cannot be done to them is said on their page.
func (r *Routes) about(handle playerHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // no number is nobody
		p, err := r.Store.Listing(c.Request().Context(), game.PlayerID(id))
		if err == nil {
			err = handle(c, p)
		}
		if errors.Is(err, store.ErrNameTaken) {
			err = errTakenByAccount
		}
		if status, mistake := web.MistakeIn(err); mistake {
			web.Notify(c, phrase.Why(err))
			return r.Site.Page(c, status, view.PlayerPage(p, ui.Form{Name: p.Name}))
		}
		if errors.Is(err, store.ErrNotFound) {
			return web.NotFound("There is no such player", phrase.Of("They may have been deleted. The log says who did what."))
		}
		return err
	}
}

func (r *Routes) player(c echo.Context, p store.Listing) error {
	return r.Site.Page(c, http.StatusOK, view.PlayerPage(p, ui.Form{Name: p.Name}))
}

func (r *Routes) toPlayer(c echo.Context, p store.Listing) error {
	return r.Site.Redirect(c, view.PlayerPath(p.ID))
}

func (r *Routes) rename(c echo.Context, p store.Listing) error {
	ctx, typed := c.Request().Context(), c.FormValue("name")
	name, err := identity.ParseName(typed)
	if err == nil {
		err = r.as(c).Rename(ctx, p.ID, name)
	}
	if err == nil && web.Word(c, "lock") == "on" && !p.NameLocked {
		err = r.as(c).Switch(ctx, p.ID, store.LockedName)
	}
	if errors.Is(err, store.ErrNameTaken) {
		err = errTaken
	}
	if status, mistake := web.MistakeIn(err); mistake {
		return r.Site.Page(c, status, view.PlayerPage(p, ui.Form{Name: web.Clip(typed, 200), Errors: map[string]phrase.Message{"name": phrase.Why(err)}}))
	} else if err != nil {
		return err
	}
	r.Seating.Sync(ctx)
	r.Rooms.Rename(p.ID, room.Name{Text: name.String(), Likeness: name.Likeness()})
	return r.toPlayer(c, p)
}

const (
	errTaken          identity.InputError = "An account has that name."
	errTakenByAccount identity.InputError = "An account has this guest’s name. Rename the guest first."
)

// acting does one of view.Actions, after asking if it has a warning.
func (r *Routes) acting(deed store.Deed) playerHandler {
	return func(c echo.Context, p store.Listing) error {
		do := func() error { return r.act(c, deed, p) }
		switch {
		case view.Actions[deed].Warning != "":
			return r.ask(c, view.QuestionAbout(p, deed), do)
		case c.Request().Method != http.MethodPost:
			return r.toPlayer(c, p)
		case deed == store.Restored && p.Host: // this gives the site one more host
			if err := r.Site.AskAlways(c, me(c)); err != nil {
				return err
			}
		}
		return do()
	}
}

func (r *Routes) act(c echo.Context, deed store.Deed, p store.Listing) error {
	ctx := c.Request().Context()
	switch deed {
	case store.Deleted:
		if err := r.Seating.Delete(ctx, p.ID, r.as(c).Delete); err != nil {
			return err
		}
		r.Site.Scrub(c)
		return r.Site.Redirect(c, web.Deleted.At("/host/players"))
	case store.ResetPassword:
		return r.makeSheet(c, func(ctx context.Context) (store.Slip, error) {
			slip, err := r.as(c).ResetPassword(ctx, p.ID, identity.NewPassword(), string(web.Browser(c)))
			r.Seating.Sync(ctx)
			return slip, err
		})
	case store.HandedOver:
		slip, err := r.as(c).HandOver(ctx, p.ID)
		if err != nil {
			return err
		}
		return r.Site.Page(c, http.StatusOK, ui.HandOverPage(p.Player, r.Site.Invitation(c.Request(), ui.PassPath+slip.Pass), view.PlayerPath(p.ID)))
	default:
		if err := r.as(c).Switch(ctx, p.ID, deed); err != nil {
			return err
		}
		if deed == store.MadeHost {
			r.sheets.forget(p.ID)
		}
		r.Seating.Sync(ctx)
		name, invalid := identity.ParseName(p.Name)
		if deed == store.LockedName && invalid == nil {
			r.Rooms.Rename(p.ID, room.Name{Text: name.String(), Likeness: name.Likeness()})
		}
		return r.toPlayer(c, p)
	}
}
