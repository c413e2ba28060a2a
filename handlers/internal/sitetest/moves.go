package sitetest

import (
	"fmt"
	"math/rand/v2"

	"slapjack/game/checkers/board"
)

// RandomMove is a move for one of the first two seats of a table, given its view. The rules may refuse it.
func RandomMove(view Answer, rng *rand.Rand) (seat int, line string) {
	game, phase, turn := view.AttrOf("#table", "data-game"), view.AttrOf("#table", "data-phase"), view.AttrOf("#table", "data-turn")
	seat = 1 + rng.IntN(2)
	if game == "blackjack" || phase == "waiting" || turn == "1" {
		seat = 1
	} else if turn == "2" {
		seat = 2
	}
	var move string
	switch {
	case phase == "over":
		move = "again"
	case phase == "waiting":
		move = "start"
	case game == "checkers":
		p, _ := board.ParseFEN(view.AttrOf("[data-fen]", "data-fen")) // the table wrote it
		move = "move " + p.Moves()[rng.IntN(len(p.Moves()))].String()
	case game == "memory":
		move = fmt.Sprint("flip ", rng.IntN(max(1, view.Find("[data-slot]").Length())))
	case game == "blackjack":
		move = []string{"bet 10", "hit", "stand", "insure no"}[rng.IntN(4)]
	case game == "lucky7" || rng.IntN(12) == 0:
		move = "slap"
	default:
		move = "play"
	}
	return seat, fmt.Sprint(seat, " ", move)
}
