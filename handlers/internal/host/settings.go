package host

import (
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
	"slapjack/views/ui"
)

const settingsPath = "/host/settings"

func (r *Routes) settingsForm(c echo.Context) view.Settings {
	machine := r.Site.Machine()
	s := view.Settings{
		Form: ui.Form{Next: web.Next(c), Errors: map[string]phrase.Message{}}, SiteSettings: *r.Store.Site(), Fixed: r.Store.Fixed(),
		Games: r.Games, Invitation: r.Site.Invitation(c.Request(), "/"), InContainer: machine.InContainer(),
	}
	for _, o := range machine.Origins() {
		s.Interfaces = append(s.Interfaces, view.Interface{Name: o.Interface, Address: o.URL.Hostname()})
	}
	return s
}

func (r *Routes) settings(c echo.Context) error {
	return r.Site.Page(c, http.StatusOK, view.SettingsPage(r.settingsForm(c)))
}

// setUp is the second step of setting a site up, and where "Let other devices in" leads.
func (r *Routes) setUp(c echo.Context) error {
	return r.Site.Page(c, http.StatusOK, view.SetUpPage(r.settingsForm(c)))
}

// saveSettings changes those that the form has, and that no flag has fixed.
func (r *Routes) saveSettings(c echo.Context) error {
	if c.Request().PostFormValue("password") != "" {
		if err := r.Site.AskAlways(c, me(c)); err != nil {
			return err
		}
	}
	shown := r.settingsForm(c)
	form := settingsReader{sent: web.ChangedFields(c), fixed: shown.Fixed, games: r.Games, own: r.Site.AbsoluteURL(c.Request(), ""), faults: shown.Form}
	form.applyTo(&shown.SiteSettings)
	if len(shown.Errors) > 0 {
		return r.reject(c, shown, http.StatusUnprocessableEntity)
	}
	ctx := c.Request().Context()
	err := r.Store.ChangeSite(ctx, form.applyTo, func(s *store.SiteSettings) error { return r.follow(c, s) })
	if refusal, ok := errors.AsType[unfollowed](err); ok {
		shown.Fail("reach", phrase.Of("The computer refused that, so nothing was changed: {Cause}", refusal.Error()))
		return r.reject(c, shown, http.StatusConflict)
	}
	if err == nil {
		err = r.as(c).Log(ctx, store.ChangedSettings, "")
	}
	if err != nil {
		return err
	}
	return r.Site.Redirect(c, r.after(c, shown.Next))
}

// unfollowed is a setting that the machine could not put into effect.
type unfollowed struct{ error }

func (r *Routes) follow(c echo.Context, s *store.SiteSettings) error {
	if err := r.Site.Machine().Follow(s, c.Request().RemoteAddr); err != nil {
		return unfollowed{err}
	}
	// The new settings may not allow this connection another request.
	c.Response().Header().Set("Connection", "close")
	return nil
}

// after stays on the set-up page while it has something to ask.
func (r *Routes) after(c echo.Context, next string) string {
	switch {
	case next == "":
		return web.Saved.At(settingsPath)
	case web.Word(c, "page") == "setup" && r.settingsForm(c).NeedsAddress():
		return ui.Form{Next: next}.To(ui.SetUpPath)
	default:
		return next
	}
}

// reject shows the form again, as it was sent.
func (r *Routes) reject(c echo.Context, shown view.Settings, status int) error {
	shown.Sent = c.Request().PostForm
	problem := &web.Problem{Status: status, Page: view.SettingsPage(shown)}
	if web.Word(c, "page") == "setup" {
		problem.Page = view.SetUpPage(shown)
	}
	for _, field := range slices.Sorted(maps.Keys(shown.Errors)) {
		problem.Detail = phrase.Join(problem.Detail, shown.Errors[field])
	}
	return problem
}

// noteVisit remembers how a host reached a container, for invitations that are made at its own computer.
func (r *Routes) noteVisit(c echo.Context) {
	origin := r.Site.Origin(c.Request())
	if !r.Site.Machine().InContainer() || web.IsLoopback(c.Request().Host) || origin == r.Store.Site().Visited {
		return
	}
	err := r.Store.ChangeSite(c.Request().Context(), func(s *store.SiteSettings) { s.Visited = origin }, func(*store.SiteSettings) error { return nil })
	if err != nil {
		r.Site.Log.Warn("the address by which a host came could not be stored", "error", err)
	}
}
