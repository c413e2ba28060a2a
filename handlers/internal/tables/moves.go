package tables

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
)

const (
	maxBatch = 100
	// maxID is the longest Idempotency-Key or Tab header.
	maxID = 64
)

var movesPerBrowser = web.Limit{What: "moves from one browser", Burst: 300, PerMinute: 3600}

func (r *Routes) play(c echo.Context, t *table.Table) error {
	defer r.Answered(web.Arrived(c))
	form := c.Request().PostForm
	presses, err := r.parsePresses(t.Game(), form["move"], form["seen"])
	if err != nil {
		return err
	}
	if err := timePads(presses, form["at"]); err != nil {
		return err
	}
	since, err := parseSince(form.Get("since"))
	if err != nil {
		return err
	}
	from, err := sender(c)
	if err != nil {
		return err
	}
	if from.Browser != "" {
		if err := r.Site.Limits.TakeN(c, movesPerBrowser, string(from.Browser), len(presses)); err != nil {
			return err
		}
	}
	waited := time.Since(web.Arrived(c))
	from.Arrived = r.Lobby.Now().Add(-waited)
	if err := r.press(c, t, from, presses); err != nil {
		return err
	}
	r.keepEmblems(c, t, presses)
	if !web.WantsFragment(c) {
		return r.toTable(c, t)
	}
	return web.HTML(c, http.StatusOK, func(html *bytes.Buffer) error {
		// A refusal has no new version.
		_, err := r.update(html, t, reader{from.Browser, lensOf(c), web.Language(c)}, since, afresh)
		return err
	})
}

// parseSince reads the version that a page has. Without one, it gets the whole table.
func parseSince(text string) (int64, error) {
	since, err := strconv.ParseUint(cmp.Or(text, "0"), 10, 63)
	if err != nil {
		return 0, web.BadRequest(phrase.Of("{Field} must be a whole number from 0.", "since"))
	}
	return int64(since), nil
}

func (r *Routes) keepEmblems(c echo.Context, t *table.Table, presses []table.Press) {
	for _, p := range slices.Backward(presses) {
		if p.Verb != game.Emblem {
			continue
		}
		s, err := t.Look(web.Browser(c))
		if err == nil && s.Holds(p.Seat) {
			r.keepEmblem(c, s.Seats[p.Seat-1].Player.ID, s.Seats[p.Seat-1].Emblem)
		}
		return
	}
}

func sender(c echo.Context) (table.Sender, error) {
	header := c.Request().Header
	from := table.Sender{Browser: web.Browser(c), Tab: header.Get("Tab"), Batch: header.Get("Idempotency-Key")}
	if len(from.Tab) > maxID || len(from.Batch) > maxID {
		return from, web.BadRequest(phrase.Of("The Idempotency-Key and Tab headers are at most {Most} characters long.", maxID))
	}
	return from, nil
}

func (r *Routes) parsePresses(id game.ID, lines, seen []string) ([]table.Press, error) {
	switch {
	case len(lines) == 0:
		return nil, web.BadRequest(phrase.Of(`Send at least one "move" field, such as "1 play".`))
	case len(lines) > maxBatch:
		return nil, web.BadRequest(phrase.Of("A batch holds at most {Most} moves.", maxBatch))
	case len(seen) > 1 && len(seen) != len(lines):
		return nil, web.BadRequest(phrase.Of(`Send one "seen" field for the batch, one for each move, or none.`))
	}
	presses := make([]table.Press, len(lines))
	for i, line := range lines {
		var err error
		presses[i].Move, err = r.parseMove(id, line)
		if err == nil && len(seen) > 0 {
			presses[i].Seen, err = table.ParseSituation(seen[i%len(seen)])
		}
		if err != nil {
			return nil, web.Mistaken(err)
		}
	}
	return presses, nil
}

// parseMove reads a line by the verbs of the table's own game. A move of another game is still
// a move, which the rules refuse.
func (r *Routes) parseMove(id game.ID, line string) (game.Move, error) {
	own, _ := r.Games.Find(id) // tables are made only from the list
	m, err := own.Rules.Verbs.Parse(line)
	if errors.Is(err, game.ErrUnknownVerb) {
		for _, other := range r.Games {
			if foreign, err := other.Rules.Verbs.Parse(line); err == nil {
				return foreign, nil
			}
		}
	}
	return m, err
}
