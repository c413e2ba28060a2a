package web

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/ui"
)

// A browser stays signed in for a year, and others use it meanwhile. So pages that give power over
// other players lock when they have been idle for this long, and the password unlocks them.
const lockAfter = 15 * time.Minute

// visitor is an account at one browser.
type visitor struct {
	browser table.Browser
	account game.PlayerID
}

// Unlocked tells whether an account has lately signed in at this browser, given its password, or used an unlocked page.
func (s *Site) Unlocked(c echo.Context, account store.Player) bool {
	// The last use is kept in memory, so that a host can still take a backup from a full disk.
	lastUse, _ := s.lastUse.Peek(visitor{Browser(c), account.ID})
	if time.Since(lastUse) < lockAfter {
		return true
	}
	signedIn, err := s.store.SignedInAt(c.Request().Context(), string(Browser(c)), account.ID)
	return err == nil && time.Since(signedIn).Abs() < lockAfter
}

// LeastLocked is the first of some accounts that is Unlocked, or else the first, or the zero Player.
func (s *Site) LeastLocked(c echo.Context, accounts []store.Player) store.Player {
	if len(accounts) == 0 {
		return store.Player{}
	}
	return accounts[max(0, slices.IndexFunc(accounts, func(p store.Player) bool { return s.Unlocked(c, p) }))]
}

// AskIfIdle guards a page that locks. Its error is the page that asks for the account's password.
func (s *Site) AskIfIdle(c echo.Context, account store.Player) error {
	if !s.Unlocked(c, account) {
		return s.AskAlways(c, account)
	}
	s.lastUse.Add(visitor{Browser(c), account.ID}, time.Now())
	return nil
}

// AskAlways guards a post that must itself carry the account's password.
func (s *Site) AskAlways(c echo.Context, account store.Player) error {
	v := c.(*visit)
	if v.proved == account.ID {
		return nil
	}
	if c.Request().PostFormValue("password") == "" {
		return askForPassword(c, account, http.StatusForbidden, phrase.Message{})
	}
	err := s.CheckPassword(c, account)
	if status, mistake := MistakeIn(err); mistake {
		return askForPassword(c, account, status, phrase.Why(err))
	}
	if err == nil {
		v.proved = account.ID
		s.lastUse.Add(visitor{Browser(c), account.ID}, time.Now())
	}
	return err
}

// askForPassword makes a page whose form repeats the request, so that nothing typed is lost.
func askForPassword(c echo.Context, account store.Player, status int, fault phrase.Message) error {
	r := c.Request()
	ask := ui.Unlock{Account: account, Path: ui.WithQuery(r.URL.Path, r.URL.Query()), Fault: fault}
	if r.Method == http.MethodPost {
		ask.Post = true
		ask.Fields = maps.Clone(r.PostForm)
		ask.Fields.Del("password")
	}
	return &Problem{Status: status, Detail: fault.Or(phrase.Of("Type your password to go on.")), Page: ui.UnlockPage(ask)}
}
