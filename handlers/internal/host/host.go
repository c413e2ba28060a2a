// Package host serves the pages from which a site is run.
package host

import (
	"math"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Lobby   *table.Lobby
	Rooms   *room.Hall
	Seating *seating.Seating
	Games   felt.Games
	Version string

	sheets *sheets
}

var getOrPost = []string{http.MethodGet, http.MethodPost}

// Add adds the feature's routes.
func (r *Routes) Add(site *echo.Group) {
	r.sheets = newSheets()
	g := site.Group("/host", r.hostsOnly)
	g.GET("", r.health)
	g.GET("/log", r.log)
	g.GET("/backup", r.Site.LeadsTo("/host"))
	g.POST("/backup", r.backup)
	g.Match(getOrPost, "/restore/:name", r.restore)
	g.GET("/setup", r.setUp)
	g.GET("/settings", r.settings)
	g.POST("/settings", r.saveSettings)

	g.GET("/players", r.players)
	g.POST("/players", r.addAccount)
	g.GET("/players/:id", r.about(r.player))
	g.GET("/players/:id/rename", r.about(r.toPlayer))
	g.POST("/players/:id/rename", r.about(r.rename))
	for deed, action := range view.Actions {
		g.Match(getOrPost, "/players/:id/"+action.Route, r.about(r.acting(deed)))
	}

	g.GET("/sheets/:id", r.sheet)

	g.GET("/class", r.Site.LeadsTo(ui.GroupsPath+"?kind=class"))
	g.GET("/groups", r.groups)
	g.GET("/groups/:id", r.Site.LeadsTo("/host/groups"))
	g.POST("/groups/:id", r.appoint)

	g.GET("/invitations", r.invitations)
	g.POST("/invitations", r.invite)
	g.Match(getOrPost, "/invitations/:id/revoke", r.revoke)

	g.GET("/live", r.live)
	g.Match(getOrPost, "/tables/:code/close", r.closeTable)
	g.Match(getOrPost, "/rooms/:code/close", r.closeRoom)
	g.GET("/rooms/:code/guests", r.Site.LeadsTo("/host/live"))
	g.POST("/rooms/:code/guests", r.admitGuests)
}

const hostKey = "host"

func (r *Routes) hostsOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		accounts, err := r.Site.Accounts(c)
		switch {
		case err != nil:
			return err
		case len(accounts) == 0:
			return r.Site.SendToSignIn(c, phrase.Of("These pages are for the site’s hosts."))
		case !accounts.Host().Host:
			return web.Refuse(http.StatusForbidden, "That is for the host", phrase.Of("These pages are for the site’s hosts. One of them can make you a host too."))
		}
		host := r.Site.LeastLocked(c, slices.DeleteFunc(accounts, func(p store.Player) bool { return !p.Host }))
		if err := r.Site.AskIfIdle(c, host); err != nil {
			return err
		}
		c.Set(hostKey, host)
		r.noteVisit(c)
		return next(c)
	}
}

func me(c echo.Context) store.Player { return c.Get(hostKey).(store.Player) }

func (r *Routes) as(c echo.Context) store.Hosting { return r.Store.As(me(c).ID) }

// ask shows a question, and runs do only for a post that answers it.
func (r *Routes) ask(c echo.Context, q view.Question, do func() error) error {
	if c.Request().Method != http.MethodPost || web.Word(c, "sure") != "yes" {
		return r.Site.Page(c, http.StatusOK, view.QuestionPage(q, me(c)))
	}
	if q.NeedsPassword {
		if err := r.Site.AskAlways(c, me(c)); err != nil {
			return err
		}
	}
	return do()
}

func (r *Routes) health(c echo.Context) error {
	stored, err := r.Store.Health(c.Request().Context())
	if err != nil {
		return err
	}
	h := view.Health{
		Health: stored, Stats: r.Lobby.Stats(), Rooms: len(r.Rooms.All()), Version: r.Version, Dir: r.Store.Dir(), Copies: r.Store.Copies(),
		ProxiesFixed: r.Store.Fixed().Proxies != nil,
	}
	h.StrayProxy, _ = r.Site.StrayProxy()
	if c.QueryParams().Has("restored") {
		web.Notify(c, restoreNotice(r.Site.Machine().RestoreFailure()))
	}
	return r.Site.Page(c, http.StatusOK, view.HealthPage(h, me(c)))
}

func (r *Routes) log(c echo.Context) error {
	before, err := web.Number(c, "before", math.MaxInt32, math.MaxInt32)
	if err != nil {
		return err
	}
	entries, err := r.Store.Deeds(c.Request().Context(), int64(before), view.PageSize+1)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.LogPage(entries))
}
