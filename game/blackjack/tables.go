package blackjack

import (
	"slices"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/phrase"
)

// Help is how much the coach says during a sitting.
type Help int

// The kinds of help. Each includes those before it.
const (
	AtTheEnd Help = iota
	AfterMistakes
	BeforeDecisions
)

func (h Help) String() string { return string(h.Said()) }

// Said is what the coach does.
func (h Help) Said() phrase.Key {
	return [...]phrase.Key{"silent until the sitting ends", "explains each mistake afterwards", "shows the best play before each decision"}[h]
}

// Table is one of the three tables.
type Table struct {
	Level game.Level
	Name  string
	solver.Rules
	Help Help
}

// Tables lists the tables from easy to hard.
var Tables = []Table{
	{game.Easy, "Easy", solver.Rules{Decks: 1, Surrender: true, Natural: solver.ThreeToTwo}, BeforeDecisions},
	{game.Medium, "Medium", solver.Standard, AfterMistakes},
	{game.Hard, "Hard", solver.Rules{Decks: 8, HitsSoft17: true, Natural: solver.SixToFive}, AtTheEnd},
}

// FindTable returns the table of a level.
func FindTable(level game.Level) (Table, bool) {
	i := slices.IndexFunc(Tables, func(t Table) bool { return t.Level == level })
	if i < 0 {
		return Table{}, false
	}
	return Tables[i], true
}

func tableChoice() game.Choice {
	c := game.Choice{Name: "level", Label: "Table", Default: string(game.Medium)}
	for _, t := range Tables {
		c.Values = append(c.Values, game.Value{Name: string(t.Level), Label: t.Name})
	}
	return c
}
