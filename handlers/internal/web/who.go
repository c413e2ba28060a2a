package web

import (
	"errors"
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

// Accounts lists those that have signed in at the browser, whether or not they have a chair.
func (s *Site) Accounts(c echo.Context) (store.Accounts, error) {
	if Browser(c) == "" {
		return nil, nil
	}
	return s.store.Accounts(c.Request().Context(), string(Browser(c)))
}

// Faces lists whom the browser may play as.
func (s *Site) Faces(c echo.Context) ([]store.Face, error) {
	if Browser(c) == "" {
		return nil, nil
	}
	return s.store.Faces(c.Request().Context(), string(Browser(c)))
}

// Outsider tells whether the site is for members, and the browser can play as none.
func (s *Site) Outsider(c echo.Context) (bool, error) {
	if !s.store.Site().MembersOnly() {
		return false, nil
	}
	member, err := s.store.HasMember(c.Request().Context(), string(Browser(c)))
	return !member, err
}

// Contestant is Lead for a try at the daily challenge. On a site for members it refuses anyone else,
// who can be sitting at a member's keyboard.
func (s *Site) Contestant(c echo.Context) (store.Player, error) {
	me, err := s.Lead(c)
	if err != nil || !s.store.Site().MembersOnly() {
		return me, err
	}
	member, err := s.store.IsMember(c.Request().Context(), me.ID)
	if err == nil && !member {
		err = s.SendToSignIn(c, phrase.Of("The daily challenge is for members. Sign in to take your try."))
	}
	return me, err
}

// Organiser returns an account at the browser that organises a group, or the zero Player. Of several, it
// prefers one that would not be asked for its password.
func (s *Site) Organiser(c echo.Context, group game.GroupID) (store.Player, error) {
	accounts, accountsErr := s.Accounts(c)
	organisers, err := s.store.Organisers(c.Request().Context(), group)
	accounts = slices.DeleteFunc(accounts, func(p store.Player) bool {
		return !slices.ContainsFunc(organisers, func(o store.Player) bool { return o.ID == p.ID })
	})
	return s.LeastLocked(c, accounts), errors.Join(accountsErr, err)
}

// Founder returns the account at the browser that would organise a new group. On a site for members it is a host.
// Without one, it asks for a password and leads back to a path.
func (s *Site) Founder(c echo.Context, back string) (store.Player, error) {
	accounts, err := s.Accounts(c)
	switch {
	case err != nil:
		return store.Player{}, err
	case len(accounts) == 0:
		return store.Player{}, accountFirst("Whoever organises a family or a class needs an account with a password.", back)
	case !s.store.Site().MembersOnly():
		return accounts[0], nil
	case accounts.Host().Host:
		return accounts.Host(), s.AskIfIdle(c, accounts.Host())
	default:
		return store.Player{}, Refuse(http.StatusForbidden, "That is for the host", phrase.Of("On a site for members, only a host can make a family or a class."))
	}
}

// Fill returns the player in a chair, starting a session and seating a guest if need be. It is
// for posts that store something.
func (s *Site) Fill(c echo.Context, chair store.Chair) (store.Player, error) {
	chairs, err := s.Chairs(c)
	if err == nil && chairs[chair].ID == 0 {
		if err := s.StartSession(c); err != nil {
			return store.Player{}, err
		}
		chairs, err = s.store.FillChairs(c.Request().Context(), string(Browser(c)), int(chair)+1)
	}
	return chairs[chair], err
}

// Own lists whose history the browser may read: its chairs, the lead first, then its other faces who have played.
func (s *Site) Own(c echo.Context) ([]store.Player, error) {
	chairs, err := s.Chairs(c)
	if err != nil || Browser(c) == "" {
		return nil, err
	}
	played, err := s.store.Played(c.Request().Context(), string(Browser(c)))
	lead := chairs.Lead()
	chairs[0], chairs[lead] = chairs[lead], chairs[0]
	players := slices.DeleteFunc(slices.Clone(chairs[:]), func(p store.Player) bool { return p.ID == 0 })
	for _, p := range played {
		if chairs.Of(p.ID) == store.NoChair {
			players = append(players, p.Player)
		}
	}
	return players, err
}

// Insider tells whether the browser can play as one of some players, or has a host whose pages are unlocked.
// They see the names that others do not.
func (s *Site) Insider(c echo.Context, among func(game.PlayerID) bool) (bool, error) {
	faces, facesErr := s.Faces(c)
	accounts, err := s.Accounts(c)
	insider := slices.ContainsFunc(faces, func(f store.Face) bool { return among(f.ID) }) ||
		slices.ContainsFunc(accounts, func(p store.Player) bool { return p.Host && s.Unlocked(c, p) })
	return insider, errors.Join(facesErr, err)
}

// AdmitWhile notes the condition on which a request was let in.
func AdmitWhile(c echo.Context, condition func() bool) { c.(*visit).admitted = condition }

// StillAdmitted returns that condition, for an answer that lasts. It outlives the request.
func StillAdmitted(c echo.Context) func() bool {
	v, ok := c.(*visit)
	if ok && v.admitted != nil {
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
	switch {
	case err != nil, me.Account:
		return me, err
	case me.Picked:
		return me, s.SendToSignIn(c, phrase.Of(why))
	default:
		return me, accountFirst(why, back)
	}
}

func accountFirst(why phrase.Key, back string) error {
	const title = "Add a password first"
	return &Problem{Status: http.StatusForbidden, Title: phrase.Of(title), Detail: phrase.Of(why), Page: ui.AccountFirst(title, why, back)}
}

// NoSuchGroup answers anyone outside a family or a class, as it does for one that does not exist.
func NoSuchGroup() error {
	return NotFound("There is no such page", phrase.Of("A family or a class is seen only on its own devices, and by its organisers once they have signed in."))
}
