package checkers

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/pdn"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	view "slapjack/views/checkers"
)

func (r *Routes) form(c echo.Context) error {
	return r.Site.Page(c, http.StatusOK, view.ImportForm("", phrase.Message{}))
}

// importedGame is one game as JSON. FEN is its last position.
type importedGame struct {
	Tags   map[string]string `json:"tags"`
	Start  string            `json:"start"`
	Moves  []string          `json:"moves"`
	FEN    string            `json:"fen"`
	Result pdn.Result        `json:"result"`
}

func (r *Routes) receive(c echo.Context) error {
	pasted := c.Request().PostForm.Get("pdn")
	turnDown := func(status int, fault phrase.Message) error {
		if web.WantsJSON(c) {
			return web.Refuse(status, "That will not work", fault)
		}
		return r.Site.Page(c, status, view.ImportForm(pasted, fault))
	}
	file, err := web.Upload(c, "pdn")
	if err != nil {
		return err
	}
	size := cmp.Or(len(file), len(pasted))
	switch {
	case size == 0:
		return turnDown(http.StatusBadRequest, phrase.Of(`Paste some PDN or choose a file. The field's name is "pdn".`))
	case size > pdn.MaxSize:
		return turnDown(http.StatusRequestEntityTooLarge, phrase.Of("That is more than 2 MB of PDN. Split it, and import each part."))
	}

	var read pdn.File
	var fault error
	// Reading takes time in proportion to the size, so it needs a core but no deadline.
	err = r.compute(c, time.Second, func(context.Context) {
		if len(file) == 0 {
			file = []byte(pasted) // only now, so that those who wait hold one copy
		}
		read, fault = pdn.Salvage(pdn.Decode(file))
	})
	if err != nil {
		return err
	}
	switch {
	case web.WantsJSON(c) && c.FormValue("skip") == "on":
		return answerSkipping(c, read, fault)
	case web.WantsJSON(c) && len(read.Skipped) > 0:
		return turnDown(http.StatusBadRequest, phrase.Of("{Cause}.", read.Skipped[0]))
	case fault != nil:
		return turnDown(http.StatusBadRequest, phrase.Of("{Cause}.", fault))
	case web.WantsJSON(c):
		return c.JSON(http.StatusOK, map[string][]importedGame{"games": gamesAsJSON(read.Games)})
	default:
		return r.Site.Redirect(c, view.Imported{ID: r.shelf.put(read, size)}.Path(1))
	}
}

type skippedGame struct {
	Game  int    `json:"game"`
	Error string `json:"error"`
}

func answerSkipping(c echo.Context, read pdn.File, fault error) error {
	answer := struct {
		Error   string         `json:"error,omitempty"`
		Games   []importedGame `json:"games"`
		Skipped []skippedGame  `json:"skipped"`
	}{Games: gamesAsJSON(read.Games), Skipped: []skippedGame{}}
	for _, f := range read.Skipped {
		answer.Skipped = append(answer.Skipped, skippedGame{f.Game, f.Error() + "."})
	}
	if fault != nil {
		answer.Error = fault.Error() + "."
		return c.JSON(http.StatusBadRequest, answer)
	}
	return c.JSON(http.StatusOK, answer)
}

func gamesAsJSON(games []pdn.Game) []importedGame {
	all := make([]importedGame, len(games))
	for i, g := range games {
		all[i] = importedGame{Tags: map[string]string{}, Start: g.Start.FEN(), Moves: board.Notation(g.Moves), FEN: g.End().FEN(), Result: g.Result}
		for _, t := range g.Tags {
			all[i].Tags[t.Name] = t.Value
		}
	}
	return all
}

// imported finds the route's game on the shelf.
func (r *Routes) imported(handle func(echo.Context, view.Imported) error) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		file := r.shelf.get(c.Param("id"))
		page := view.Imported{ID: c.Param("id"), Games: file.Games, Skipped: file.Skipped}
		if page.Games == nil {
			const fault = "Those games are no longer here: the server keeps only its latest imports. Please import them again."
			return &web.Problem{Status: http.StatusNotFound, Title: phrase.Of("There is no such game"), Detail: phrase.Of(fault), Page: view.ImportForm("", phrase.Of(fault))}
		}
		page.Number, err = strconv.Atoi(c.Param("game"))
		if err != nil || page.Number < 1 || page.Number > len(page.Games) {
			return web.NotFound("There is no such game", phrase.Of("The games of this import are numbered from 1 to {Last}.", len(page.Games)))
		}
		return handle(c, page)
	}
}

func (r *Routes) show(c echo.Context, page view.Imported) (err error) {
	page.Step, err = web.Number(c, "step", 0, len(page.Games[page.Number-1].Moves))
	if err != nil {
		return err
	}
	if web.WantsFragment(c) {
		return r.Site.Fragment(c, view.ImportedStep(page))
	}
	return r.Site.Page(c, http.StatusOK, view.ImportedPage(page))
}
