package handlers_test

import (
	"net/http"
	"testing"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
)

func TestEveryGameConforms(t *testing.T) {
	t.Parallel()
	for _, rules := range handlers.Games() {
		t.Run(string(rules.ID), func(t *testing.T) { gametest.Conform(t, rules, 4, gametest.Probe{}) })
	}
}

func TestEveryGameHasItsPages(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for _, g := range handlers.Listed {
			v := s.Visitor()
			v.Get("/").WantCount(`.tile[href="`+g.RulesPath()+`"]`, 1)
			v.Get("/rules/"+string(g.Rules.ID)).WantStatus(http.StatusOK).WantText("h1", g.Rules.Name)
			for _, l := range g.Links {
				v.Get(l.Path).WantStatus(http.StatusOK)
			}
			for _, opponent := range g.Rules.Opponents {
				path := v.Sit("game", string(g.Rules.ID), "opponent", string(opponent))
				v.Get(path).WantAttr("#table", "data-game", string(g.Rules.ID)).WantAttr(`[data-seat="1"]`, "data-wins", "0").WantCount("#message", 1)
				s.Visitor().Get(path).WantStatus(http.StatusOK).WantCount(`#moves [name=move]:not([disabled])`, 0)
			}
		}
	})
}

func TestEveryGameStillPlaysItsFirstVersion(t *testing.T) {
	t.Parallel()
	for _, rules := range handlers.Games() {
		giveUp := map[bool]string{true: "0 1 cashout\n", false: "0 2 resign\n"}[rules.Seats == 1]
		for version := 1; version <= rules.Version; version++ {
			state, err := rules.Replay(game.Tape{Version: version, Options: gametest.Options(t, rules), Log: game.Log(giveUp)}, nil)
			if err != nil {
				t.Fatal(err)
			}
			if r, over := state.Result(); !over || (r.Ending == game.Unplayed) != (version > 1) {
				t.Errorf("%s, version %d: %s", rules.ID, version, gametest.Describe(r))
			}
		}
	}
}
