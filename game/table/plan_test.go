package table_test

import (
	"fmt"
	"testing"

	"slapjack/game/gametest"
	"slapjack/game/lucky7"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/tabletest"
)

func TestAPlanKeepsPlacesAndMixesBots(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		ada := r.Sitter("ada")
		// Whoever makes this table does not sit at it.
		at, err := casual.Set(r.Lobby, lucky7.Rules, gametest.Options(r, lucky7.Rules).Choices, table.Plan{{KeptFor: ada.Player.ID}, {Bot: "easy"}, {}, {Bot: "hard"}})
		r.Must(err)
		r.Must(r.Join(at.Code(), "ben"))
		tabletest.Want(r, "a stranger", r.Join(at.Code(), "cy"), table.ErrNoFreeSeat)
		r.ShutDown()
		r.Open()
		r.Must(r.Join(at.Code(), "ada"))

		s := r.Play(at.Code(), "ben", "1 start")
		tabletest.Want(r, "the seats", fmt.Sprint(s.Name(1), s.Name(2), s.Name(3), s.Name(4)), "Player 1 Player 2 Easy bot Hard bot")
		tabletest.Want(r, "what the rules are told", fmt.Sprint(s.Options.Levels, s.Underway()), "[  easy hard] true")
	}, lucky7.Rules)
}

func TestAPlanMustSuitTheGame(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		ada := table.Place{Sitter: r.Sitter("ada")}
		for _, plan := range []table.Plan{nil, {ada}, {{Bot: "easy"}, {Bot: "easy"}}, append(make(table.Plan, 8), ada)} {
			_, err := casual.Set(r.Lobby, slapjack.Rules, gametest.Options(r, slapjack.Rules).Choices, plan)
			tabletest.Want(r, fmt.Sprint(plan), err, table.ErrBadPlan)
		}
	})
}
