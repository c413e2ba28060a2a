// Package challenge serves challenges between accounts, and blocking.
package challenge

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/days"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/challenge"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Lobby   *table.Lobby
	Seating *seating.Seating
	Games   felt.Games
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET("/challenges", r.asAccount(r.form))
	g.POST("/challenges", r.asAccount(r.send))
	g.GET("/blocks", r.Site.LeadsTo("/challenges"))
	g.POST("/blocks", r.asAccount(r.block))
	g.GET("/challenges/:id", r.at(r.show))
	g.POST("/challenges/:id", r.at(r.answer))
}

// liveFor is short, since whoever sends a live challenge is waiting.
const liveFor = 10 * time.Minute

var sent = web.Limit{What: "challenges from one player", Burst: 20, PerMinute: 2}

func (r *Routes) asAccount(handle func(echo.Context, store.Player) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		me, err := r.Site.NeedAccount(c, "Challenges are between accounts, so that they reach you on any device.", "/challenges")
		if err != nil && c.Request().Method == http.MethodGet && web.Browser(c) == "" {
			return r.Site.SendToSignIn(c, phrase.Why(err))
		} else if err != nil {
			return err
		}
		return handle(c, me)
	}
}

func (r *Routes) form(c echo.Context, me store.Player) error {
	return r.page(c, me, http.StatusOK, phrase.Message{})
}

func (r *Routes) page(c echo.Context, me store.Player, status int, fault phrase.Message) error {
	blocked, err := r.Store.Blocked(c.Request().Context(), me.ID)
	if err != nil {
		return err
	}
	f := ui.Form{Name: web.Clip(c.FormValue("name"), 200), Errors: map[string]phrase.Message{"name": fault}}
	return r.Site.Page(c, status, view.NewPage(f, r.Site.Offered(r.forTwo()), blocked))
}

func (r *Routes) forTwo() felt.Games {
	return slices.DeleteFunc(slices.Clone(r.Games), func(g *felt.Game) bool { return !slices.Contains(g.Rules.Opponents, game.Online) })
}

const errNoRival identity.InputError = "No other account has that name."

// rivalNamed finds someone who is unlisted only for those who have played them.
func (r *Routes) rivalNamed(c echo.Context, me store.Player) (p store.Player, err error) {
	ctx := c.Request().Context()
	name, err := identity.ParseName(c.FormValue("name"))
	if err == nil {
		p, err = r.Store.AccountNamed(ctx, name)
	}
	played := 1
	if err == nil && p.Private {
		played, err = r.Store.GamesBetween(ctx, me.ID, p.ID)
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && (p.Suspended || p.ID == me.ID || played == 0) {
		err = errNoRival
	}
	return p, err
}

func (r *Routes) send(c echo.Context, me store.Player) error {
	g, err := r.Site.OfferedGame(c, r.forTwo())
	if err != nil {
		return err
	}
	challenge := store.Challenge{From: me, Game: g.Rules.ID, Browser: string(web.Browser(c)), Expires: time.Now().Add(liveFor)}
	challenge.Days, err = seating.Days(c, g.Rules)
	if err != nil {
		return web.Mistaken(err)
	}
	challenge.To, err = r.rivalNamed(c, me)
	if err == nil {
		err = r.Site.Limits.Take(c, sent, fmt.Sprint(me.ID))
	}
	if err == nil && challenge.Days > 0 {
		challenge.Expires = time.Now().Add(days.InvitationLasts)
		err = r.Seating.ByDays(c, r.Site, "/challenges", func() error { return nil })
	}
	if err == nil {
		challenge.ID, err = r.Store.SendChallenge(c.Request().Context(), challenge)
	}
	status, mistake := web.MistakeIn(err)
	switch {
	case errors.Is(err, store.ErrBlocked):
		return r.page(c, me, http.StatusForbidden, phrase.Of("Challenges between the two of you are blocked."))
	case errors.Is(err, store.ErrManyChallenges):
		return r.page(c, me, http.StatusTooManyRequests, phrase.Of("You have {Most} challenges open, which is the limit. Withdraw one, from the front page.", store.MostChallenges))
	case mistake:
		return r.page(c, me, status, phrase.Why(err))
	case err != nil:
		return err
	}
	return r.Site.Redirect(c, view.Path(challenge))
}

func (r *Routes) block(c echo.Context, me store.Player) error {
	ctx := c.Request().Context()
	if id, err := strconv.ParseInt(c.FormValue("unblock"), 10, 64); err == nil {
		if err := r.Store.Unblock(ctx, me.ID, game.PlayerID(id)); err != nil {
			return err
		}
		return r.Site.Redirect(c, "/challenges")
	}
	rival, err := r.rivalNamed(c, me)
	if err == nil {
		err = r.Store.Block(ctx, me.ID, rival.ID)
	}
	if status, mistake := web.MistakeIn(err); mistake {
		return r.page(c, me, status, phrase.Why(err))
	} else if err != nil {
		return err
	}
	return r.Site.Redirect(c, "/challenges")
}
