package table

import (
	"fmt"
	"testing"

	"slapjack/game/gametest"
	"slapjack/game/lucky7"
	"slapjack/game/slapjack"
)

func (r *room) sitter(b Browser) Sitter { return Sitter{Browser: b, Player: r.party(b).Players[0]} }

func TestAPlanKeepsPlacesAndMixesBots(t *testing.T) {
	inRoom(t, func(r *room) {
		ada, ben := r.sitter("ada"), r.sitter("ben")
		// Whoever makes this table does not sit at it.
		table, err := r.Set(lucky7.Rules, gametest.Options(r, lucky7.Rules).Choices, Plan{{KeptFor: ada.Player.ID}, {Bot: "easy"}, {}, {Bot: "hard"}})
		r.must(err)
		r.must(table.Sit(ben))
		want(r, "a stranger", table.Sit(r.sitter("cy")), ErrNoFreeSeat)
		r.shutDown()
		r.open()
		r.must(r.table(table.Code()).Sit(ada))

		s := r.play(table.Code(), "ben", "1 start")
		want(r, "the seats", fmt.Sprint(s.Name(1), s.Name(2), s.Name(3), s.Name(4)), "Player 1Player 2Easy botHard bot")
		want(r, "what the rules are told", fmt.Sprint(s.Options.Levels, s.Underway), "[  easy hard] true")
	}, lucky7.Rules)
}

func TestAPlanMustSuitTheGame(t *testing.T) {
	inRoom(t, func(r *room) {
		ada := Place{Sitter: r.sitter("ada")}
		for _, plan := range []Plan{nil, {ada}, {{Bot: "easy"}, {Bot: "easy"}}, append(make(Plan, 8), ada)} {
			_, err := r.Set(slapjack.Rules, gametest.Options(r, slapjack.Rules).Choices, plan)
			want(r, fmt.Sprint(plan), err, ErrBadPlan)
		}
	})
}
