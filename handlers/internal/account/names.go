package account

import (
	"fmt"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/account"
)

func (r *Routes) name(c echo.Context, f form) error {
	if err := r.nameChair(c, f); err != nil {
		return reject(view.WhoPage, f, "name", err)
	}
	return r.Site.Redirect(c, f.onward())
}

// names is name for the first two chairs at once. A field that is empty or as it was changes nothing.
// A mistake in one does not lose the other.
func (r *Routes) names(c echo.Context, f form) error {
	var rejected form
	var mistake error
	for chair := range store.Chair(2) {
		f.Chair, f.Name = chair, c.FormValue(fmt.Sprint("name", chair+1))
		if f.me().Account || strings.TrimSpace(f.Name) == "" || f.Name == f.me().Name {
			continue
		}
		err := r.nameChair(c, f)
		if err != nil && mistake == nil {
			rejected, mistake = f, err
		}
	}
	if mistake != nil {
		return reject(view.WhoPage, rejected, "name", mistake)
	}
	return r.Site.Redirect(c, f.onward())
}

// nameChair seats whomever the form's name means. With as=rename the guest who is there takes it, unless it
// is that of another of the browser's faces.
func (r *Routes) nameChair(c echo.Context, f form) error {
	ctx := c.Request().Context()
	name, err := identity.ParseName(f.Name)
	if err != nil {
		return err
	}
	holder, err := r.Store.FaceNamed(ctx, string(web.Browser(c)), name)
	switch {
	case err != nil:
		return err
	case f.Chair <= 1 && holder.Chair == 1-f.Chair:
		return store.ErrOtherChair
	case web.Word(c, "as") == "rename" && f.me().Kept && f.me().Name != "" && (holder.ID == 0 || holder.ID == f.me().ID):
		return r.renameMe(c, f)
	default:
		return r.seatNamed(c, f.Chair, f.Name)
	}
}
