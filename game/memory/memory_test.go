package memory

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

var probe = gametest.Probe{
	Conserved: func(gs game.State) error {
		s := gs.(*state)
		seen := map[cards.Card]bool{}
		var unpaired [cards.King + 1]int
		var owned [MostSeats + 1]int
		for _, place := range s.slots {
			seen[place.card] = true
			owned[place.owner]++
			if place.owner == game.Nobody {
				unpaired[place.card.Rank()]++
			}
		}
		switch {
		case fmt.Sprint(len(seen)) != s.options.Choices["size"]:
			return fmt.Errorf("%d different cards", len(seen))
		case slices.ContainsFunc(unpaired[:], func(n int) bool { return n%2 == 1 }):
			return errors.New("a card has no partner")
		case owned[1] != 2*s.players[1].Pairs || owned[2] != 2*s.players[2].Pairs:
			return errors.New("the scores do not match the board")
		case len(s.up) > 2:
			return errors.New("three unpaired cards are up")
		}
		return nil
	},
	Scramble: func(gs game.State, rng *rand.Rand) func() {
		s := gs.(*state)
		kept := slices.Clone(s.slots)
		var unseen []*cards.Card
		for i := range s.slots {
			if s.slots[i].shownAt == 0 {
				unseen = append(unseen, &s.slots[i].card)
			}
		}
		rng.Shuffle(len(unseen), func(i, j int) { *unseen[i], *unseen[j] = *unseen[j], *unseen[i] })
		return func() { s.slots = kept }
	},
}

func TestConforms(t *testing.T) { gametest.Conform(t, Rules, 8, probe) }

func FuzzMoves(f *testing.F) {
	gametest.FuzzMoves(f, Rules, probe,
		"0 1 flip 0\n0 1 flip 0\n0 1 flip 1\n999 1 flip 2\n1 2 flip 2",
		"0 2 flip 3\n0 1 flip 52\n0 1 flip 11\n0 1 flip 4\n0 2 resign",
		"0 1 flip 2147483647\n0 1 flip 5\n0 1 leave")
}

// testGame has a board of 12 on which each even slot pairs with the next.
type testGame struct {
	*testing.T
	*state
	now time.Duration
}

func inOrder(t *testing.T, opponent game.Opponent) *testGame {
	t.Helper()
	s := deal(gametest.Options(t, Rules, "opponent", string(opponent), "size", "12"), gametest.Seed(1)).(*state)
	for i, c := range cards.List("AS AH 2D 2C 3S 3D 9H 9C TS TH KD KC") {
		s.slots[i].card = c
	}
	return &testGame{T: t, state: s}
}

func (g *testGame) flips(seat game.Seat, slots ...int) *testGame {
	g.Helper()
	for _, i := range slots {
		if err := g.Apply(game.NewMove(seat, Flip, i), g.now); err != nil {
			g.Fatalf("seat %d could not flip %d: %q", seat, i, err)
		}
	}
	return g
}

func (g *testGame) refuses(seat game.Seat, slot int, want string) *testGame {
	g.Helper()
	if err := g.Apply(game.NewMove(seat, Flip, slot), g.now); err == nil || err.Error() != want {
		g.Fatalf("seat %d flipping %d gave %#v, want %q", seat, slot, err, want)
	}
	return g
}

func (g *testGame) waits(millis int) *testGame {
	g.now += time.Duration(millis) * time.Millisecond
	gametest.RunUntil(g.state, g.now)
	return g
}

// shows compares the phase, the turn, the cards that are up, and each seat's score/tries.
func (g *testGame) shows(want string) *testGame {
	g.Helper()
	v := g.View(game.Nobody).(View)
	var up []cards.Card
	for _, s := range v.Slots {
		if s.Up() {
			up = append(up, s.Card)
		}
	}
	one, two := v.Everyone[1], v.Everyone[2]
	if got := fmt.Sprintf("%s %d %v %d/%d %d/%d", v.Phase, v.Turn, up, one.Score(), one.Tries, two.Score(), two.Tries); got != want {
		g.Fatalf("the table shows %q, want %q", got, want)
	}
	return g
}

func (g *testGame) ends(announcement string, outcomes ...game.Outcome) game.Result {
	g.Helper()
	r, _ := g.Result()
	sameOutcome := func(s game.Score, o game.Outcome) bool { return s.Outcome == o }
	if r.Verdict().String() != announcement || !slices.EqualFunc(r.Scores, outcomes, sameOutcome) {
		g.Fatalf("the result is %+v, want %q %v", r, announcement, outcomes)
	}
	return r
}

func TestAPairStaysUpAndEarnsAnotherTurn(t *testing.T) {
	g := inOrder(t, game.Here).shows("playing 1 [] 0/0 0/0")
	g.flips(1, 0).waits(60_000).shows("playing 1 [AS] 0/0 0/0")
	g.flips(1, 1).waits(5000).shows("playing 1 [AS AH] 10/1 0/0")
}

func TestAMissShowsForASecondAndPassesTheTurn(t *testing.T) {
	g := inOrder(t, game.Here).flips(1, 0).waits(700).flips(1, 2)
	g.waits(999).shows("paused 1 [AS 2D] 0/1 0/0").waits(1).shows("playing 2 [] 0/1 0/0")
	g.refuses(1, 0, "Not yet, {1}. It is {2}'s turn.").flips(2, 0, 1).shows("playing 2 [AS AH] 0/1 10/1")
	inOrder(t, game.Solo).flips(1, 0, 2).waits(1000).shows("playing 1 [] 0/1 0/0")
}

