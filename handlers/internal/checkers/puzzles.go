package checkers

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/puzzle"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/checkers"
)

// solved has each puzzle that a player has tried, by its id: true once they have solved it without a slip.
type solved map[string]bool

const solvedNote store.Note[solved] = "checkers-puzzles"

func (s *solved) merge(other solved) {
	if *s == nil {
		*s = solved{}
	}
	for id, clean := range other {
		(*s)[id] = (*s)[id] || clean
	}
}

const (
	// A player's own puzzles come from this many of their latest games.
	gamesSearched = 50
	// Opening the list asks for this many reviews.
	reviewsAsked = 3
)

// ownShots lists those that a player missed, and the games that have not been searched for any.
func (r *Routes) ownShots(c echo.Context, me game.PlayerID) (shots []puzzle.Puzzle, unreviewed []store.Game, err error) {
	ctx := c.Request().Context()
	games, err := r.Store.Games(ctx, store.Filter{Player: me, Game: checkers.Rules.ID}, gamesSearched)
	for _, g := range games {
		plies, err := r.reviewer.stored(ctx, g.ID)
		if err != nil {
			return nil, nil, err
		} else if plies == nil {
			unreviewed = append(unreviewed, g)
		}
		for _, ply := range plies {
			shot, err := puzzle.Parse(ply.Shot)
			if err == nil && checkers.SeatOf(shot.Start.Turn, g.Options) == g.SeatOf(me) {
				shots = append(shots, shot)
			}
		}
	}
	return shots, unreviewed, err
}

func (r *Routes) shelfOf(c echo.Context) (p view.Puzzles, unreviewed []store.Game, err error) {
	me, err := r.Site.Lead(c)
	if err == nil {
		p.Solved, err = solvedNote.Load(c.Request().Context(), r.Store, me.ID)
	}
	if err == nil {
		p.Own, unreviewed, err = r.ownShots(c, me.ID)
	}
	return p, unreviewed, err
}

func (r *Routes) puzzles(c echo.Context) error {
	shown, unreviewed, err := r.shelfOf(c)
	if err != nil {
		return err
	}
	for _, g := range unreviewed {
		if shown.Searching < reviewsAsked && r.search(c, g) {
			shown.Searching++
		}
	}
	return r.Site.Page(c, http.StatusOK, view.PuzzlesPage(shown))
}

// search asks for a game's review, and tells whether it will come.
func (r *Routes) search(c echo.Context, g store.Game) bool {
	tape, err := r.Store.Tape(c.Request().Context(), g)
	if err != nil {
		return false
	}
	v, err := played(g, tape)
	if err == nil {
		_, _, err = r.askForReview(c, g.ID, board.NewGame(v.Start, v.Moves...))
	}
	return err == nil
}

// puzzle keeps how far the solver is in the page. Only the outcome is stored.
func (r *Routes) puzzle(c echo.Context) error {
	shelf, _, err := r.shelfOf(c)
	if err != nil {
		return err
	}
	all := slices.Concat(shelf.Own, puzzle.Set())
	i := slices.IndexFunc(all, func(p puzzle.Puzzle) bool { return p.ID() == c.Param("puzzle") })
	if i < 0 {
		return web.NotFound("There is no such puzzle", phrase.Of("It may be from someone else’s games."))
	}
	a := view.Attempt{Puzzle: all[i], Path: view.PuzzlePath(all[i]), Next: shelf.Next(all[i].ID()), Slipped: web.Word(c, "slipped") != ""}
	a.At, err = web.Number(c, "at", 0, len(a.Line)-1)
	if err != nil {
		return err
	}
	a.At -= a.At % 2
	if advance(c, &a) && (a.Slipped || a.Over()) {
		me, err := r.Site.Lead(c)
		if err == nil && me.ID == 0 {
			me, err = r.Site.Fill(c, 0)
		}
		if err == nil {
			_, err = solvedNote.Update(c.Request().Context(), r.Store, me.ID, func(s *solved) { s.merge(solved{a.ID(): !a.Slipped}) })
		}
		if err != nil {
			return err
		}
	}
	return r.Site.Part(c, view.Solving(a), view.SolvingPage(a))
}

// advance applies what was pressed, and tells whether that was a move or giving up.
func advance(c echo.Context, a *view.Attempt) bool {
	a.Picked, _ = board.ParsePath(c.QueryParam("pick")) // anything else picks nothing
	if c.Request().Method != http.MethodPost || a.Over() {
		return false
	}
	if web.Word(c, "show") != "" {
		a.Slipped, a.At = true, len(a.Line)
		return true
	}
	m, err := a.After(a.At).Position().Find(c.FormValue("move"))
	if err != nil {
		return false
	}
	var right bool
	a.At, right = a.Try(a.At, m)
	if !right {
		a.Slipped, a.Wrong = true, m.String()
	}
	return true
}

// dailyPuzzle keeps how far the solver is in the store, and a slip ends the try.
func (r *Routes) dailyPuzzle(c echo.Context) error {
	ctx, post := c.Request().Context(), c.Request().Method == http.MethodPost
	me, err := r.Site.Contestant(c)
	if err == nil && post && me.ID == 0 {
		me, err = r.Site.Fill(c, 0)
	}
	if err != nil {
		return err
	}
	day := store.Today()
	yesterday := day.Plus(-1)
	if web.Word(c, "day") == string(yesterday) {
		day = yesterday // a try that was begun before midnight
	}
	try, err := r.Store.Try(ctx, day, checkers.Rules.ID, me.ID)
	if err == nil && !try.Begun() && post && day == store.Today() {
		try, err = r.Store.BeginTry(ctx, store.Try{Day: day, Game: checkers.Rules.ID, Player: me})
	}
	if err != nil {
		return err
	} else if !try.Begun() {
		return r.Site.Redirect(c, "/daily")
	}
	seed, err := r.Store.DailySeed(ctx, day, checkers.Rules.ID)
	if err != nil {
		return err
	}
	a := view.Attempt{Puzzle: puzzle.Pick(seed), Path: view.DailyPath, Day: day, At: try.Progress}
	if try.Points != nil {
		a.At, a.Slipped = len(a.Line), *try.Points == 0
	}
	// A press answers the position that it was made in.
	seen, _ := web.Number(c, "at", 0, len(a.Line))
	if seen == a.At && advance(c, &a) {
		try.Progress = a.At
		if a.Slipped {
			a.At, try.Points = len(a.Line), new(0)
		} else if a.Over() {
			try.Points = new(1)
		}
		if err := r.Store.SaveTry(ctx, try); err != nil {
			return err
		}
	}
	return r.Site.Part(c, view.Solving(a), view.SolvingPage(a))
}
