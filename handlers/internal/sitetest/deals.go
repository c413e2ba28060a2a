package sitetest

import (
	"context"
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/cards"
	"slapjack/game/gametest"
	"slapjack/game/phrase"
	"slapjack/game/slapjack"
	"slapjack/store"
	"slapjack/store/identity"
)

// SeedWhere finds a deal of SlapJack in which the first cards, laid in turn, pass a test.
func SeedWhere(t *testing.T, laid int, wanted func([]cards.Card) bool) int {
	t.Helper()
	for n := range 10_000 {
		state := slapjack.Rules.New(gametest.Options(t, slapjack.Rules), gametest.Seed(n))
		var pile []cards.Card
		for range laid {
			if err := state.Apply(game.NewMove(state.View(game.Nobody).Standing().Turn, slapjack.Play), 0); err != nil {
				t.Fatal(err)
			}
			top := state.View(game.Nobody).(*slapjack.View).Top
			pile = append(pile, top[len(top)-1])
		}
		if wanted(pile) {
			return n
		}
	}
	t.Fatal("no such deal")
	return 0
}

// JackAt is a deal whose card number n is a Jack.
func JackAt(t *testing.T, n int) int {
	return SeedWhere(t, n, func(pile []cards.Card) bool { return pile[n-1].Rank() == cards.Jack })
}

// BlackjackSeed finds a shoe that accepts some moves, and shows what is wanted after them.
// The dealer is given time after each.
func BlackjackSeed(t *testing.T, level string, wanted func(blackjack.View) bool, moves ...string) (int, blackjack.View) {
	t.Helper()
seeds:
	for n := range 200_000 {
		state := blackjack.Rules.New(gametest.Options(t, blackjack.Rules, "level", level), gametest.Seed(n))
		for _, line := range moves {
			m, err := blackjack.Rules.Verbs.Parse(line)
			if err != nil || state.Apply(m, 0) != nil {
				continue seeds
			}
			gametest.RunUntil(state, time.Minute)
		}
		v := state.View(game.Nobody).(blackjack.View)
		if wanted(v) {
			return n, v
		}
	}
	t.Fatal("no such shoe")
	return 0, blackjack.View{}
}

// LuckyStand is a win by standing on 11, after the dealer has drawn twice.
func LuckyStand(v blackjack.View) bool {
	return v.Hands[0].Total().Points() == 11 && v.Hands[0].Fate == blackjack.Won && len(v.Dealer) == 4 && v.Dealer[0].Rank() == 6
}

// MadeUpGame is the nth of a varied run of results between a player and a rival or a bot.
func MadeUpGame(t testing.TB, n int, me, rival game.PlayerID) game.Record {
	opponent := []string{"here", "bot", "online"}[n%3]
	winner := game.Seat(1 + n*n%7/4)
	result := game.Victory(2, winner, game.Resigned, phrase.Say("resigned", game.Who(winner.Rival())))
	for i := range 9 {
		result.Scores[0].Reactions = append(result.Scores[0].Reactions, time.Duration(230+(n*131+i*i*37)%500)*time.Millisecond)
	}
	result.Scores[0].Measures = map[game.Measure]int{"piles": n % 9}
	return game.Record{
		ID: rand.Text(), Result: result, Players: []game.PlayerID{me, rival}, Length: time.Duration(60+n%200) * time.Second,
		Ended: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(n) * time.Hour),
		Tape:  game.Tape{Game: slapjack.Rules.ID, Version: 1, Options: gametest.Options(t, slapjack.Rules, "opponent", opponent)},
	}
}

// PlayerID finds the only player with a name.
func PlayerID(t testing.TB, db *store.Store, typed string) game.PlayerID {
	t.Helper()
	name, _ := identity.ParseName(typed)
	found, err := db.PlayersNamed(context.Background(), name)
	if len(found) != 1 {
		t.Fatalf("%d players are called %s: %v", len(found), typed, err)
	}
	return found[0].ID
}

// GameBehindReplayLink returns what was stored of the game that a table has just finished.
func GameBehindReplayLink(s *Site, a Answer) store.Game {
	s.Helper()
	g, _, err := s.Store.Replay(s.Context(), strings.TrimPrefix(a.AttrOf("#replay-link", "href"), "/games/"))
	s.Must(err)
	return g
}

// Openings has a first move by seat 1 for each game, after which Wait makes it count.
var Openings = map[string]string{
	"slapjack": "1 play", "checkers": "1 move 11-15", "memory": "1 flip 3", "blackjack": "1 bet 50", "lucky7": "1 start",
}
