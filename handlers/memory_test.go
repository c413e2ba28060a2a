package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
	"slapjack/game/memory"
)

// memoryPairs lists the slots of a seed's board so that each two in a row are a pair, and
// pairs in a row are of different ranks.
func memoryPairs(t *testing.T, seed int, size string) []int {
	t.Helper()
	var byRank [cards.King + 1][]int
	fresh := func() game.State {
		return memory.Rules.New(gametest.Options(t, memory.Rules, "size", size), gametest.Seed(seed))
	}
	for slot, flip := range fresh().Moves(1) {
		state := fresh()
		if err := state.Apply(flip, 0); err != nil {
			t.Fatal(err)
		}
		rank := state.View(1).(memory.View).Slots[slot].Card.Rank()
		byRank[rank] = append(byRank[rank], slot)
	}
	var order []int
	for _, from := range []int{0, 2} {
		for _, slots := range byRank {
			if len(slots) > from {
				order = append(order, slots[from:from+2]...)
			}
		}
	}
	return order
}

func memoryFlips(seat int, slots ...int) []string {
	moves := make([]string, len(slots))
	for i, slot := range slots {
		moves[i] = fmt.Sprint(seat, " flip ", slot)
	}
	return moves
}

func TestMemoryMarkupTellsNothingOfAFaceDownCard(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for _, size := range []int{12, 24, 52} {
			var fresh, afterAMiss [2]string
			for i := range 2 {
				s.nextSeed(i + 1)
				path := v.sit("game", "memory", "opponent", "none", "size", fmt.Sprint(size))
				page := v.get(path).wantCount("[data-slot]", size).wantCount("[data-card]", 0)
				fresh[i] = strings.ReplaceAll(page.body, strings.TrimPrefix(path, "/t/"), "")

				pairs := memoryPairs(t, i+1, fmt.Sprint(size))
				v.play(path, memoryFlips(1, pairs[0], pairs[2])...).wantCount("[data-slot] [data-card]", 2)
				wait(time.Second)
				afterAMiss[i] = v.get(path, "HX-Request", "true").body
			}
			if fresh[0] != fresh[1] || afterAMiss[0] != afterAMiss[1] {
				t.Errorf("two boards of %d differ", size)
			}
		}
	})
}

func TestMemoryTakesFastClicksInOrder(t *testing.T) {
	pairs := memoryPairs(t, 1, "52")
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit("game", "memory")
		v.play(path, memoryFlips(1, pairs[0], pairs[0])...).wantCount("[data-card]", 1).
			wantAttr(`[data-seat="1"]`, "data-score", "0").wantText(`[data-seat="1"]`, "0 tries")
		v.play(path, memoryFlips(1, pairs[2], pairs[4])...).wantCount("[data-card]", 2).
			wantAttr("#table", "data-phase", "paused").wantCount("#board [name=move]", 0)
		v.get(path).wantCount("head noscript", 1)
		wait(time.Second)
		v.get(path).wantCount("[data-card]", 0).wantAttr(`[data-slot="51"]`, "value", "2 flip 51").wantCount("head noscript", 0)
		v.play(path, memoryFlips(2, pairs[:2]...)...).wantCount(".paired", 2).wantAttr(`[data-seat="2"]`, "data-score", "10")
		v.play(path, "2 flip 52").wantText("#message", "0 to 51")
		for _, line := range []string{"2 flip", "2 flip -1", "2 flip one", "2 flip 1 2"} {
			v.play(path, line).wantStatus(http.StatusBadRequest)
		}
		v.post("/tables", "game", "memory", "size", "13").wantStatus(http.StatusBadRequest).wantText("#problem", "12, 24, 52")
	})
}

func TestMemoryAcrossDevices(t *testing.T) {
	pairs := memoryPairs(t, 2, "12")
	onFakeClock(t, func(s *testSite) {
		host, guest := s.visitor(), s.visitor()
		path := host.sit("game", "memory", "opponent", "online", "size", "12")
		host.play(path, "1 flip 0").wantCount("[data-card]", 0).wantCount("#board [name=move]", 0)
		guest.post(path + "/join").location()
		pushes := guest.watch(path)
		guest.play(path, "2 flip 0").wantText("#message", "Not yet").wantCount("#board [name=move]", 0)
		guest.play(path, "1 flip 0").wantStatus(http.StatusForbidden)
		host.play(path, memoryFlips(1, pairs[0], pairs[2])...)
		pushes.latest().wantCount("[data-card]", 2)
		wait(time.Second)
		pushes.latest().wantCount("#board [name=move]", 12)
		guest.play(path, memoryFlips(2, pairs...)...).wantAttr("#table", "data-winner", "2").wantText(".memory-cheer", "Player 2 wins!")
	})
}

