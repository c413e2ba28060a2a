package account

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

type listedFace struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Seat int    `json:"seat"`
}

// who shows whom the browser may pick.
func (r *Routes) who(c echo.Context, f form) error {
	if !web.WantsJSON(c) {
		return r.Site.Page(c, http.StatusOK, view.WhoPage(f.Form))
	}
	faces, err := r.Site.Faces(c)
	if err != nil {
		return err
	}
	listed := []listedFace{}
	for _, face := range faces {
		if face.Name != "" {
			listed = append(listed, listedFace{ID: strconv.FormatInt(int64(face.ID), 10), Name: face.Name, Seat: int(face.Chair) + 1})
		}
	}
	return c.JSON(http.StatusOK, map[string][]listedFace{"faces": listed})
}

// pick puts a face in a chair, or a guest without a name, or whomever a typed name means. It never renames.
func (r *Routes) pick(c echo.Context, f form) error {
	var err error
	switch web.Word(c, "player") {
	case "":
		err = r.seatNamed(c, f.Chair, f.Name)
	case ui.NamelessFace:
		err = r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
			return r.Store.SeatNameless(ctx, browser, f.Chair)
		})
	default:
		err = r.seatFace(c, f.Chair)
	}
	if err != nil {
		return reject(view.WhoPage, f, "name", err)
	}
	return r.Site.Redirect(c, f.onward())
}

func (r *Routes) seatFace(c echo.Context, chair store.Chair) error {
	if web.Browser(c) == "" {
		return web.NotPickable()
	}
	err := r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		return r.Store.Pick(ctx, browser, chair, web.PlayerID(c, "player"))
	})
	if errors.Is(err, store.ErrNotPickable) {
		return web.NotPickable()
	}
	return err
}

func (r *Routes) seatNamed(c echo.Context, chair store.Chair, typed string) error {
	badge, err := web.ChosenBadge(c)
	if err != nil {
		return err
	}
	name, err := r.Site.NewName(c, typed)
	if err != nil {
		return err
	}
	return r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		return r.Store.SeatNamed(ctx, browser, chair, name, badge)
	})
}

// forget takes a face from the browser, and signs it out if it is an account.
func (r *Routes) forget(c echo.Context, f form) error {
	if web.Browser(c) == "" {
		return r.Site.Redirect(c, ui.WhoPath)
	}
	err := r.Seating.ChangeChairs(c, r.Site, func(ctx context.Context, browser string) error {
		return r.Store.Forget(ctx, browser, web.PlayerID(c, "player"))
	})
	if err != nil {
		return err
	}
	return r.dropToken(c, cmp.Or(f.Next, ui.WhoPath))
}

// handOver shows a link that puts one of the browser's own guests on another device too.
func (r *Routes) handOver(c echo.Context, f form) error {
	if f.stale || !f.me().Kept || f.me().Name == "" {
		return web.NotPickable()
	}
	key, err := r.Store.HandOver(c.Request().Context(), f.me().ID)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, ui.HandOverPage(f.me(), r.Site.Invitation(c.Request(), ui.PassPath+key), f.To("/account")))
}
