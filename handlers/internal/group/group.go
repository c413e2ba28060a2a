// Package group serves the pages of families and classes.
package group

import (
	"errors"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/group"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Rooms   *room.Hall
	Seating *seating.Seating
	Games   felt.Games
}

var getOrPost = []string{http.MethodGet, http.MethodPost}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET(ui.GroupsPath, r.list)
	g.POST(ui.GroupsPath, r.make)
	g.Match(getOrPost, "/g/:id/join", r.join)

	g.GET("/g/:id", r.inside(r.page))
	g.GET("/g/:id/rivals/:player", r.inside(about(r.rivals)))
	g.GET("/g/:id/share", r.inside(r.leadsTo("")))
	g.POST("/g/:id/share", r.inside(r.share))
	g.Match(getOrPost, "/g/:id/leave/:player", r.inside(about(r.leave)))

	for path, page := range map[string]handler{
		"/members": r.people, "/members/:player": about(r.member), "/settings": r.settings, "/slips": r.slips,
		"/report": r.report, "/report.csv": r.reportCSV, "/report.xlsx": r.reportWorkbook,
		// These are only posted to, and stay in the address bar when the answer is a page.
		"/accounts": r.leadsTo("/members"), "/members/:player/link": r.leadsTo("/members"),
		"/organisers": r.leadsTo("/settings"), "/archive": r.leadsTo("/settings"),
	} {
		g.GET("/g/:id"+path, r.organising(page))
	}
	for path, change := range map[string]handler{
		"/members": r.addMembers, "/accounts": r.enrol, "/members/:player": about(r.rename), "/members/:player/link": about(r.link),
		"/settings": r.setUp, "/organisers": r.addOrganiser, "/archive": r.archive, "/slips": r.renewSlips,
	} {
		g.POST("/g/:id"+path, r.organising(change))
	}
	for path, question := range map[string]handler{
		"/members/:player/merge": about(r.merge), "/members/:player/remove": about(r.remove), "/members/:player/delete": about(r.deletePlayer),
		"/key": r.changeKey, "/devices/:device/remove": r.removeDevice, "/organisers/:player/remove": r.removeOrganiser, "/delete": r.delete,
	} {
		g.Match(getOrPost, "/g/:id"+path, r.organising(question))
	}
}

type handler func(echo.Context, view.Visit) error

// inside lets in a group's organisers, a family's devices, and any device that has a member's face.
func (r *Routes) inside(handle handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		v, err := r.visit(c)
		if err != nil {
			return err
		}
		if !v.Inside() {
			return web.NoSuchGroup()
		}
		err = handle(c, v)
		if errors.Is(err, store.ErrNotFound) {
			return noSuchMember()
		}
		return err
	}
}

func (r *Routes) visit(c echo.Context) (view.Visit, error) {
	ctx := c.Request().Context()
	g, err := r.Store.GroupAt(ctx, c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		err = web.NoSuchGroup()
	}
	if err != nil {
		return view.Visit{}, err
	}
	members, membersErr := r.Store.Members(ctx, g.ID)
	organiser, organiserErr := r.Site.Organiser(c, g.ID)
	device, deviceErr := r.Store.IsDevice(ctx, g.ID, string(web.Browser(c)))
	here, hereErr := r.Store.MembersAt(ctx, string(web.Browser(c)), g.ID)
	v := view.Visit{Group: g, Members: members, Organiser: organiser, Device: device, Games: r.Games, Here: map[game.PlayerID]bool{}}
	v.Unlocked = organiser.ID != 0 && r.Site.Unlocked(c, organiser)
	for _, id := range here {
		v.Here[id] = true
	}
	return v, errors.Join(membersErr, organiserErr, deviceErr, hereErr)
}

// organising keeps a route for organisers, and asks one who has been idle for their password.
func (r *Routes) organising(handle handler) echo.HandlerFunc {
	return r.inside(func(c echo.Context, v view.Visit) error {
		if v.Organiser.ID == 0 {
			why := phrase.Of("That is for an organiser, who needs to sign in.")
			return &web.Problem{Status: http.StatusForbidden, Title: phrase.Of("Sign in first"), Detail: why, Page: view.OrganisersOnly(v, why)}
		}
		if err := r.Site.AskIfIdle(c, v.Organiser); err != nil {
			return err
		}
		v.Unlocked = true
		return handle(c, v)
	})
}

// about finds the member whom a route names.
func about(handle func(echo.Context, view.Visit, store.Member) error) handler {
	return func(c echo.Context, v view.Visit) error {
		i := slices.IndexFunc(v.Members, func(m store.Member) bool { return view.ID(m.ID) == c.Param("player") })
		if i < 0 {
			return noSuchMember()
		}
		return handle(c, v, v.Members[i])
	}
}

func noSuchMember() error {
	return web.NotFound("There is no such player", phrase.Of("They may have been removed, or merged with someone else."))
}

func (r *Routes) leadsTo(page string) handler {
	return func(c echo.Context, v view.Visit) error { return r.Site.Redirect(c, v.Path(page)) }
}

// ask shows a question, and runs do only for a post that answers it. A refusal is shown with the question.
func (r *Routes) ask(c echo.Context, v view.Visit, q view.Question, do func() error) error {
	if c.Request().Method != http.MethodPost || web.Word(c, "sure") != "yes" {
		return r.Site.Page(c, http.StatusOK, view.QuestionPage(v, q))
	}
	return refusal(do(), func(fault phrase.Message) templ.Component {
		q.Fault = fault
		return view.QuestionPage(v, q)
	})
}

// refusal gives a mistake the page that shows it. Any other error, or none, passes through.
func refusal(err error, page func(fault phrase.Message) templ.Component) error {
	status, mistake := web.MistakeIn(err)
	if !mistake {
		return err
	}
	return &web.Problem{Status: status, Detail: phrase.Why(err), Page: page(phrase.Why(err))}
}
