// Package video introduces the browsers at a table to each other, so that they can share their
// pictures directly. No picture or sound passes through the server.
package video

import (
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// maxDescription is about twice the longest that browsers write, in bytes.
const maxDescription = 16 << 10

var checksIn = web.Limit{What: "video set-up messages from one browser", Burst: 120, PerMinute: 480}

// Routes is what the feature needs.
type Routes struct {
	Site   *web.Site
	Lobby  *table.Lobby
	Store  *store.Store
	Relays Relays

	board switchboard
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.POST("/t/:code/video", r.checkIn)
	g.GET("/t/:code/video", func(c echo.Context) error {
		return r.Site.Redirect(c, "/t/"+string(table.ParseCode(c.Param("code"))))
	})
}

// checkIn is sent about once a second by a page that shares, and tells it who else does.
func (r *Routes) checkIn(c echo.Context) error {
	if r.Store.Site().Video == store.Off {
		return echo.ErrNotFound
	}
	browser, form := web.Browser(c), c.Request().PostForm
	t, found := r.Lobby.Find(table.ParseCode(c.Param("code")))
	// One answer for both, or codes could be guessed here.
	if !found || t.SeatAt(browser) == game.Nobody {
		return web.Refuse(http.StatusForbidden, "That is not your seat", phrase.Of("Only players at a table between devices can share video."))
	}
	if err := r.Site.Limits.Take(c, checksIn, string(browser)); err != nil {
		return err
	}
	m := message{from: playerAt(t, browser), id: callID(form.Get("id")), to: callID(form.Get("to")), description: form.Get("description"), have: form["have"]}
	if len(m.description) > maxDescription {
		return web.Refuse(http.StatusRequestEntityTooLarge, "That is too much", phrase.Of("A description is at most {Most} KB.", maxDescription>>10))
	}
	if form.Has("stop") {
		r.board.hangUp(t, browser, m.id)
		return c.NoContent(http.StatusNoContent)
	}
	id, peers, err := r.board.checkIn(t, browser, m)
	switch {
	case errors.Is(err, errFull):
		return web.Refuse(http.StatusLocked, "Four are sharing", phrase.Of("At most {Most} players at a table can share video.", mostCallers))
	case errors.Is(err, errReplaced):
		return web.Refuse(http.StatusConflict, "Shared from elsewhere", phrase.Of("Another page is sharing this seat's video now."))
	}
	var servers []ICEServer
	if len(peers) > 0 {
		servers = r.Relays.For(id, time.Now())
	}
	return c.JSON(http.StatusOK, struct {
		ID      callID      `json:"id"`
		Peers   []peer      `json:"peers"`
		Servers []ICEServer `json:"servers,omitempty"`
	}{id, peers, servers})
}

// playerAt is who sits at a table from a browser, or 0.
func playerAt(t *table.Table, browser table.Browser) game.PlayerID {
	s, err := t.Look(browser)
	if err != nil || len(s.Mine) == 0 {
		return 0
	}
	return s.Seats[s.Mine[0]-1].Player.ID
}
