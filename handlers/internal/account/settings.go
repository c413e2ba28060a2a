package account

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

func (r *Routes) settings(c echo.Context, f form) error {
	return r.Site.Page(c, http.StatusOK, view.SettingsPage(view.Preferences{Form: f.Form, Saved: c.QueryParam("done") != ""}))
}

func (r *Routes) saveSettings(c echo.Context, f form) error {
	field, err := r.changedFields(c, f)
	if err != nil {
		return err
	}
	chosen, err := game.Choose([]game.Choice{view.ThemeChoice, view.SoundChoice, view.DeckChoice, view.SpeechChoice, view.ButtonChoice, view.PrivacyChoice}, field)
	if err != nil {
		return web.Mistaken(err)
	}
	settings := store.Settings{
		Muted: chosen["sound"] == "off", FourColour: chosen["deck"] != "two", LargePrint: chosen["deck"] == "large",
		Speak: chosen["speech"] == "on", OneButton: chosen["onebutton"] == "on", Keys: readKeys(field, f.Form),
	}
	if chosen["theme"] != view.ThemeChoice.Default {
		settings.Theme = chosen["theme"]
	}
	if err := r.checkSharedKeys(c, f, settings.Keys); err != nil {
		return err
	}
	// A form without the field leaves it as it is.
	private := chosen["profile"] == "private" || web.Word(c, "profile") == "" && f.me().Private
	again := view.SettingsPage(view.Preferences{Form: f.Form, Typed: &settings, Private: &private})
	switch {
	case f.stale:
		web.Notify(c, phrase.Of("Nothing was saved: the player that this page was for has signed out. Sign in again, or save these for whoever is here now."))
		return r.Site.Page(c, http.StatusConflict, again)
	case private != f.me().Private && f.me().Picked:
		return r.Site.SendToSignIn(c, phrase.Of("Type your password to go on."))
	case private != f.me().Private && f.me().ID != 0 && !f.me().Account && !f.me().Kept:
		return notOwn()
	case len(f.Errors) > 0:
		return r.Site.Page(c, http.StatusUnprocessableEntity, again)
	}
	if err := r.changeSettings(c, f, func(stored *store.Settings) { *stored = settings }); err != nil {
		return err
	}
	if private != f.me().Private {
		if err := r.Store.SetPrivate(c.Request().Context(), f.me().ID, private); err != nil {
			return err
		}
	}
	return r.confirm(c, f, "/settings", "1")
}

// changedFields returns a reader of the form in which a field that was left as the page drew it has
// the value that is stored now. So an older page does not undo what was changed since.
func (r *Routes) changedFields(c echo.Context, f form) (func(name string) string, error) {
	drawn, _ := url.ParseQuery(c.FormValue("was")) // without it, every field counts as changed
	settings, err := store.SettingsNote.Load(c.Request().Context(), r.Store, f.me().ID)
	stored := view.Fields(settings, f.me().Private)
	return func(name string) string {
		if !f.stale && drawn.Has(name) && drawn.Get(name) == c.FormValue(name) {
			return stored.Get(name)
		}
		return c.FormValue(name)
	}, err
}

// readKeys reads the key of each action, and notes what is wrong with any in the form.
func readKeys(field func(string) string, f ui.Form) map[string]string {
	keys, usedBy := map[string]string{}, map[string]string{}
	for _, action := range ui.KeyActions {
		code := cmp.Or(strings.TrimSpace(field(action.Name)), action.Default)
		switch {
		case !slices.Contains(view.BindableKeys, code):
			f.Fail(action.Name, phrase.Of("That key cannot be used."))
		case usedBy[code] != "":
			f.Fail(action.Name, phrase.Of("That key is already “{Action}”. Pick another.", phrase.Key(usedBy[code])))
		}
		usedBy[code] = action.Label
		keys[action.Name] = code
	}
	return keys
}

// checkSharedKeys refuses the second player a key that the first has at this keyboard.
func (r *Routes) checkSharedKeys(c echo.Context, f form, keys map[string]string) error {
	lead := f.chairs.Lead()
	if f.Chair == lead || f.Chair > 1 || len(f.Errors) > 0 {
		return nil
	}
	keyboard, err := store.SettingsNote.Load(c.Request().Context(), r.Store, f.chairs[lead].ID)
	_, clash := ui.WithSideOf(keyboard.Keys, game.Seat(f.Chair+1), keys)
	if clash != "" {
		f.Fail(clash, phrase.Of("The other player at this keyboard uses that key. Pick another."))
	}
	return err
}

// saveSound is the table's mute button.
func (r *Routes) saveSound(c echo.Context, f form) error {
	chosen, err := game.Choose([]game.Choice{view.SoundChoice}, c.FormValue)
	if err != nil {
		return web.Mistaken(err)
	}
	if err := r.changeSettings(c, f, func(stored *store.Settings) { stored.Muted = chosen["sound"] == "off" }); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (r *Routes) changeSettings(c echo.Context, f form, change func(*store.Settings)) error {
	me, err := r.Site.Fill(c, f.Chair)
	if err == nil {
		_, err = store.SettingsNote.Update(c.Request().Context(), r.Store, me.ID, change)
	}
	return err
}
