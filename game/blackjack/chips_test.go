package blackjack

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/blackjack/solver"
	"slapjack/game/cards"
	"slapjack/game/gametest"
)

var simulated = flag.Int("rounds", 300_000, "rounds to simulate at each table")

// points adds cards up without the solver.
func points(held []cards.Card) int {
	sum, ace := 0, false
	for _, c := range held {
		sum += min(10, int(c.Rank()))
		ace = ace || c.Rank() == cards.Ace
	}
	if ace && sum <= 11 {
		return sum + 10
	}
	return sum
}

// returned is what the house owes for a finished round, stakes included, from its cards alone.
func returned(v View, stakes []int, insurance int, surrendered bool) float64 {
	dealer, sum := points(v.Dealer), 0.0
	dealerNatural := dealer == 21 && len(v.Dealer) == 2
	if dealerNatural {
		sum = 3 * float64(insurance)
	}
	for i, h := range v.Hands {
		mine, stake := points(h.Cards), float64(stakes[i])
		natural := mine == 21 && len(h.Cards) == 2 && len(v.Hands) == 1
		switch {
		case surrendered:
			sum += stake / 2
		case natural && !dealerNatural:
			sum += stake + stake*float64(v.Table.Natural.Win)/float64(v.Table.Natural.Stake)
		case mine > 21:
		case dealer > 21 || mine > dealer:
			sum += 2 * stake
		case mine == dealer:
			sum += stake
		}
	}
	return sum
}

// The ledger is kept in floats, so a payout that had to be rounded would show.
func TestChipsAlwaysAddUp(t *testing.T) {
	for seed := range 600 {
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		s := sitDown(gametest.Options(t, Rules, "level", string(Tables[seed%3].Level)), gametest.Seed(seed))
		ledger, stakes, insurance := float64(StartingChips), []int{}, 0
		for v := s.View(1).(View); v.Stage != Ended; {
			moves := s.Moves(1)
			m := moves[rng.IntN(len(moves))]
			bet, _ := m.Number(0)
			switch {
			case m.Verb == Bet:
				ledger, stakes, insurance = ledger-float64(bet), []int{bet}, 0
			case m.Verb == Insure && m.Args[0] == "yes":
				ledger, insurance = ledger-float64(v.Bet)/2, v.Bet/2
			case m.Verb == game.Verb(solver.Split):
				ledger, stakes = ledger-float64(v.Bet), append(stakes, v.Bet)
			case m.Verb == game.Verb(solver.Double):
				ledger -= float64(v.Bet)
				stakes[v.Active] *= 2
			}
			if err := s.Apply(m, 0); err != nil {
				t.Fatalf("seed %d: %s: %v", seed, m, err)
			}
			gametest.RunUntil(s, time.Minute)
			v = s.View(1).(View)
			if m.Verb != CashOut && (v.Stage == Betting || v.Stage == Ended) {
				ledger += returned(v, stakes, insurance, m.Verb == game.Verb(solver.Surrender))
			}
			if float64(v.Chips) != ledger || v.Chips < 0 {
				t.Fatalf("seed %d: %d chips after %s, and the ledger has %v: %+v", seed, v.Chips, m, ledger, v)
			}
		}
		if result, _ := s.Result(); float64(result.Scores[0].Measures[netChips]) != ledger-StartingChips {
			t.Fatalf("seed %d: %+v, and the ledger has %v", seed, result, ledger)
		}
	}
}

// playBest plays a round of the least bet as the solver advises.
func playBest(t testing.TB, s *state, apply func(game.Move) error) {
	for m := game.NewMove(1, Bet, MinBet); ; {
		if err := apply(m); err != nil {
			t.Fatal(err)
		}
		switch s.stage {
		case Insuring:
			m = game.Move{Seat: 1, Verb: Insure, Args: []string{"no"}}
		case Deciding:
			m = game.NewMove(1, game.Verb(s.table.Rank(s.situation(), s.plays()).Best()))
		default:
			return
		}
	}
}

// The computed edge is for a full shoe. Dealing down to a cut card adds to it: too little to
// see with six or eight decks, but enough with one that its shoe is shuffled every round here.
func TestSimulationAgreesWithTheHouseEdge(t *testing.T) {
	for _, table := range Tables {
		s := sitDown(gametest.Options(t, Rules, "level", string(table.Level)), gametest.Seed(21)).(*state)
		s.table.Help = AtTheEnd // hints would take most of the time
		var sum, squares float64
		for range *simulated {
			s.chips = StartingChips
			if table.Decks == 1 {
				shuffleTop(s.shoe)
			}
			playBest(t, s, func(m game.Move) error { return s.Apply(m, 0) })
			gametest.RunUntil(s, time.Minute)
			loss := float64(StartingChips-s.chips) / MinBet
			sum, squares = sum+loss, squares+loss*loss
		}
		n := float64(*simulated)
		edge := sum / n
		variance := squares/n - edge*edge
		standardError := math.Sqrt(variance / n)
		t.Logf("%s: %.3f%% ± %.3f%%, computed %.4f%%; variance %.2f", table.Level, 100*edge, 100*standardError, 100*table.HouseEdge(), variance)
		if math.Abs(edge-table.HouseEdge()) > 3*standardError {
			t.Errorf("%s: that is over three standard errors", table.Level)
		}
	}
}

// shuffleTop shuffles as many cards as a round could need.
func shuffleTop(s *shoe) {
	for i := range 40 {
		j := i + s.shuffler.Below(len(s.cards)-i)
		s.cards[i], s.cards[j] = s.cards[j], s.cards[i]
	}
	s.dealt = 0
}

func longTape(t testing.TB, rounds int) game.Tape {
	tape := game.Tape{Game: Rules.ID, Version: Rules.Version, Options: gametest.Options(t, Rules), Seed: gametest.Seed(5)}
	s := sitDown(tape.Options, tape.Seed).(*state)
	for range rounds {
		playBest(t, s, func(m game.Move) error {
			tape.Log = tape.Log.Add(0, m)
			return s.Apply(m, 0)
		})
	}
	return tape
}

func BenchmarkReplay500Rounds(b *testing.B) {
	tape := longTape(b, 500)
	for b.Loop() {
		s, err := Rules.Replay(tape, nil)
		if err != nil {
			b.Fatal(err)
		}
		s.View(game.Nobody)
	}
}

func TestARecordedSittingReplaysForGood(t *testing.T) {
	tape := game.Tape{Game: Rules.ID, Version: 1, Options: gametest.Options(t, Rules, "level", "easy"), Seed: gametest.Seed(55), Log: game.Log(recorded)}
	s, err := Rules.Replay(tape, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, _ := s.Result()
	if result.Scores[0].Brief.String() != "8 rounds, -280 chips, 33% best play" || !slices.Equal(s.View(1).(View).Dealer, cards.List("9S 5H 3C")) {
		t.Errorf("%+v, with the dealer holding %v", result, s.View(1).(View).Dealer)
	}
}

const recorded = `4000 1 bet 30
8000 1 double
12000 1 bet 40
16000 1 double
20000 1 bet 20
24000 1 surrender
28000 1 bet 40
32000 1 insure no
36000 1 bet 40
40000 1 split
44000 1 hit
48000 1 bet 20
52000 1 insure yes
56000 1 bet 40
60000 1 double
64000 1 bet 30
68000 1 stand
72000 1 cashout
`
