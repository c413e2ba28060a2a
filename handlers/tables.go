package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/views"
)

const (
	maxBatch = 100
	// maxID is the longest Idempotency-Key or Tab header.
	maxID = 64
)

var errNoTable = notFound("That table is not here",
	"The code may be mistyped, or the table has closed: one does after 30 minutes without a move. Finished games are in your history.")

// tableProblem words what a table or the lobby refused.
func tableProblem(err error) error {
	switch {
	case errors.Is(err, table.ErrClosed):
		return errNoTable
	case errors.Is(err, table.ErrNotYourSeat):
		return refuse(http.StatusForbidden, "That is not your seat", "Only the browser that took a seat can move for it.")
	case errors.Is(err, table.ErrNoFreeSeat):
		return refuse(http.StatusConflict, "No seat is free", "The table is full, or its game has started. You can still watch from its link.")
	case errors.Is(err, table.ErrUnderway):
		return refuse(http.StatusConflict, "A game is under way", "Seats can be swapped before the first move, or when the game is over.")
	case errors.Is(err, table.ErrServerFull):
		return refuse(http.StatusTooManyRequests, "The room is full", "This server is at its limit of live tables. Games in progress go on; try again in a few minutes.")
	case errors.Is(err, table.ErrTooManyOwned):
		return refuse(http.StatusTooManyRequests, "Too many games at once",
			fmt.Sprintf("One browser can sit at %d live tables. Finish or leave one, from the front page.", MaxTablesPerSession))
	default:
		return err
	}
}

func tablePath(t *table.Table) string { return "/t/" + string(t.Code()) }

func tableView(snapshot *table.Snapshot, query url.Values) views.Table {
	g, _ := findGame(snapshot.Rules.ID) // tables are made only from this list
	return views.Table{Snapshot: snapshot, Game: g, Query: query}
}

// table finds a table by its code. An address that has tried too many wrong codes finds only
// tables at which it sits, or guessing would still pay.
func (s *Server) table(c echo.Context, code string) (*table.Table, error) {
	t, found := s.lobby.Find(table.ParseCode(code))
	if found && s.lobby.Sits(browser(c), t) {
		return t, nil
	}
	if found {
		return t, s.limits.check(c, wrongCodes, address(c))
	}
	if err := s.limits.take(c, wrongCodes, address(c)); err != nil {
		return nil, err
	}
	return nil, errNoTable
}

// findTable takes a typed code, or a whole pasted link.
func (s *Server) findTable(c echo.Context) error {
	t, err := s.table(c, path.Base(c.QueryParam("code")))
	if err != nil {
		return err
	}
	return s.redirect(c, tablePath(t))
}

func (s *Server) createTable(c echo.Context) error {
	g, err := chosenGame(c)
	if err != nil {
		return err
	}
	options, err := g.Rules.Configure(c.FormValue)
	if err != nil {
		return badRequest(err.Error() + ".")
	}
	if err := s.limits.take(c, newTables, address(c)); err != nil {
		return err
	}
	people := 1
	if options.Opponent == game.Here {
		people = 2
	}
	party, err := s.arrive(c, people, g.Rules.ID)
	if err != nil {
		return err
	}
	t, err := s.lobby.Create(g.Rules, options, party)
	if err != nil {
		return tableProblem(err)
	}
	return s.redirect(c, tablePath(t))
}

func (s *Server) arrive(c echo.Context, people int, g game.ID) (table.Party, error) {
	if err := s.startSession(c); err != nil {
		return table.Party{}, err
	}
	return s.party(c.Request().Context(), browser(c), people, g)
}

func (s *Server) joinTable(c echo.Context) error {
	t, err := s.table(c, c.Param("code"))
	if err != nil {
		return err
	}
	party, err := s.arrive(c, 1, t.Game())
	if err != nil {
		return err
	}
	if err := t.Join(party); err != nil {
		return tableProblem(err)
	}
	return s.redirect(c, tablePath(t))
}

