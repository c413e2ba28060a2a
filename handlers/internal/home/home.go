// Package home serves the landing page and the rules.
package home

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/home"
	"slapjack/views/ui/felt"
	"slapjack/views/ui/setup"
)

// Routes is what the feature needs.
type Routes struct {
	Site  *web.Site
	Store *store.Store
	Lobby *table.Lobby
	Rooms *room.Hall
	Games felt.Games
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET("/", r.home)
	g.GET("/waiting", r.waiting)
	g.GET("/rules/:game", r.rules)
}

func (r *Routes) home(c echo.Context) error {
	w, err := r.waitingFor(c)
	if err != nil {
		return err
	}
	practice, err := r.practice(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.Page(r.Site.Offered(r.Games), w, practice))
}

func (r *Routes) practice(c echo.Context) (view.Practice, error) {
	me, err := r.Site.Lead(c)
	if err != nil {
		return view.Practice{}, err
	}
	tries, err := r.Store.TriesOf(c.Request().Context(), me.ID)
	p := view.Practice{Streak: store.Streak(tries)}
	for _, g := range r.Site.Offered(r.Games) {
		done := slices.ContainsFunc(tries, func(t store.Try) bool { return t.Day == store.Today() && t.Game == g.Rules.ID && t.Over() })
		if g.InDaily() && !done {
			p.Left++
		}
	}
	return p, err
}

func (r *Routes) waiting(c echo.Context) error {
	if !web.WantsFragment(c) {
		return r.Site.Redirect(c, "/")
	}
	w, err := r.waitingFor(c)
	if err != nil {
		return err
	}
	return r.Site.Fragment(c, view.WaitingList(w))
}

func (r *Routes) waitingFor(c echo.Context) (view.Waiting, error) {
	w := view.Waiting{Games: r.Games, Uptime: r.Lobby.Uptime()}
	for _, t := range slices.Backward(r.Lobby.Tables(web.Browser(c))) {
		s, err := t.Look(web.Browser(c))
		if err == nil && resumable(s) {
			w.Tables = append(w.Tables, r.Games.Live(s))
		}
	}
	for _, rm := range r.Rooms.Of(web.Browser(c)) {
		if s, err := rm.Look(web.Browser(c)); err == nil {
			w.Rooms = append(w.Rooms, s)
		}
	}
	slices.SortFunc(w.Rooms, func(a, b *room.Snapshot) int { return cmp.Compare(b.Version, a.Version) })
	if err := r.addGroups(c, &w); err != nil {
		return w, err
	}
	chairs, err := r.Site.Chairs(c)
	for _, p := range chairs {
		if err == nil && p.Account {
			err = r.addAccount(c.Request().Context(), &w, p)
		}
	}
	return w, err
}

// addGroups leaves out a group's room if the page leads back to it already.
func (r *Routes) addGroups(c echo.Context, w *view.Waiting) error {
	if web.Browser(c) == "" {
		return nil
	}
	groups, err := r.Store.GroupsAt(c.Request().Context(), string(web.Browser(c)))
	for _, g := range groups {
		entry := view.Group{Group: g}
		rm, open := r.Rooms.OfGroup(g.ID)
		if open && !slices.ContainsFunc(w.Rooms, func(s *room.Snapshot) bool { return s.Code == rm.Code() }) {
			entry.Room = rm.Code()
		}
		if !g.Archived {
			w.Groups = append(w.Groups, entry)
		}
	}
	return err
}

// resumable is true of a game or a match under way. It leaves out the tables of rooms and by days, which have their own places on the page.
func resumable(s *table.Snapshot) bool {
	seated := len(s.Mine) > 0 && !s.Seats[s.Mine[0]-1].Left
	midMatch := s.Match.Winner == game.Nobody && slices.ContainsFunc(s.Seats, func(seat table.SeatView) bool { return seat.MatchWins > 0 })
	return seated && (s.Underway() || midMatch) && s.Terms.Room == "" && s.Terms.Days == 0
}

func (r *Routes) addAccount(ctx context.Context, w *view.Waiting, me store.Player) error {
	slow, err := r.Store.SlowGames(ctx, me.ID)
	if err != nil {
		return err
	}
	w.Slow = append(w.Slow, slow...)
	challenges, err := r.Store.Challenges(ctx, me.ID)
	for _, challenge := range challenges {
		if challenge.To.ID == me.ID && challenge.Open() {
			w.Received = append(w.Received, challenge)
		} else if challenge.From.ID == me.ID && (challenge.Open() || challenge.Answer == store.Declined) {
			w.Sent = append(w.Sent, challenge)
		}
	}
	return err
}

func (r *Routes) rules(c echo.Context) error {
	g, ok := r.Games.Find(game.ID(c.Param("game")))
	if !ok {
		return web.NotFound("There is no such game", phrase.Of("The games are: {Words}.", web.GameIDs(r.Games)))
	}
	if err := r.Site.CheckOffered(g); err != nil {
		return err
	}
	chairs, err := r.Site.Chairs(c)
	if err != nil {
		return err
	}
	last, err := store.SetUpsNote.Load(c.Request().Context(), r.Store, chairs[chairs.Lead()].ID)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, setup.Page(g, setup.Form{Chosen: last[g.Rules.ID]}))
}
