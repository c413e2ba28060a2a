package handlers

import (
	"net/http"
	"testing"

	"slapjack/game/gametest"
)

func TestEveryGameConforms(t *testing.T) {
	for _, rules := range Games() {
		t.Run(string(rules.ID), func(t *testing.T) { gametest.Conform(t, rules, 4, gametest.Probe{}) })
	}
}

func TestEveryGameHasItsPages(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		for _, g := range games {
			v := s.visitor()
			v.get("/").wantCount(`input[name=game][value=`+string(g.Rules.ID)+`]`, 1)
			v.get("/rules/"+string(g.Rules.ID)).wantStatus(http.StatusOK).wantText("h1", g.Rules.Name)
			for _, l := range g.Links {
				v.get(l.Path).wantStatus(http.StatusOK)
			}
			for _, opponent := range g.Rules.Opponents {
				path := v.sit("game", string(g.Rules.ID), "opponent", string(opponent))
				v.get(path).wantAttr("#table", "data-game", string(g.Rules.ID)).wantAttr(`[data-seat="1"]`, "data-wins", "0").wantCount("#message", 1)
				s.visitor().get(path).wantStatus(http.StatusOK).wantCount(`#moves [name=move]:not([disabled])`, 0)
			}
		}
	})
}