func (s *Server) leaveTable(c echo.Context) error {
	t, err := s.table(c, c.Param("code"))
	if err != nil {
		return err
	}
	snapshot, err := t.Look(browser(c))
	if err == nil && len(snapshot.Mine) > 0 {
		err = t.Play(table.Sender{Browser: browser(c)}, []game.Move{game.NewMove(snapshot.Mine[0], game.Leave)})
	}
	if err != nil {
		return tableProblem(err)
	}
	return s.redirect(c, "/")
}

func (s *Server) swapSeats(c echo.Context) error {
	t, err := s.table(c, c.Param("code"))
	if err != nil {
		return err
	}
	if err := t.Swap(browser(c)); err != nil {
		return tableProblem(err)
	}
	return s.redirect(c, tablePath(t))
}

func (s *Server) showTable(c echo.Context) error {
	t, err := s.table(c, c.Param("code"))
	if err != nil {
		return err
	}
	if !wantsFragment(c) {
		// Wins at other tables, and what the host did by command, show up here.
		s.reseat(c, t, browser(c))
	}
	snapshot, err := t.Visit(browser(c))
	if err != nil {
		return tableProblem(err)
	}
	view := tableView(snapshot, c.QueryParams())
	if wantsFragment(c) {
		return s.fragment(c, views.Fragment(view))
	}
	return s.page(c, http.StatusOK, views.TablePage(view, s.invitation(c.Request(), tablePath(t))))
}

// reseat tells a table who now sits in a browser's chairs. If that cannot be read, the table
// goes on with whom it has.
func (s *Server) reseat(c echo.Context, t *table.Table, b table.Browser) {
	snapshot, err := t.Look(b)
	if err != nil || len(snapshot.Mine) == 0 {
		return
	}
	party, err := s.party(c.Request().Context(), b, len(snapshot.Mine), t.Game())
	if err != nil {
		s.log.Warn("a table's players could not be refreshed", "error", err)
		return
	}
	t.Reseat(party)
}

func (s *Server) reseatEverywhere(c echo.Context, browsers ...table.Browser) {
	for _, b := range browsers {
		for _, t := range s.lobby.Tables(b) {
			s.reseat(c, t, b)
		}
	}
}

func (s *Server) playMoves(c echo.Context) error {
	defer s.metrics.moveSeconds.UpdateDuration(time.Now())
	t, err := s.table(c, c.Param("code"))
	if err != nil {
		return err
	}
	moves, err := s.parseMoves(c.Request().PostForm["move"])
	if err != nil {
		return err
	}
	from, err := sender(c)
	if err != nil {
		return err
	}
	b := from.Browser
	if b != "" {
		if err := s.limits.takeN(c, movesPerSession, string(b), len(moves)); err != nil {
			return err
		}
	}
	if err := t.Play(from, moves); err != nil {
		return tableProblem(err)
	}
	if !wantsFragment(c) {
		return s.redirect(c, tablePath(t))
	}
	snapshot, err := t.Look(b)
	if err != nil {
		return tableProblem(err)
	}
	return s.fragment(c, views.Fragment(tableView(snapshot, nil)))
}

func sender(c echo.Context) (table.Sender, error) {
	header := c.Request().Header
	from := table.Sender{Browser: browser(c), Tab: header.Get("Tab"), Batch: header.Get("Idempotency-Key")}
	if len(from.Tab) > maxID || len(from.Batch) > maxID {
		return from, badRequest(fmt.Sprintf("The Idempotency-Key and Tab headers are at most %d characters long.", maxID))
	}
	return from, nil
}

func (s *Server) parseMoves(lines []string) ([]game.Move, error) {
	switch {
	case len(lines) == 0:
		return nil, badRequest(`Send at least one "move" field, such as "1 play".`)
	case len(lines) > maxBatch:
		return nil, badRequest(fmt.Sprintf("A batch holds at most %d moves.", maxBatch))
	}
	moves := make([]game.Move, len(lines))
	for i, line := range lines {
		var err error
		if moves[i], err = s.verbs.Parse(line); err != nil {
			return nil, badRequest(err.Error() + ".")
		}
	}
	return moves, nil
}
