package tables

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui/setup"
)

func (r *Routes) create(c echo.Context) error {
	g, err := r.Site.OfferedGame(c, r.Games)
	if err != nil {
		return err
	}
	form, err := c.FormParams()
	if err != nil {
		return err
	}
	options, err := g.Rules.Configure(func(name string) string { return web.Answer(form, g.Rules, name) })
	var size lineUp
	if err == nil {
		err = addMatch(form, options)
	}
	if err == nil {
		size, err = lineUpIn(form, g.Rules, options)
	}
	if err == nil && options.Opponent == game.Online {
		size.days, err = seating.Days(c, g.Rules)
	}
	if err == nil && size.days > 0 && size.bots > 0 {
		err = &game.Mistake{Field: "bots", Why: phrase.Of("A game by days is between two people")}
	}
	if mistake, ok := errors.AsType[*game.Mistake](err); ok {
		problem := &web.Problem{Status: http.StatusBadRequest, Title: phrase.Of("That will not work"), Detail: phrase.Of("{Cause}.", mistake)}
		problem.Page = setup.Page(g, setup.Form{Chosen: form, Mistake: mistake})
		return problem
	}
	if err := r.seatChosen(c, form["player"]); err != nil {
		return err
	}
	if size.days > 0 {
		return r.Seating.ByDays(c, r.Site, g.RulesPath(), func() error { return r.lay(c, g.Rules, options, size) })
	}
	return r.lay(c, g.Rules, options, size)
}

func (r *Routes) lay(c echo.Context, rules *game.Rules, options game.Options, size lineUp) error {
	if err := r.Site.Limits.Take(c, seating.NewTables, web.Address(c)); err != nil {
		return err
	}
	var t *table.Table
	err := r.sitDown(c, size.here, rules.ID, func(here []table.Sitter) (err error) {
		t, err = r.Seating.Set(rules, options.Choices, table.Mixed(here, size.seats, size.bots, options.Level()), size.days)
		form := c.Request().Form
		if err == nil && form.Has("remember") {
			r.remember(c, here[0].Player.ID, rules, form)
		}
		return err
	})
	if err != nil {
		return explain(c, err)
	}
	return r.toTable(c, t)
}

// lineUp counts a new table's places, and how many of them go to bots and to people at this browser.
// days is the time for a move, or 0.
type lineUp struct{ seats, bots, here, days int }

// addMatch puts the length of a match among the choices, unless the games are single ones.
func addMatch(form url.Values, o game.Options) error {
	chosen, err := game.Choose([]game.Choice{game.MatchChoice}, form.Get)
	bestOf := chosen[game.MatchChoice.Name]
	if err == nil && bestOf != game.MatchChoice.Default {
		o.Choices[game.MatchChoice.Name] = bestOf
	}
	return err
}

func lineUpIn(form url.Values, rules *game.Rules, o game.Options) (l lineUp, err error) {
	opponent := o.Opponent
	notForTwo := &game.Mistake{Field: game.MatchChoice.Name, Why: phrase.Of("A match is between two seats")}
	if opponent == game.Solo && o.BestOf() > 1 {
		return l, notForTwo
	}
	if opponent == game.Solo {
		return lineUp{seats: 1, here: 1}, nil
	}
	number := func(name string, usual, least, most int, why phrase.Message) int {
		n, mistake := web.Count(form, name, usual, least, most, why)
		err = cmp.Or(err, mistake)
		return n
	}
	most := max(rules.Seats, rules.MostSeats)
	if opponent != game.Computer {
		l.bots = number("bots", 0, 0, most-1, phrase.Of("For {Game}, bots must be from 0 to {Most}", phrase.Key(rules.Name), most-1))
	}
	usual := map[game.Opponent]int{game.Here: 2 + l.bots, game.Computer: 2, game.Online: max(rules.Seats, min(most, 2+l.bots))}[opponent]
	if o.BestOf() > 1 {
		usual = 2
	}
	l.seats = number("seats", usual, 2, most, phrase.Of("For {Game}, seats must be at least 2 and at most {Most}", phrase.Key(rules.Name), most))
	l.here = 1
	switch opponent {
	case game.Computer:
		l.bots = l.seats - 1
	case game.Here:
		l.here = l.seats - l.bots
	}
	switch {
	case err != nil:
	case l.bots >= l.seats:
		err = &game.Mistake{Field: "bots", Why: phrase.Of("With {Seats} seats, one of them yours, bots must be from 0 to {Most}", l.seats, l.seats-1)}
	case o.BestOf() > 1 && l.seats != 2:
		err = notForTwo
	case l.here > seats.MostAtOneDevice:
		err = &game.Mistake{Field: "seats", Why: phrase.Of("At most four people can share a device. Give the other seats to bots, or play with friends on their own devices")}
	}
	return l, err
}

// remember keeps a set-up for the next time. The table does not depend on it.
func (r *Routes) remember(c echo.Context, player game.PlayerID, rules *game.Rules, form url.Values) {
	kept := url.Values{}
	for _, name := range []string{"preset", "seats", game.MatchChoice.Name} {
		kept.Set(name, web.Clip(form.Get(name), 20))
	}
	for _, choice := range rules.Choices {
		if form.Has(choice.Name) {
			kept.Set(choice.Name, web.Clip(web.Answer(form, rules, choice.Name), 100))
		}
	}
	_, err := store.SetUpsNote.Update(c.Request().Context(), r.Store, player, func(all *map[game.ID]url.Values) {
		if *all == nil {
			*all = map[game.ID]url.Values{}
		}
		(*all)[rules.ID] = kept
	})
	if err != nil {
		r.Site.Log.Warn("a set-up could not be remembered", "error", err)
	}
}
