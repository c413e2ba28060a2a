package handlers

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views"
)

// finishedGame loads the game that the route's id names.
func (s *Server) finishedGame(c echo.Context) (store.Game, game.Tape, error) {
	g, tape, err := s.store.Replay(c.Request().Context(), c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		err = notFound("There is no such game", "Only finished games have a replay. The address may be mistyped.")
	}
	return g, tape, err
}

func (s *Server) replay(c echo.Context) error {
	g, tape, err := s.finishedGame(c)
	if err != nil {
		return err
	}
	want := 0
	if text := word(c, "step"); text != "" {
		if want, err = strconv.Atoi(text); err != nil || want < 0 {
			return badRequest("step must be a whole number from 0.")
		}
	}
	look, ok := findGame(g.Game)
	if !ok {
		return notFound("There is no such game", "This server no longer has that game.")
	}
	r := views.Replay{Game: g, Table: views.Table{Game: look, InReplay: true}, Last: -1}

	var view game.View
	var shownAt time.Duration
	last, err := look.Rules.Replay(tape, func(state game.State, now time.Duration) {
		switch r.Last++; r.Last {
		case want:
			view, shownAt = state.View(game.Nobody), now
		case want + 1:
			r.Wait = now - shownAt
		}
	})
	if err != nil {
		return s.page(c, http.StatusOK, views.ReplayPage(r))
	}
	if r.Step = min(want, r.Last); view == nil {
		view = last.View(game.Nobody)
	}
	r.Table.Snapshot = replaySnapshot(g, look.Rules, tape, view)
	r.Table.Version = int64(r.Step)
	if wantsFragment(c) {
		return s.fragment(c, views.ReplayStep(r))
	}
	return s.page(c, http.StatusOK, views.ReplayPage(r))
}

// replaySnapshot is the table as a watcher saw it.
func replaySnapshot(g store.Game, rules *game.Rules, tape game.Tape, view game.View) *table.Snapshot {
	snapshot := &table.Snapshot{Status: view.Standing(), Rules: rules, Options: tape.Options, View: view}
	for i, seat := range g.Seats {
		n := game.Seat(i + 1)
		_, bot := seat.Bot()
		snapshot.Seats = append(snapshot.Seats, table.SeatView{Name: views.SeatName(g, n), Bot: bot})
		if snapshot.Phase == game.Over && seat.Outcome == game.Win {
			snapshot.Winner = n
		}
	}
	return snapshot
}
