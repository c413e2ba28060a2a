package tables_test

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
	"slapjack/handlers/internal/sitetest"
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
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for _, size := range []int{12, 24, 52} {
			var fresh, afterAMiss [2]string
			for i := range 2 {
				s.NextSeed(i + 1)
				path := v.Sit("game", "memory", "opponent", "none", "size", fmt.Sprint(size))
				page := v.Get(path).WantCount("[data-slot]", size).WantCount("[data-card]", 0)
				fresh[i] = strings.ReplaceAll(page.Body, strings.TrimPrefix(path, "/t/"), "")

				pairs := memoryPairs(t, i+1, fmt.Sprint(size))
				v.Play(path, memoryFlips(1, pairs[0], pairs[2])...).WantCount("[data-slot] [data-card]", 2)
				sitetest.Wait(time.Second)
				afterAMiss[i] = v.Get(path, "HX-Request", "true").Body
			}
			if fresh[0] != fresh[1] || afterAMiss[0] != afterAMiss[1] {
				t.Errorf("two boards of %d differ", size)
			}
		}
	})
}

func TestMemoryTakesFastClicksInOrder(t *testing.T) {
	t.Parallel()
	pairs := memoryPairs(t, 1, "52")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit("game", "memory")
		v.Play(path, memoryFlips(1, pairs[0], pairs[0])...).WantCount("[data-card]", 1).
			WantAttr(`[data-seat="1"]`, "data-score", "0").WantText(`[data-seat="1"]`, "0 tries")
		v.Play(path, memoryFlips(1, pairs[2], pairs[4])...).WantCount("[data-card]", 2).
			WantAttr("#table", "data-phase", "paused").WantCount("#board[aria-disabled]", 1)
		v.Get(path).WantCount("head noscript", 1)
		sitetest.Wait(time.Second)
		v.Get(path).WantCount("[data-card]", 0).WantAttr(`[data-slot="51"]`, "value", "2 flip 51").WantCount("head noscript", 0)
		v.Play(path, memoryFlips(2, pairs[:2]...)...).WantCount(".paired", 2).WantAttr(`[data-seat="2"]`, "data-score", "10")
		v.Play(path, "2 flip 52").WantText("#message", "0 to 51")
		for _, line := range []string{"2 flip", "2 flip -1", "2 flip one", "2 flip 1 2"} {
			v.Play(path, line).WantStatus(http.StatusBadRequest)
		}
		v.Post("/tables", "game", "memory", "size", "13").WantStatus(http.StatusBadRequest).WantText("#problem", "12, 24, 52")
	})
}

func TestMemoryAcrossDevices(t *testing.T) {
	t.Parallel()
	pairs := memoryPairs(t, 2, "12")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest := s.Visitor(), s.Visitor()
		path := host.Sit("game", "memory", "opponent", "online", "size", "12")
		host.Play(path, "1 flip 0").WantCount("[data-card]", 0).WantCount("#board[aria-disabled]", 1)
		guest.Post(path + "/join").Location()
		pushes := guest.Watch(path)
		guest.Play(path, "2 flip 0").WantText("#message", "Not yet").WantCount("#board[aria-disabled]", 1)
		guest.Play(path, "1 flip 0").WantStatus(http.StatusForbidden)
		host.Play(path, memoryFlips(1, pairs[0], pairs[2])...)
		pushes.Latest().WantCount("[data-card]", 2)
		sitetest.Wait(time.Second)
		pushes.Latest().WantCount("#board:not([aria-disabled]) [name=move]", 12)
		guest.Play(path, memoryFlips(2, pairs...)...).WantAttr("#table", "data-winner", "2").WantText("#result", "Player 2 wins!", "6 tries")
	})
}

