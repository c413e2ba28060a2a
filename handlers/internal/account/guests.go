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

// offer is the guests whose games the account in a chair can take along. staying counts each one's
// games against that account, which it cannot.
type offer struct {
	guests  []store.Listing
	staying map[game.PlayerID]int
}

func (r *Routes) offerTo(c echo.Context, chair store.Chair) (offer, error) {
	o := offer{staying: map[game.PlayerID]int{}}
	chairs, err := r.Site.Chairs(c)
	if err != nil || !chairs[chair].Account {
		return o, err
	}
	guests, err := r.Site.IdleGuests(c, chairs)
	for _, g := range guests {
		if err == nil {
			o.staying[g.ID], err = r.Store.GamesBetween(c.Request().Context(), g.ID, chairs[chair].ID)
		}
		if g.Games > o.staying[g.ID] {
			o.guests = append(o.guests, g)
		}
	}
	return o, err
}

func (r *Routes) toGuestGamesOr(c echo.Context, f form, path string) error {
	o, err := r.offerTo(c, f.Chair)
	if err != nil {
		return err
	}
	if len(o.guests) > 0 {
		path = f.To("/account/guests")
	}
	return r.Site.Redirect(c, path)
}

func (r *Routes) offerGuestGames(c echo.Context, f form) error {
	o, err := r.offerTo(c, f.Chair)
	switch {
	case err != nil:
		return err
	case len(o.guests) > 0:
		return r.Site.Page(c, http.StatusOK, view.GuestGamesPage(f.Form, o.guests, o.staying, f.onward()))
	default:
		return r.Site.Redirect(c, f.onward())
	}
}

func (r *Routes) takeGuestGames(c echo.Context, f form) error {
	ctx := c.Request().Context()
	guest, _ := strconv.ParseInt(c.FormValue("guest"), 10, 64) // no number is no guest of this browser
	if err := r.Store.Adopt(ctx, string(web.Browser(c)), f.Chair, game.PlayerID(guest)); err != nil {
		return r.reject(c, view.SignInPage, f, "password", err)
	}
	r.Seating.Inherit(ctx, game.PlayerID(guest), f.me())
	return r.toGuestGamesOr(c, f, web.Adopted.At(f.onward()))
}
