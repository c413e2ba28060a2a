package table

import (
	"errors"
	"slices"

	"slapjack/game"
)

// Sitter is a player who takes a seat from one of a browser's chairs.
type Sitter struct {
	Browser Browser
	// Chair is past the browser's own two for a third or a fourth player at it.
	Chair  int
	Player Player
	// Emblem is the one that they would like.
	Emblem string
}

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

// Shorthand is the plan that an opponent stands for, with the people at one browser.
func Shorthand(rules *game.Rules, o game.Options, here ...Sitter) Plan {
	switch o.Opponent {
	case game.Here:
		return Plan{{Sitter: here[0]}, {Sitter: here[1]}}
	case game.Computer:
		return Plan{{Sitter: here[0]}, {Bot: o.Level()}}
	case game.Online:
		return Mixed(here[:1], rules.Seats, 0, "")
	default:
		return Plan{{Sitter: here[0]}}
	}
}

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

func (p Plan) fits(rules *game.Rules) bool {
	return slices.ContainsFunc(p, func(place Place) bool { return place.Bot == "" }) &&
		len(p) <= max(rules.Seats, rules.MostSeats) && slices.Contains(rules.Opponents, p.Opponent()) &&
		(len(p) > 1 || p.Opponent() == game.Solo)
}

func (t *Table) follow(p Plan) {
	for _, place := range p {
		switch {
		case place.Bot != "":
			t.addBot(place.Bot)
		case place.Browser != "":
			s := t.addPerson(place.Sitter)
			if s.Alias = place.Alias; place.Devices != nil {
				s.Devices = slices.Clone(place.Devices)
			}
			if t.rules.HeadStarts {
				s.HeadStart = place.HeadStart
			}
		default:
			t.Vacancies = append(t.Vacancies, place.KeptFor)
		}
	}
}
