// Package account serves the pages about who someone is: names, signing in, and settings.
package account

import (
	"cmp"
	"net/http"
	"strconv"
	"sync/atomic"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/account"
	"slapjack/views/ui"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Seating *seating.Seating

	claimed atomic.Bool
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET(ui.WhoPath, r.lead(r.who))
	g.POST(ui.WhoPath, r.first(r.pick))
	g.GET(ui.ForgetPath, r.Site.LeadsTo(ui.WhoPath))
	g.POST(ui.ForgetPath, r.first(r.forget))
	g.GET("/name", r.first(r.who))
	g.POST("/name", r.first(r.name))
	g.GET("/names", r.Site.LeadsTo("/name"))
	g.POST("/names", r.first(r.names))
	g.GET("/signup", r.first(r.showing(view.SignUpPage)))
	g.POST("/signup", r.first(r.signUp))
	g.GET("/signin", r.first(r.showing(view.SignInPage)))
	g.POST("/signin", r.first(r.signIn))
	g.GET(ui.UnlockPath, r.Site.LeadsTo("/"))
	g.POST(ui.UnlockPath, r.first(r.unlock))
	g.GET("/signout", r.Site.LeadsTo("/account"))
	g.POST("/signout", r.first(r.signOut))
	g.GET("/account/guests", r.first(r.offerGuestGames))
	g.POST("/account/guests", r.first(r.takeGuestGames))
	for path, way := range map[string]handler{ui.PassPath: r.usePass, ui.InvitationPath: r.useInvitation, ui.ClaimPath: r.claim} {
		g.Match([]string{http.MethodGet, http.MethodPost}, path+":key", r.first(way))
	}

	g.GET("/account", r.lead(r.account))
	for action, change := range map[string]handler{
		"rename": r.owners("rename", r.rename), "password": r.owners("password", r.changePassword), "delete": r.owners("delete", r.delete),
		"export": r.owners("export", r.export), "badge": r.changeBadge, "handover": r.handOver,
	} {
		g.POST("/account/"+action, r.lead(change))
		g.GET("/account/"+action, r.Site.LeadsTo("/account"))
	}
	g.GET(ui.LanguagePath, r.Site.LeadsTo("/"))
	g.POST(ui.LanguagePath, r.lead(r.switchLanguage))
	g.GET("/settings", r.lead(r.settings))
	g.POST("/settings", r.lead(r.saveSettings))
	g.GET("/settings/sound", r.Site.LeadsTo("/settings"))
	g.POST("/settings/sound", r.lead(r.saveSound))
}

// form is a request about the player in one of the browser's chairs.
type form struct {
	ui.Form
	chairs store.Chairs
	// stale says that the page was drawn for someone who no longer has the chair.
	stale bool
}

func (f form) me() store.Player { return f.chairs[f.Chair] }

func (f form) onward() string { return cmp.Or(f.Next, "/") }

type handler func(echo.Context, form) error

// first and lead decide whom a form is about when it has no seat field: the first chair, or the chair that leads.
func (r *Routes) first(h handler) echo.HandlerFunc {
	return r.reading(h, func(store.Chairs) store.Chair { return 0 })
}

func (r *Routes) lead(h handler) echo.HandlerFunc { return r.reading(h, store.Chairs.Lead) }

func (r *Routes) reading(handle handler, usual func(store.Chairs) store.Chair) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		f := form{Form: ui.Form{Name: c.FormValue("name"), Errors: map[string]phrase.Message{}}}
		f.chairs, err = r.Site.Chairs(c)
		if err != nil {
			return err
		}
		f.Chair = usual(f.chairs)
		if web.Word(c, "seat") != "" {
			seat, err := strconv.Atoi(web.Word(c, "seat"))
			if err != nil || seat < 1 || seat > len(f.chairs) {
				return web.BadRequest(phrase.Of("seat must be a number from 1 to 4."))
			}
			f.Chair = store.Chair(seat - 1)
		}
		f.Next = web.Next(c)
		drawnFor := web.Word(c, "player")
		f.stale = drawnFor != "" && drawnFor != strconv.FormatInt(int64(f.me().ID), 10)
		return handle(c, f)
	}
}

type formView func(ui.Form) templ.Component

func (r *Routes) showing(page formView) handler {
	return func(c echo.Context, f form) error {
		if f.Name == "" && !f.me().Account {
			f.Name = f.me().Name
		}
		return r.Site.Page(c, http.StatusOK, page(f.Form))
	}
}

// reject shows a form again with a mistake or a rate limit beside a field. Any other error
// passes through.
func reject(page formView, f form, field string, err error) error {
	status, mistake := web.MistakeIn(err)
	if !mistake {
		return err
	}
	f.Fail(field, phrase.Why(err))
	return &web.Problem{Status: status, Detail: phrase.Why(err), Page: page(f.Form)}
}
