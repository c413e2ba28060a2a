package account

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
)

// offerTo lists what the account in a chair can take along from the browser's guests.
func (r *Routes) offerTo(c echo.Context, chair store.Chair) ([]store.Offer, error) {
	chairs, err := r.Site.Chairs(c)
	if err != nil || !chairs[chair].Account {
		return nil, err
	}
	return r.Store.Offers(c.Request().Context(), string(web.Browser(c)), chairs[chair].ID)
}

func (r *Routes) toGuestGamesOr(c echo.Context, f form, path string) error {
	offers, err := r.offerTo(c, f.Chair)
	if err != nil {
		return err
	}
	if len(offers) > 0 {
		path = f.To("/account/guests")
	}
	return r.Site.Redirect(c, path)
}

func (r *Routes) offerGuestGames(c echo.Context, f form) error {
	offers, err := r.offerTo(c, f.Chair)
	switch {
	case err != nil:
		return err
	case len(offers) > 0:
		return r.Site.Page(c, http.StatusOK, view.GuestGamesPage(f.Form, offers, f.onward()))
	default:
		return r.Site.Redirect(c, f.onward())
	}
}

func (r *Routes) takeGuestGames(c echo.Context, f form) error {
	ctx := c.Request().Context()
	guest, _ := strconv.ParseInt(c.FormValue("guest"), 10, 64) // no number is no guest of this browser
	if err := r.Store.Adopt(ctx, string(web.Browser(c)), f.Chair, game.PlayerID(guest)); err != nil {
		return reject(view.SignInPage, f, "password", err)
	}
	r.Seating.Inherit(ctx, game.PlayerID(guest), f.me())
	return r.toGuestGamesOr(c, f, web.Adopted.At(f.onward()))
}