func TestMemorySurvivesARestartAndStoresItsRecord(t *testing.T) {
	t.Parallel()
	pairs := memoryPairs(t, 1, "52")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit("game", "memory", "opponent", "none")
		v.Play(path, memoryFlips(1, pairs[0], pairs[1], pairs[2], pairs[4])...)
		s.Restart()
		v.Get(path).WantCount("[data-card]", 4).WantAttr("#table", "data-phase", "paused")
		v.Watch(path)
		sitetest.Wait(75700 * time.Millisecond)
		over := v.Play(path, memoryFlips(1, pairs[2:]...)...).WantAttr(`[data-seat="1"]`, "data-score", "260").
			WantText("#message", "260 points in 27 tries and 1:15").WantText("#again", "Play again")
		if score := sitetest.GameBehindReplayLink(s, over).Seats[0].Score; score.Measures["solo tries 52"] != 27 {
			t.Errorf("stored %+v", score)
		}
		v.Get("/history").WantText("[data-result]", "Cleared", "1:15").WantText(".tally", "1 game").WantNoText(".cells, .history", "0 wins", "No result")
		v.Get("/history.csv").WantText("body", ",75,")
		over.WantNoText("#table", "0 wins")
		replay := over.AttrOf("#replay-link", "href")
		v.Get(replay+"?step=1").WantCount("[data-card]", 1).WantCount("[name=move]", 0)
		v.Get(replay+"?step=999").WantCount("[data-card]", 52)
		v.Play(path, "1 again").WantCount("[data-card]", 0).WantText(`[data-seat="1"]`, "0 tries")
	})
}

func TestMemoryBestsGoOnTheProfileAndTheLeaderboard(t *testing.T) {
	t.Parallel()
	pairs := memoryPairs(t, 1, "12")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor().SignUpAs("Ada")
		board := func(opponent string, misses int, ending ...string) {
			s.NextSeed(1)
			path := v.Sit("game", "memory", "opponent", opponent, "size", "12")
			for range misses {
				v.Play(path, memoryFlips(1, pairs[0], pairs[2])...)
				sitetest.Wait(time.Second)
			}
			v.Play(path, ending...).WantAttr("#table", "data-phase", "over")
		}
		board("none", 3, memoryFlips(1, pairs...)...)
		board("none", 2, memoryFlips(1, pairs...)...)
		// Fewer tries, but one is unfinished and the other is not alone.
		board("none", 1, "1 leave")
		board("here", 0, memoryFlips(1, pairs...)...)

		v.Get("/history").WantCount("[data-result=none]", 3).WantText("[data-result=win]", "60 points, 6 tries, 12 cards")
		stranger := s.Visitor()
		stranger.Get("/players/Ada").WantText(`dt:contains("Fewest tries") + dd`, "8").WantCount(`dt:contains("Fewest tries")`, 1).
			WantText(`dt:contains("Best time, 12 cards") + dd`, "0:02")
		stranger.Get("/leaderboard?game=memory").WantText(`section:contains("Fewest tries, 12 cards") tbody td:last-child`, "8")
	})
}

func TestMemoryBotsTakeTheirTurns(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for _, level := range game.BotLevel.Values {
			v := s.Visitor()
			path := v.Sit("game", "memory", "opponent", "bot", "level", level.Name, "size", "12")
			a := v.Get(path)
			for step := 0; a.AttrOf("#table", "data-phase") != "over"; step++ {
				if step == 2000 {
					t.Fatalf("a game against the %s bot does not end", level.Name)
				}
				// The player turns the first cards on offer, and so soon stops finding pairs.
				if flip := a.AttrOf("#board:not([aria-disabled]) [name=move]", "value"); flip != "" {
					a = v.Play(path, flip)
				} else {
					sitetest.Wait(time.Second)
					a = v.Get(path, "HX-Request", "true")
				}
			}
			if bot := sitetest.GameBehindReplayLink(s, a).Seats[1]; bot.Measures["pairs"] == 0 {
				t.Errorf("the %s bot found nothing: %+v", level.Name, bot)
			}
		}
	})
}
