package blackjack

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	view "slapjack/views/blackjack"
)

// readDrill reads the drill's table, and the hand that was answered if there is a play.
func readDrill(c echo.Context) (view.Drilling, error) {
	d := view.Drilling{Played: solver.Play(web.Word(c, "play"))}
	var ok bool
	d.Table, ok = blackjack.FindTable(cmp.Or(game.Level(web.Word(c, "table")), game.Medium))
	if !ok {
		return d, web.BadRequest(phrase.Of("table must be one of: easy, medium, hard."))
	}
	if d.Played == "" && c.Request().Method == http.MethodGet {
		return d, nil
	}
	q, err := solver.ParseQuery(url.Values{"hand": {c.FormValue("hand")}, "up": {c.FormValue("up")}, "split": {c.FormValue("split")}})
	if err != nil {
		return d, web.Mistaken(err)
	}
	analysis, err := d.Table.Analyse(q.Situation)
	switch {
	case err != nil:
		return d, web.Mistaken(err)
	case !slices.Contains(d.Table.Plays(q.Situation), d.Played):
		return d, web.BadRequest(phrase.Of("That play is not open to this hand."))
	}
	d.Last = &analysis
	return d, nil
}

func (r *Routes) drill(c echo.Context) error {
	d, err := readDrill(c)
	if err != nil {
		return err
	}
	progress, err := r.progress(c)
	if err != nil {
		return err
	}
	d.Next, d.Missed = progress.NextDrill(d.Table, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return r.Site.Page(c, http.StatusOK, view.DrillPage(d, progress))
}

func (r *Routes) answerDrill(c echo.Context) error {
	d, err := readDrill(c)
	if err != nil {
		return err
	}
	// A page that has been answered already names an earlier tally.
	fresh := func(p lessons.Progress) bool {
		asked := web.Word(c, "asked")
		return asked == "" || asked == strconv.Itoa(p.Strategy.Asked)
	}
	hand := lessons.NewDrill(d.Table.Level, d.Last.Situation)
	if progress, err := r.progress(c); err != nil {
		return err
	} else if fresh(progress) && !progress.Asks(hand) {
		return web.BadRequest(phrase.Of("The drill's hands have two cards, unless they are your own from the table."))
	}
	then := fmt.Sprintf("%s?table=%s&hand=%s&up=%s&play=%s", view.DrillPath, d.Table.Level, d.Last.Hand, d.Last.Up, d.Played)
	if hand.AfterSplit {
		then += "&split=yes"
	}
	return r.record(c, then+"#drill", func(p *lessons.Progress) {
		if fresh(*p) {
			p.Drilled(hand, d.Played == d.Last.Options.Best())
		}
	})
}

// readCount reads the deal, which by default starts a new shoe, and any answer.
func readCount(c echo.Context) (view.Counting, error) {
	count := view.Counting{Deal: lessons.Deal{Shoe: rand.Uint32(), Size: 10}}
	deal := &count.Deal
	if echo.QueryParamsBinder(c).Uint32("shoe", &deal.Shoe).Int("from", &deal.From).Int("size", &deal.Size).BindError() != nil {
		return count, web.BadRequest(phrase.Of("shoe, from and size must be whole numbers."))
	}
	if err := deal.Check(); err != nil {
		return count, web.Mistaken(err)
	}
	count.Typed = typedIn(c, "said")
	if count.Typed != "" || c.Request().Method == http.MethodPost {
		var err error
		count.Said, err = lessons.ParseCount(count.Typed)
		if err != nil {
			count.Problem = phrase.Why(err)
		}
		count.Answered = count.Problem.IsZero()
	}
	return count, nil
}

func (r *Routes) counting(c echo.Context) error {
	count, err := readCount(c)
	if err != nil {
		return err
	}
	progress, err := r.progress(c)
	if err != nil {
		return err
	}
	status := http.StatusOK
	if !count.Problem.IsZero() {
		status = http.StatusBadRequest
	}
	return r.Site.Page(c, status, view.CountingPage(count, progress))
}

func (r *Routes) answerCount(c echo.Context) error {
	count, err := readCount(c)
	if err != nil {
		return err
	}
	if !count.Answered {
		return r.counting(c)
	}
	_, _, after := count.Deal.Cards()
	then := view.DealPath(count.Deal) + "&said=" + strconv.Itoa(count.Said) + "#drill"
	return r.record(c, then, func(p *lessons.Progress) { p.Counted(count.Deal, count.Said == after.Running) })
}
