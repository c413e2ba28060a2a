package account

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

func (r *Routes) name(c echo.Context, f form) error {
	if err := r.nameGuest(c, f.Chair, f.me(), f.Name); err != nil {
		return r.reject(c, view.NamePage, f, "name", err)
	}
	return r.Site.Redirect(c, f.onward())
}

// names saves each name that was typed at a table. A field that is empty or as it was changes nothing.
func (r *Routes) names(c echo.Context, f form) error {
	var typed []ui.Form
	status := http.StatusSeeOther
	for chair, p := range f.chairs {
		field := fmt.Sprint("name", chair+1)
		one := ui.Form{Chair: store.Chair(chair), Next: f.Next, Name: c.FormValue(field), Errors: map[string]phrase.Message{}}
		if !c.Request().PostForm.Has(field) || p.Account {
			continue
		}
		typed = append(typed, one)
		if strings.TrimSpace(one.Name) == "" || one.Name == p.Name {
			continue
		}
		if err := r.nameGuest(c, one.Chair, p, one.Name); err != nil {
			refusal, mistake := web.MistakeIn(err)
			if !mistake {
				return err
			}
			status = refusal
			one.Fail("name", phrase.Why(err))
		}
	}
	if status != http.StatusSeeOther {
		return r.Site.Page(c, status, view.NamesPage(typed))
	}
	return r.Site.Redirect(c, f.onward())
}

// nameGuest seats a guest with a name. With as=rename the guest who is there takes it, unless it
// is that of another of the browser's guests.
func (r *Routes) nameGuest(c echo.Context, chair store.Chair, before store.Player, typed string) error {
	name, err := r.Site.NewName(c, typed)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	if web.Word(c, "as") == "rename" && before.Name != "" && !before.Account {
		if err := r.Store.Rename(ctx, before.ID, name); !errors.Is(err, store.ErrNameTaken) {
			r.Seating.Sync(ctx)
			return err
		}
	}
	return r.changeChair(c, before, func(browser string) error { return r.Store.SeatGuest(ctx, browser, chair, name) })
}

// changeChair puts someone in a chair, and frees the name of a guest who had it and never played.
func (r *Routes) changeChair(c echo.Context, before store.Player, seat func(browser string) error) error {
	err := r.Site.StartSession(c)
	if err == nil {
		err = seat(string(web.Browser(c)))
	}
	if err != nil {
		return err
	}
	r.Seating.ChairsChanged(c.Request().Context(), web.Browser(c))
	if before.Name == "" || r.Seating.Seated(before.ID) {
		return nil
	}
	return r.Store.ForgetUnusedName(c.Request().Context(), before.ID)
}
