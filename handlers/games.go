package handlers

import (
	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/days"
	"slapjack/game/table/match"
	"slapjack/views/blackjack"
	"slapjack/views/checkers"
	"slapjack/views/lucky7"
	"slapjack/views/memory"
	"slapjack/views/slapjack"
	"slapjack/views/ui/felt"
)

// games is the list of games. The first leads the landing page.
var games = felt.Games{slapjack.Game, lucky7.Game, checkers.Game, memory.Game, blackjack.Game}

// Formats is the list of the kinds of table. A saved table is of the first that can read it.
var Formats = []table.Reader{match.Read, days.Read, casual.Read}

// Games returns the rules of every game.
func Games() []*game.Rules {
	rules := make([]*game.Rules, len(games))
	for i, g := range games {
		rules[i] = g.Rules
	}
	return rules
}
