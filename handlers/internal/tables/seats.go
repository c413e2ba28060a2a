package tables

import (
	"fmt"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/handlers/internal/web"
)

var newTables = web.Limit{What: "new tables from one address", Burst: 200, PerMinute: 200}

func (r *Routes) create(c echo.Context) error {
	g, err := web.ChosenGame(c, r.Games)
	if err != nil {
		return err
	}
	options, err := g.Rules.Configure(c.FormValue)
	if err != nil {
		return web.BadRequest(err.Error() + ".")
	}
	plan := func(here []table.Sitter) table.Plan { return table.Shorthand(g.Rules, options, here...) }
	if options.Opponent == game.Online {
		seats, bots, err := places(c, g.Rules)
		if err != nil {
			return err
		}
		plan = func(here []table.Sitter) table.Plan { return table.Hosted(here[0], seats, bots, options.Level()) }
	}
	if err := r.Site.Limits.Take(c, newTables, web.Address(c)); err != nil {
		return err
	}
	var t *table.Table
	err = r.sitDown(c, options.Opponent == game.Here, g.Rules.ID, func(here []table.Sitter) (err error) {
		t, err = r.Lobby.Set(g.Rules, options.Choices, plan(here))
		return err
	})
	if err != nil {
		return explain(c, err)
	}
	return r.toTable(c, t)
}

// places reads how many seats a table between devices has, and how many of them bots take.
func places(c echo.Context, rules *game.Rules) (seats, bots int, err error) {
	const tooMany = game.MostSeats + 1
	most := max(rules.Seats, rules.MostSeats)
	if seats, err = web.Number(c, "seats", rules.Seats, tooMany); err != nil || seats < 2 || seats > most {
		return 0, 0, web.BadRequest(fmt.Sprintf("seats must be at least 2, and for %s at most %d.", rules.Name, most))
	}
	if bots, err = web.Number(c, "bots", 0, tooMany); err != nil || bots >= seats {
		return 0, 0, web.BadRequest(fmt.Sprintf("With %d seats, one of them yours, bots must be from 0 to %d.", seats, seats-1))
	}
	return seats, bots, nil
}

func (r *Routes) sitDown(c echo.Context, both bool, g game.ID, sit func([]table.Sitter) error) error {
	if err := r.Site.StartSession(c); err != nil {
		return err
	}
	return r.Seating.SitDown(c.Request().Context(), web.Browser(c), both, g, sit)
}

func (r *Routes) join(c echo.Context, t *table.Table) error {
	if err := r.sitDown(c, false, t.Game(), func(here []table.Sitter) error { return t.Sit(here[0]) }); err != nil {
		return err
	}
	return r.toTable(c, t)
}

func (r *Routes) leave(c echo.Context, t *table.Table) error {
	s, err := t.Look(web.Browser(c))
	if err == nil && len(s.Mine) > 0 {
		err = t.Press(table.Sender{Browser: web.Browser(c)}, []table.Press{{Move: game.NewMove(s.Mine[0], game.Leave)}})
	}
	if err != nil {
		return err
	}
	_, _ = t.Look("") // waits for any result to be stored, so that the next page has it
	return r.Site.Redirect(c, "/")
}

func (r *Routes) swap(c echo.Context, t *table.Table) error {
	if err := t.Swap(web.Browser(c)); err != nil {
		return err
	}
	return r.toTable(c, t)
}