func TestMemorySurvivesARestartAndStoresItsRecord(t *testing.T) {
	pairs := memoryPairs(t, 1, "52")
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit("game", "memory", "opponent", "none")
		v.play(path, memoryFlips(1, pairs[0], pairs[1], pairs[2], pairs[4])...)
		s.restart()
		v.get(path).wantCount("[data-card]", 4).wantAttr("#table", "data-phase", "paused")
		wait(75700 * time.Millisecond)
		over := v.play(path, memoryFlips(1, pairs[2:]...)...).wantAttr(`[data-seat="1"]`, "data-score", "260").
			wantText("#message", "260 points in 27 tries and 1:15").wantText("#again", "Play again")
		if score := gameBehindReplayLink(s, over).Seats[0].Score; score.Measures["solo tries 52"] != 27 {
			t.Errorf("stored %+v", score)
		}
		v.get("/history").wantText("[data-result]", "1:15")
		replay := over.attr("#replay-link", "href")
		v.get(replay+"?step=1").wantCount("[data-card]", 1).wantCount("[name=move]", 0)
		v.get(replay+"?step=999").wantCount("[data-card]", 52)
		v.play(path, "1 again").wantCount("[data-card]", 0).wantText(`[data-seat="1"]`, "0 tries")
	})
}

func TestMemoryBestsGoOnTheProfileAndTheLeaderboard(t *testing.T) {
	pairs := memoryPairs(t, 1, "12")
	onFakeClock(t, func(s *testSite) {
		v := s.visitor().signUpAs("Ada")
		board := func(opponent string, misses int, ending ...string) {
			s.nextSeed(1)
			path := v.sit("game", "memory", "opponent", opponent, "size", "12")
			for range misses {
				v.play(path, memoryFlips(1, pairs[0], pairs[2])...)
				wait(time.Second)
			}
			v.play(path, ending...).wantAttr("#table", "data-phase", "over")
		}
		board("none", 3, memoryFlips(1, pairs...)...)
		board("none", 2, memoryFlips(1, pairs...)...)
		// Fewer tries, but one is unfinished and the other is not alone.
		board("none", 1, "1 leave")
		board("here", 0, memoryFlips(1, pairs...)...)

		v.get("/history").wantCount("[data-result=none]", 3).wantText("[data-result=win]", "60 points, 6 tries, 12 cards")
		stranger := s.visitor()
		stranger.get("/players/Ada").wantText(`dt:contains("Fewest tries") + dd`, "8").wantCount(`dt:contains("Fewest tries")`, 1).
			wantText(`dt:contains("Best time, 12 cards") + dd`, "0:02")
		stranger.get("/leaderboard?game=memory").wantText(`section:contains("Fewest tries, 12 cards") tbody td:last-child`, "8")
	})
}

func TestMemoryBotsTakeTheirTurns(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		for _, level := range game.BotLevel.Values {
			v := s.visitor()
			path := v.sit("game", "memory", "opponent", "bot", "level", level.Name, "size", "12")
			a := v.get(path)
			for step := 0; a.attr("#table", "data-phase") != "over"; step++ {
				if step == 2000 {
					t.Fatalf("a game against the %s bot does not end", level.Name)
				}
				// The player turns the first cards on offer, and so soon stops finding pairs.
				if flip := a.attr("#board [name=move]", "value"); flip != "" {
					a = v.play(path, flip)
				} else {
					wait(time.Second)
					a = v.get(path, "HX-Request", "true")
				}
			}
			if bot := gameBehindReplayLink(s, a).Seats[1]; bot.Measures["pairs"] == 0 {
				t.Errorf("the %s bot found nothing: %+v", level.Name, bot)
			}
		}
	})
}