func TestACardThatIsUpIgnoresClicks(t *testing.T) {
	g := inOrder(t, game.Here).flips(1, 0).refuses(1, 0, "").shows("playing 1 [AS] 0/0 0/0")
	g.flips(1, 1).refuses(1, 1, "").flips(1, 2).refuses(1, 0, "").shows("playing 1 [AS AH 2D] 10/1 0/0")
}

func TestTheBoardIgnoresClicksDuringAMiss(t *testing.T) {
	g := inOrder(t, game.Here).flips(1, 0, 2).refuses(1, 3, "").waits(999).refuses(2, 3, "")
	g.waits(1).shows("playing 2 [] 0/1 0/0")
}

func TestASlotMustBeOnTheBoard(t *testing.T) {
	inOrder(t, game.Solo).refuses(1, 12, "There is no such card: this board's slots are 0 to 11.").flips(1, 11)
}

func TestTheHigherScoreWinsAndEqualScoresDraw(t *testing.T) {
	g := inOrder(t, game.Here).flips(1, 0, 1, 2, 3, 4, 6).waits(1000).flips(2, 4, 5, 6, 7, 8, 9, 10, 11)
	r := g.ends("{2} wins! 40 points to 20, in 0:01.", game.Loss, game.Win)
	if want := map[game.Measure]int{pairsFound: 4, triesTaken: 4}; !reflect.DeepEqual(r.Scores[1].Measures, want) {
		t.Errorf("a game of two reports %v", r.Scores[1].Measures)
	}
	g = inOrder(t, game.Online).flips(1, 0, 1, 2, 3, 4, 5, 6, 8).waits(1000).flips(2, 6, 7, 8, 9, 10, 11)
	g.ends("A draw. 30 points each, in 0:01.", game.Draw, game.Draw)
}

func TestOnlyABoardClearedAloneSetsARecord(t *testing.T) {
	g := inOrder(t, game.Solo).waits(9000).flips(1, 0, 2).waits(65_400).flips(1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
	score := g.ends("All paired! 60 points in 7 tries and 1:05.", game.None).Scores[0]
	want := map[game.Measure]int{pairsFound: 6, triesTaken: 7, "solo tries 12": 7, "solo time 12": 65_400}
	if !reflect.DeepEqual(score.Measures, want) || score.Brief.String() != "60 points, 7 tries, 12 cards" {
		t.Errorf("the score is %+v", score)
	}

	g = inOrder(t, game.Solo).flips(1, 0, 1)
	if err := g.Apply(game.NewMove(1, game.Leave), 0); err != nil {
		t.Fatal(err)
	}
	score = g.ends("The game was left unfinished.", game.None).Scores[0]
	if want := map[game.Measure]int{pairsFound: 1, triesTaken: 1}; !reflect.DeepEqual(score.Measures, want) {
		t.Errorf("an unfinished board reports %v", score.Measures)
	}
}

func TestSmallBoardsHoldOnePairOfEachOfTheirRanks(t *testing.T) {
	for _, size := range []int{12, 24} {
		used, neighbours := map[cards.Card]bool{}, 0
		for n := range 200 {
			board := layOut(size, cards.NewShuffler(gametest.Seed(n)))
			byRank := map[cards.Rank]int{}
			for _, c := range board {
				used[c] = true
				byRank[c.Rank()]++
			}
			if len(board) != size || len(byRank) != size/2 || slices.ContainsFunc(board, func(c cards.Card) bool { return byRank[c.Rank()] != 2 }) {
				t.Fatalf("seed %d lays out %v", n, board)
			}
			if board[0].Rank() == board[1].Rank() {
				neighbours++
			}
		}
		if len(used) != cards.DeckSize || neighbours > 40 {
			t.Errorf("boards of %d used %d cards, and %d of 200 began with a pair", size, len(used), neighbours)
		}
	}
}

func TestOnlyASeatsViewListsWhatWasShown(t *testing.T) {
	g := inOrder(t, game.Computer).flips(1, 0, 2).waits(1000).flips(2, 2)
	if got, want := g.View(2).(View).Shown, []Sighting{{Slot: 0, Card: cards.New(cards.Ace, cards.Spades), Try: 1}}; !slices.Equal(got, want) {
		t.Errorf("the bot was shown %v, want %v", got, want)
	}
	if public := fmt.Sprint(g.View(game.Nobody)); strings.Contains(public, "AS") {
		t.Errorf("the public view has a face-down card: %s", public)
	}
}

// Stored games replay by these rules. If this test must change, so must Rules.Version.
func TestRecordedGamesReplay(t *testing.T) {
	for size, recorded := range recordedGames {
		o := game.Options{Opponent: game.Here, Devices: []game.Device{1, 1}, Choices: map[string]string{"size": size}}
		log := strings.ReplaceAll(strings.TrimSpace(recorded.log), ", ", "\n")
		s, err := Rules.Replay(game.Tape{Version: 1, Seed: gametest.Seed(7), Options: o, Log: game.Log(log)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		r, _ := s.Result()
		if got := gametest.Describe(r); got != recorded.result {
			t.Errorf("got  %v\nwant %v", got, recorded.result)
		}
	}
}
