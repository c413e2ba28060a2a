package blackjack_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/gametest"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/sitetest"
)

const drillPath = "/blackjack/drills/strategy"

// sitThrough plays a whole sitting from a known shoe.
func sitThrough(v *sitetest.Visitor, level string, seed int, moves ...string) {
	v.NextSeed(seed)
	v.Play(v.Sit("game", "blackjack", "level", level), append(moves, "1 cashout")...)
	sitetest.Wait(time.Second)
}

func bestPlay(v *sitetest.Visitor, page sitetest.Answer) string {
	query := sitetest.Form("hand", page.AttrOf("[name=hand]", "value"), "up", page.AttrOf("[name=up]", "value"), "split", page.AttrOf("[name=split]", "value"))
	return sitetest.JSON[struct{ Best string }](v.Get("/blackjack/solver?"+query, "Accept", "application/json")).Best
}

func TestFourMistakesAtATableComeBackInTheDrill(t *testing.T) {
	t.Parallel()
	// Among them are a hand from a split and a hand of three cards.
	moves := []string{"1 bet 10", "1 split", "1 stand", "1 hit", "1 stand", "1 bet 10", "1 stand", "1 cashout"}
	seed, end := sitetest.BlackjackSeed(t, "medium", func(v blackjack.View) bool {
		return v.Review.Decisions-v.Review.Best == 4 && slices.ContainsFunc(v.Review.Costliest, func(m blackjack.Mistake) bool { return len(m.Hand) == 3 })
	}, moves...)
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Visitor().SignUpAs("Ada")
		sitThrough(ada, "medium", seed, moves...)
		ada.Get(drillPath+"?table=hard").WantText("#reviews", "0")
		s.Visitor().Get(drillPath).WantText("#reviews", "0")

		page := ada.Get(drillPath).WantText("#reviews", "4")
		for i, hand := range end.Review.Misplayed {
			page.WantText("#drill h2", "Once more", phrase.Capital(hand.Said()).String())
			best := bestPlay(ada, page)
			ada.Submit(page, "#drill", "play", best).Location()
			page = ada.Follow(ada.Submit(page, "#drill", "play", best)).WantText("#verdict", "Right.").WantText("#tally", fmt.Sprint(i+1, " of ", i+1))
		}
		export := ada.Post("/account/export", "password", sitetest.Password).Body
		if notes := sitetest.JSON[struct {
			Player struct {
				Notes struct{ Blackjack struct{ Reviews []any } }
			}
		}](sitetest.Answer{TB: t, Status: http.StatusOK, Body: export}).Player.Notes; len(notes.Blackjack.Reviews) != 4 {
			t.Errorf("the export lacks the hands: %s", export)
		}
		for range 25 {
			page = ada.Follow(ada.Submit(page, "#drill", "play", bestPlay(ada, page)))
		}
		if left := page.TextOf("#reviews"); left != "0" {
			t.Errorf("%s hands are never learnt", left)
		}
	})
}

// standing is the moves of a sitting that stands on every hand, for so many decisions.
func standing(t *testing.T, level string, seed, decisions int) (moves []string, review blackjack.Review) {
	// The hard table shows its review only at the end, so each longer sitting is played afresh.
	for rounds := 1; review.Decisions < decisions && rounds <= 2*decisions; rounds++ {
		state := blackjack.Rules.New(gametest.Options(t, blackjack.Rules, "level", level), gametest.Seed(seed))
		moves = nil
		for _, line := range append(slices.Repeat([]string{"1 bet 10", "1 insure no", "1 stand"}, rounds), "1 cashout") {
			if m, err := blackjack.Rules.Verbs.Parse(line); err == nil && state.Apply(m, 0) == nil {
				moves = append(moves, line)
			}
		}
		review = state.View(1).(blackjack.View).Review
	}
	return moves[:len(moves)-1], review
}

// seedForStanding finds a shoe in which standing makes exactly so many decisions, and a wanted number of best plays.
// In other shoes, insurance makes the last round two decisions.
func seedForStanding(t *testing.T, level game.Level, decisions int, wanted func(best int) bool) int {
	t.Helper()
	for seed := range 200 {
		if _, review := standing(t, string(level), seed, decisions); review.Decisions == decisions && wanted(review.Best) {
			return seed
		}
	}
	t.Fatal("no such shoe")
	return 0
}

func TestAccuracyIsRankedFromAHundredDecisions(t *testing.T) {
	t.Parallel()
	const board, accuracy = "/leaderboard?game=blackjack", `.ranking:contains("Accuracy")`
	lucky, _ := sitetest.BlackjackSeed(t, "medium", sitetest.LuckyStand, "1 bet 500", "1 stand")
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		stand := func(v *sitetest.Visitor, level game.Level, seed, decisions int) (best int) {
			moves, review := standing(t, string(level), seed, decisions)
			sitThrough(v, string(level), seed, moves...)
			return review.Best
		}
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		best := 0
		for _, level := range []game.Level{game.Medium, game.Hard, game.Medium} {
			best += stand(ada, level, seedForStanding(t, level, 33, func(int) bool { return true }), 33)
		}
		stand(ada, game.Easy, 4, 5)
		ada.Get(board).WantCount(accuracy, 0)
		best += stand(ada, game.Medium, 5, 1)
		ada.Get(board).WantText(accuracy+" tbody", fmt.Sprint("1Ada", best, "%100"))

		sitThrough(ben, "medium", lucky, "1 bet 500", "1 stand")
		ben.Get(board).WantText(`.ranking:contains("Best sitting") tbody`, "1Ben").WantNoText(accuracy, "Ben")

		// More best plays, but a lower share of them.
		seed := seedForStanding(t, game.Medium, 30, func(each int) bool { return 5*each > best && 100*5*each < 151*best })
		bens := 0
		for range 5 {
			bens += stand(ben, game.Medium, seed, 30)
		}
		ben.Get(board).WantText(accuracy+" tbody", "1Ada", fmt.Sprint("2Ben", 100*bens/151, "%151"))
		ada.Post("/account/delete", "password", sitetest.Password).Location()
		if text := ben.Get(board).TextOf(accuracy + " tbody"); !strings.HasPrefix(text, "1Ben") || strings.Contains(text, "%100") {
			t.Errorf("a deleted account keeps its place: %s", text)
		}
	})
}
