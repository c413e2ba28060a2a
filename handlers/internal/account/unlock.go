package account

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
)

// unlock takes the password of an account that is signed in here, and leads back to the page that asked for it.
func (r *Routes) unlock(c echo.Context, f form) error {
	for _, p := range f.chairs {
		if !p.Account || strconv.FormatInt(int64(p.ID), 10) != c.FormValue("player") {
			continue
		}
		if err := r.Site.AskAlways(c, p); err != nil {
			return err
		}
		return r.backToPage(c)
	}
	return r.Site.SendToSignIn(c, phrase.Of("Type your password to go on."))
}
