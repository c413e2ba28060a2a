package handlers

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/store"
	"slapjack/views"
)

func (s *Server) settings(c echo.Context) error {
	return s.page(c, http.StatusOK, views.StoredSettingsPage(c.QueryParam("done") != ""))
}

func (s *Server) saveSettings(c echo.Context) error {
	chosen, err := game.Choose([]game.Choice{views.ThemeChoice, views.SoundChoice, views.DeckChoice}, c.FormValue)
	if err != nil {
		return badRequest(err.Error() + ".")
	}
	settings := store.Settings{Muted: chosen["sound"] == "off", FourColour: chosen["deck"] == "four", Keys: map[string]string{}}
	if chosen["theme"] != views.ThemeChoice.Default {
		settings.Theme = chosen["theme"]
	}
	faults, usedBy := map[string]string{}, map[string]string{}
	for _, action := range views.KeyActions {
		code := cmp.Or(strings.TrimSpace(c.FormValue(action.Name)), action.Default)
		switch {
		case !slices.Contains(views.BindableKeys, code):
			faults[action.Name] = "That key cannot be used."
		case usedBy[code] != "":
			faults[action.Name] = "That key is already “" + usedBy[code] + "”. Pick another."
		}
		usedBy[code], settings.Keys[action.Name] = action.Label, code
	}
	if len(faults) > 0 {
		return s.page(c, http.StatusUnprocessableEntity, views.SettingsPage(settings, faults, false))
	}
	if err := s.changeSettings(c, func(stored *store.Settings) { *stored = settings }); err != nil {
		return err
	}
	return s.redirect(c, "/settings?done=1")
}

// saveSound is the table's mute button.
func (s *Server) saveSound(c echo.Context) error {
	chosen, err := game.Choose([]game.Choice{views.SoundChoice}, c.FormValue)
	if err != nil {
		return badRequest(err.Error() + ".")
	}
	if err := s.changeSettings(c, func(stored *store.Settings) { stored.Muted = chosen["sound"] == "off" }); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Server) changeSettings(c echo.Context, change func(*store.Settings)) error {
	me, err := s.profile(c)
	if err == nil {
		_, err = store.SettingsNote.Update(c.Request().Context(), s.store, me.ID, change)
	}
	return err
}
