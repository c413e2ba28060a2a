package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui"
)

// Chairs returns who sits at the browser; nobody, if it has no session.
func (s *Site) Chairs(c echo.Context) (store.Chairs, error) {
	if Browser(c) == "" {
		return store.Chairs{}, nil
	}
	return s.store.Chairs(c.Request().Context(), string(Browser(c)))
}

// Lead returns who plays where the browser has one seat, if anyone does yet.
func (s *Site) Lead(c echo.Context) (store.Player, error) {
	chairs, err := s.Chairs(c)
	return chairs[chairs.Lead()], err
}

// Contestant is Lead for a try at the daily challenge. On a site for members it refuses a guest,
// who can be sitting at a member's keyboard.
func (s *Site) Contestant(c echo.Context) (store.Player, error) {
	me, err := s.Lead(c)
	if err == nil && s.config.MembersOnly && !me.Account {
		err = s.SendToSignIn(c, phrase.Of("The daily challenge is for members. Sign in to take your try."))
	}
	return me, err
}

// Fill returns the player in a chair, starting a session and seating a guest if need be. It is
// for posts that store something.
func (s *Site) Fill(c echo.Context, chair store.Chair) (store.Player, error) {
	chairs, err := s.Chairs(c)
	if err == nil && chairs[chair].ID == 0 {
		if err = s.StartSession(c); err == nil {
			chairs, err = s.store.FillChairs(c.Request().Context(), string(Browser(c)), int(chair)+1)
		}
	}
	return chairs[chair], err
}

// IdleGuests lists the browser's guests who have games and no chair.
func (s *Site) IdleGuests(c echo.Context, chairs store.Chairs) ([]store.Listing, error) {
	guests, err := s.store.Guests(c.Request().Context(), string(Browser(c)))
	return slices.DeleteFunc(guests, func(g store.Listing) bool { return g.Games == 0 || slices.Contains(chairs[:], g.Player) }), err
}

// Own lists whose history the browser may read: its chairs, the lead first, then its other guests.
func (s *Site) Own(c echo.Context) ([]store.Player, error) {
	chairs, err := s.Chairs(c)
	if err != nil || Browser(c) == "" {
		return nil, err
	}
	guests, err := s.IdleGuests(c, chairs)
	lead := chairs.Lead()
	players := slices.DeleteFunc([]store.Player{chairs[lead], chairs[1-lead]}, func(p store.Player) bool { return p.ID == 0 })
	for _, g := range guests {
		players = append(players, g.Player)
	}
	return players, err
}

// Insider tells whether someone at the browser is one of some players, or a host whose pages are unlocked.
// They see the names that others do not.
func (s *Site) Insider(c echo.Context, among func(game.PlayerID) bool) (bool, error) {
	own, err := s.Own(c)
	return slices.ContainsFunc(own, func(p store.Player) bool { return among(p.ID) || p.Host && s.Unlocked(c, p) }), err
}

// AdmitWhile notes the condition on which a request was let in.
func AdmitWhile(c echo.Context, condition func() bool) { c.(*visit).admitted = condition }

// StillAdmitted returns that condition, for an answer that lasts. It outlives the request.
func StillAdmitted(c echo.Context) func() bool {
	if v, ok := c.(*visit); ok && v.admitted != nil {
		return v.admitted
	}
	return func() bool { return true }
}

// SendToSignIn answers someone who needs an account for what they asked.
func (s *Site) SendToSignIn(c echo.Context, why phrase.Message) error {
	r := c.Request()
	if r.Method != http.MethodGet || WantsJSON(c) || WantsFragment(c) || strings.HasSuffix(c.Path(), "/events") {
		const title = "Sign in first"
		return &Problem{Status: http.StatusForbidden, Title: phrase.Of(title), Detail: why, Page: ui.SignInFirst(title, why)}
	}
	return s.Redirect(c, ui.Form{Next: ui.WithQuery(r.URL.Path, r.URL.Query())}.To("/signin"))
}

// NeedAccount returns the account that leads at the browser, or asks for one and leads back to a path.
func (s *Site) NeedAccount(c echo.Context, why phrase.Key, back string) (store.Player, error) {
	me, err := s.Lead(c)
	if err == nil && !me.Account {
		const title = "Add a password first"
		err = &Problem{Status: http.StatusForbidden, Title: phrase.Of(title), Detail: phrase.Of(why), Page: ui.AccountFirst(title, why, back)}
	}
	return me, err
}
