package handlers

import (
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/pdn"
	"slapjack/views"
)

// checkersImporter reads PDN and steps through it.
type checkersImporter struct {
	*Server
	shelf *checkersShelf
}

func (im *checkersImporter) form(c echo.Context) error {
	return im.page(c, http.StatusOK, views.CheckersImportForm("", ""))
}

// checkersImportedGame is one game as JSON. FEN is its last position.
type checkersImportedGame struct {
	Tags   map[string]string `json:"tags"`
	Start  string            `json:"start"`
	Moves  []string          `json:"moves"`
	FEN    string            `json:"fen"`
	Result pdn.Result        `json:"result"`
}

func (im *checkersImporter) receive(c echo.Context) error {
	pasted := c.Request().PostForm.Get("pdn")
	turnDown := func(status int, fault string) error {
		if wantsJSON(c) {
			return refuse(status, "That will not work", fault)
		}
		return im.page(c, status, views.CheckersImportForm(pasted, fault))
	}
	file, err := checkersUpload(c)
	if err != nil {
		return err
	}
	if len(file) == 0 {
		file = []byte(pasted)
	}
	switch {
	case len(file) == 0:
		return turnDown(http.StatusBadRequest, `Paste some PDN or choose a file. The field's name is "pdn".`)
	case len(file) > pdn.MaxSize:
		return turnDown(http.StatusRequestEntityTooLarge, "That is more than 2 MB of PDN. Split it, and import each part.")
	}

	var games []pdn.Game
	var fault error
	// Reading takes time in proportion to the size, so it needs a core but no deadline.
	if err := im.checkersCompute(c, time.Second, func(context.Context) { games, fault = pdn.Read(pdn.Decode(file)) }); err != nil {
		return err
	}
	switch {
	case fault != nil:
		return turnDown(http.StatusBadRequest, fault.Error()+".")
	case wantsJSON(c):
		return c.JSON(http.StatusOK, map[string][]checkersImportedGame{"games": checkersGamesAsJSON(games)})
	default:
		return im.redirect(c, views.CheckersImported{ID: im.shelf.put(games, len(file))}.Path(1))
	}
}

// checkersUpload returns the chosen file, if there is one.
func checkersUpload(c echo.Context) ([]byte, error) {
	form := c.Request().MultipartForm
	if form == nil || len(form.File["pdn"]) == 0 {
		return nil, nil
	}
	if len(form.File["pdn"]) > 1 {
		return nil, badRequest("Send one file at a time. It may hold many games.")
	}
	file, err := form.File["pdn"][0].Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func checkersGamesAsJSON(games []pdn.Game) []checkersImportedGame {
	all := make([]checkersImportedGame, len(games))
	for i, g := range games {
		all[i] = checkersImportedGame{Tags: map[string]string{}, Start: g.Start.FEN(), Moves: board.Notation(g.Moves), FEN: g.End().FEN(), Result: g.Result}
		for _, t := range g.Tags {
			all[i].Tags[t.Name] = t.Value
		}
	}
	return all
}

func (im *checkersImporter) show(c echo.Context) (err error) {
	page := views.CheckersImported{ID: c.Param("id"), Games: im.shelf.get(c.Param("id"))}
	if page.Games == nil {
		const fault = "Those games are no longer here: the server keeps only its latest imports. Please import them again."
		if wantsFragment(c) {
			return notFound("There is no such game", fault)
		}
		return im.page(c, http.StatusNotFound, views.CheckersImportForm("", fault))
	}
	if page.Number, err = strconv.Atoi(c.Param("game")); err != nil || page.Number < 1 || page.Number > len(page.Games) {
		return notFound("There is no such game", "The games of this import are numbered from 1 to "+strconv.Itoa(len(page.Games))+".")
	}
	if page.Step, err = checkersNumber(c, "step", 0, len(page.Games[page.Number-1].Moves)); err != nil {
		return err
	}
	if wantsFragment(c) {
		return im.fragment(c, views.CheckersImportedStep(page))
	}
	return im.page(c, http.StatusOK, views.CheckersImportedPage(page))
}

// The shelf holds this many imports, from this many bytes of PDN in all.
const (
	checkersShelfImports = 1000
	checkersShelfBytes   = 4 * pdn.MaxSize
)

// checkersShelf keeps the imports used last in memory, so that stepping through one, and
// the Back button, need not send the file again.
type checkersShelf struct {
	mu      sync.Mutex
	imports *simplelru.LRU[string, checkersShelved]
	bytes   int
}

type checkersShelved struct {
	games []pdn.Game
	bytes int
}

func newCheckersShelf() *checkersShelf {
	s := &checkersShelf{}
	// NewLRU fails only for a size below 1.
	s.imports, _ = simplelru.NewLRU(checkersShelfImports, func(_ string, gone checkersShelved) { s.bytes -= gone.bytes })
	return s
}

// put returns an id that nobody can guess.
func (s *checkersShelf) put(games []pdn.Game, bytes int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := rand.Text()
	s.bytes += bytes
	s.imports.Add(id, checkersShelved{games, bytes})
	for s.bytes > checkersShelfBytes {
		s.imports.RemoveOldest()
	}
	return id
}

func (s *checkersShelf) get(id string) []pdn.Game {
	s.mu.Lock()
	defer s.mu.Unlock()
	shelved, _ := s.imports.Get(id)
	return shelved.games
}
