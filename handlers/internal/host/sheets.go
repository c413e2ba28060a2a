package host

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/host"
)

// sheets keeps new passwords in memory for a while, so that a reload or a closed page loses none.
type sheets struct {
	// making is held for a whole sheet, so that a form that is sent twice finds the first one.
	making sync.Mutex
	mu     sync.Mutex
	byHost map[game.PlayerID][]view.Sheet
}

func newSheets() *sheets { return &sheets{byHost: map[game.PlayerID][]view.Sheet{}} }

func (s *sheets) of(host game.PlayerID) []view.Sheet {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.byHost[host])
}

func (s *sheets) keep(host game.PlayerID, sheet view.Sheet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byHost[host] = append(s.byHost[host], sheet)
	time.AfterFunc(view.SheetsKept, func() {
		s.drop(func(kept view.Sheet) bool { return kept.ID == sheet.ID })
	})
}

// forget drops a player's sheets.
func (s *sheets) forget(player game.PlayerID) {
	s.drop(func(sheet view.Sheet) bool { return sheet.Player == player })
}

func (s *sheets) drop(which func(view.Sheet) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for host, kept := range s.byHost {
		s.byHost[host] = slices.DeleteFunc(kept, which)
	}
}

// sheetID is the same for a form that is sent twice, and differs once it has been corrected after Back.
func sheetID(c echo.Context) string {
	if c.FormValue("form") == "" {
		return rand.Text()
	}
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(c.FormValue("form")+"\n"+c.FormValue("name"))))
}

// makeSheet leads to the sheet that a form asks for. It is finished even if the page is closed.
func (r *Routes) makeSheet(c echo.Context, fill func(context.Context) (store.Slip, error)) error {
	r.sheets.making.Lock()
	defer r.sheets.making.Unlock()
	id := sheetID(c)
	if !slices.ContainsFunc(r.sheets.of(me(c).ID), func(made view.Sheet) bool { return made.ID == id }) {
		slip, err := fill(context.WithoutCancel(c.Request().Context()))
		if err != nil {
			return err
		}
		r.sheets.keep(me(c).ID, view.Sheet{ID: id, Made: time.Now(), Slip: slip})
	}
	return r.Site.Redirect(c, "/host/sheets/"+id)
}

// mySheets lists the host's own, without those of players who have been deleted since.
func (r *Routes) mySheets(c echo.Context) (current []view.Sheet, err error) {
	for _, sheet := range r.sheets.of(me(c).ID) {
		p, err := r.Store.Listing(c.Request().Context(), sheet.Player)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		sheet.OfHost = p.Host
		current = append(current, sheet)
	}
	return current, nil
}

func (r *Routes) sheet(c echo.Context) error {
	mine, err := r.mySheets(c)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(mine, func(sheet view.Sheet) bool { return sheet.ID == c.Param("id") })
	if i < 0 {
		return web.NotFound("That sheet is gone", phrase.Of("Passwords are shown for half an hour, a host’s only once, and not after a restart. The accounts are still there: reset a password to get a new slip."))
	}
	if mine[i].OfHost {
		r.sheets.forget(mine[i].Player)
	}
	return r.Site.Page(c, http.StatusOK, view.SheetPage(mine[i], r.Site.Invitation(c.Request(), "/signin")))
}
