package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/locale"
	"slapjack/views/ui"
)

// languageCookie has the browser's choice, or that of its player, so that a move needs no query.
const languageCookie = "sj-language"

// Language is that of an answer, as far as the request alone tells.
func Language(c echo.Context) *locale.Language {
	v, ok := c.(*visit)
	if ok && v.language != nil {
		return v.language
	}
	chosen := ChosenLanguage(c)
	if chosen != nil {
		return chosen
	}
	return locale.Accepted(c.Request().Header.Get("Accept-Language"))
}

// ChosenLanguage is what the switch was last set to at this browser, or nil.
func ChosenLanguage(c echo.Context) *locale.Language {
	if !strings.Contains(strings.Join(c.Request().Header["Cookie"], ""), languageCookie) {
		return nil // which spares most moves a second reading of their cookies
	}
	cookie, err := c.Cookie(languageCookie)
	if err != nil {
		return nil
	}
	return locale.Named(cookie.Value)
}

// Speak answers in a language that is not the reader's own, such as a room's. An unknown code changes nothing.
func Speak(c echo.Context, code string) { c.(*visit).language = locale.Named(code) }

// languageOf is Language for a whole page, where a player's own choice comes before the browser's.
func (s *Site) languageOf(c echo.Context, p store.Player) (*locale.Language, error) {
	v, ok := c.(*visit)
	if p.ID == 0 || ok && v.language != nil {
		return Language(c), nil
	}
	code, err := store.LanguageNote.Load(c.Request().Context(), s.store, p.ID)
	return cmp.Or(locale.Named(code), Language(c)), err
}

// keepLanguage makes the fragments that follow a page speak as it does.
func (s *Site) keepLanguage(c echo.Context, l *locale.Language) {
	if l != Language(c) {
		s.RememberLanguage(c, l)
	}
}

// RememberLanguage sets the browser's language.
func (s *Site) RememberLanguage(c echo.Context, l *locale.Language) {
	c.SetCookie(&http.Cookie{
		Name: languageCookie, Value: l.Code, Path: s.Base() + "/", MaxAge: int(sessionLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

// AskedLanguage reads a form's language.
func AskedLanguage(c echo.Context) (*locale.Language, error) {
	asked := locale.Named(Word(c, "language"))
	if asked != nil {
		return asked, nil
	}
	var codes []string
	for _, l := range locale.Languages {
		codes = append(codes, l.Code)
	}
	return nil, BadRequest(phrase.Of("language must be one of: {Words}.", strings.Join(codes, ", ")))
}

func (s *Site) bareIn(l *locale.Language) *ui.Site { return s.speaking[l] }
