package account

import (
	"regexp"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/locale"
)

// anyPage matches the address of any page of this site, and of no other site.
var anyPage = regexp.MustCompile(`^/([\w%][!-~]*|\?[!-~]*)?$`)

// switchLanguage makes no player: a stranger's choice is only the browser's.
func (r *Routes) switchLanguage(c echo.Context, f form) error {
	l, err := web.AskedLanguage(c)
	if err == nil && f.me().ID != 0 {
		err = r.keepLanguage(c, f.me(), l)
	}
	if err != nil {
		return err
	}
	r.Site.RememberLanguage(c, l)
	return r.backToPage(c)
}

// backToPage leads to the page that the form names, if it is one of this site.
func (r *Routes) backToPage(c echo.Context) error {
	next := c.FormValue("next")
	if anyPage.MatchString(next) {
		return r.Site.Redirect(c, next)
	}
	return r.Site.Redirect(c, "/")
}

func (r *Routes) keepLanguage(c echo.Context, p store.Player, l *locale.Language) error {
	_, err := store.LanguageNote.Update(c.Request().Context(), r.Store, p.ID, func(code *string) { *code = l.Code })
	return err
}

// inheritLanguage gives a new account the language that was chosen at its browser.
func (r *Routes) inheritLanguage(c echo.Context, chair store.Chair) error {
	l := web.ChosenLanguage(c)
	if l == nil {
		return nil
	}
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	return r.keepLanguage(c, chairs[chair], l)
}
