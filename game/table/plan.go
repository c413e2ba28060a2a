package table

import (
	"errors"
	"slices"

	"slapjack/game"
)

// Place is one seat of a Plan: a person, a bot, a place kept for someone, or with none of
// those, an open one.
type Place struct {
	Sitter
	Bot     game.Level
	KeptFor game.PlayerID
	// Alias is what the person is called at this table alone.
	Alias string
	// HeadStart is in milliseconds.
	HeadStart int
	// Devices, if set, has all the browsers that may move for the person.
	Devices []Browser
	// Absent is a person who has yet to see the table.
	Absent bool
}

// Plan says who is to sit at a table. People are seated in its order, ahead of the bots.
type Plan []Place

// ErrBadPlan is returned for a plan that the game cannot be played with.
var ErrBadPlan = errors.New("the game cannot be played with those seats")

// Mixed is the plan with the people at one browser, some bots, and open places for the rest.
func Mixed(here []Sitter, seats, bots int, level game.Level) Plan {
	plan := slices.Concat(make(Plan, seats-bots), slices.Repeat(Plan{{Bot: level}}, bots))
	for i, who := range here {
		plan[i].Sitter = who
	}
	return plan
}

// Opponent is the kind of game that the plan makes, by which its results are counted.
func (p Plan) Opponent() game.Opponent {
	people := slices.DeleteFunc(slices.Clone(p), func(place Place) bool { return place.Bot != "" })
	switch {
	case slices.ContainsFunc(people, func(place Place) bool { return place.Browser == "" || place.Browser != people[0].Browser }):
		return game.Online
	case len(people) < len(p):
		return game.Computer
	case len(people) > 1:
		return game.Here
	default:
		return game.Solo
	}
}

func (p Plan) fits(rules *game.Rules, opponent game.Opponent) bool {
	return slices.ContainsFunc(p, func(place Place) bool { return place.Bot == "" }) &&
		len(p) <= max(rules.Seats, rules.MostSeats) && slices.Contains(rules.Opponents, opponent) &&
		(len(p) > 1 || opponent == game.Solo)
}

// follow seats a plan, and deals the first game.
func (g *Game) follow(p Plan) {
	for _, place := range p {
		switch {
		case place.Bot != "":
			g.AddBot(place.Bot)
		case place.Browser != "":
			s := g.AddPerson(place.Sitter, g.Now)
			s.Alias = place.Alias
			if place.Devices != nil {
				s.Devices = slices.Clone(place.Devices)
			}
			if g.Rules.HeadStarts {
				s.HeadStart = place.HeadStart
			}
		default:
			g.Vacancies = append(g.Vacancies, place.KeptFor)
		}
	}
	g.Deal()
	for _, place := range p {
		if !place.Absent {
			g.See(place.Browser)
		}
	}
}
