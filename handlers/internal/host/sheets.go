package host

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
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

func (s *sheets) find(host game.PlayerID, id string) (view.Sheet, bool) {
	for _, sheet := range s.of(host) {
		if sheet.ID == id {
			return sheet, true
		}
	}
	return view.Sheet{}, false
}

func (s *sheets) keep(host game.PlayerID, sheet view.Sheet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byHost[host] = append(s.byHost[host], sheet)
	time.AfterFunc(view.SheetsKept, func() {
		s.drop(func(kept view.Sheet) bool { return kept.ID == sheet.ID })
	})
}

// forget drops a deleted player's sheets.
func (s *sheets) forget(name string) {
	s.drop(func(sheet view.Sheet) bool { return sheet.Name == name })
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
	if _, made := r.sheets.find(me(c).ID, id); !made {
		slip, err := fill(context.WithoutCancel(c.Request().Context()))
		if err != nil {
			return err
		}
		r.sheets.keep(me(c).ID, view.Sheet{ID: id, Made: time.Now(), Slip: slip})
	}
	return r.Site.Redirect(c, "/host/sheets/"+id)
}

func (r *Routes) sheet(c echo.Context) error {
	sheet, kept := r.sheets.find(me(c).ID, c.Param("id"))
	if !kept {
		return web.NotFound("That sheet is gone", phrase.Of("Passwords are shown for half an hour, and not after a restart. The accounts are still there: reset a password to get a new slip."))
	}
	return r.Site.Page(c, http.StatusOK, view.SheetPage(sheet, r.Site.Invitation(c.Request(), "/signin")))
}
