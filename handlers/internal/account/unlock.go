package account

import (
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
)

// unlock takes the password of an account that is signed in here, and leads back to the page that asked for it.
func (r *Routes) unlock(c echo.Context, _ form) error {
	accounts, err := r.Site.Accounts(c)
	if err != nil {
		return err
	}
	for _, p := range accounts {
		if p.ID != web.PlayerID(c, "player") {
			continue
		}
		if err := r.Site.AskAlways(c, p); err != nil {
			return err
		}
		return r.backToPage(c)
	}
	return r.Site.SendToSignIn(c, phrase.Of("Type your password to go on."))
}
