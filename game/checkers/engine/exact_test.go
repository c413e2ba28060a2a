package engine

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/endings"
)

var pieces = flag.Int("pieces", 3, "the size of the largest endings to build and play")

var built = sync.OnceValue(func() *endings.Tables {
	tables, err := endings.Build(context.Background(), *pieces)
	if err != nil {
		panic(err)
	}
	return tables
})

func withEndings(t *testing.T) {
	UseEndings(built())
	t.Cleanup(func() { UseEndings(nil) })
}

// late is a position after some quiet plies, none of which can come again.
func late(p board.Position, quiet int) board.Run {
	run := make(board.Run, quiet, quiet+1)
	for i := range run {
		run[i].Black = board.SetOf(board.Square(1+i%16), board.Square(17+i/16))
	}
	return append(run, p)
}

// randomEnding scatters some pieces, most of them kings.
func randomEnding(size int, rng *rand.Rand) board.Position {
	p, black := board.Position{Turn: board.Colour(rng.IntN(2))}, 1+rng.IntN(size-1)
	for i, n := range rng.Perm(32)[:size] {
		square := board.SetOf(board.Square(n + 1))
		if i < black {
			p.Black |= square
		} else {
			p.White |= square
		}
		if n < 4 || n >= 28 || rng.IntN(3) > 0 {
			p.Kings |= square
		}
	}
	return p
}

func TestSaysWhatIsAFact(t *testing.T) {
	withEndings(t)
	for _, c := range []struct {
		what, fen string
		quiet     int
		want      endings.Outcome
	}{
		{"two kings against one", "B:WK32:BK1,K4", 0, endings.Win},
		{"one king against two", "W:WK32:BK1,K4", 0, endings.Loss},
		{"too late to win", "B:WK32:BK1,K4", 70, endings.Draw},
		{"a king in each double corner", "B:WK32:BK1", 0, endings.Draw},
		{"a capture into an ending", "B:W15,K32:B10,K1", 0, endings.Win},
		{"no move", "W:W29:B22,25", 0, endings.Loss},
		{"too many pieces", "B:WK28,K32:BK1,K2,K3", 0, endings.Unknown},
	} {
		a := Search(t.Context(), late(position(t, c.fen), c.quiet), Limits{Depth: 2})
		fits := map[endings.Outcome]bool{
			endings.Win: a.Score >= Sure, endings.Loss: a.Score <= -Sure, endings.Draw: a.Score == 0, endings.Unknown: !a.Score.sure(),
		}
		if a.Exact != c.want || !fits[c.want] {
			t.Errorf("%s: %v, scoring %d", c.what, a.Exact, a.Score)
		}
	}
}

func TestStillCountsThePliesToAQuickWin(t *testing.T) {
	withEndings(t)
	a := Search(t.Context(), board.Run{position(t, "B:W15,24:B10")}, Limits{})
	if plies, ok := a.Score.Decided(); !ok || plies != 1 || a.Exact != endings.Win || len(a.Line()) != 1 {
		t.Errorf("%+v", a)
	}
}

func TestSeesAWonEndingFromAfarAndReachesIt(t *testing.T) {
	withEndings(t)
	rng, limits, seen := rand.New(rand.NewPCG(4, 4)), Limits{Depth: 6, Nodes: 5000}, 0
	for range 200 {
		p := randomEnding(*pieces+1, rng)
		a := Search(t.Context(), board.Run{p}, limits)
		if a.Score < Sure || a.Score.decided() || a.Exact != endings.Unknown {
			continue
		}
		seen++
		run := board.Run{p}
		for !built().Covers(run.Position()) && run.Verdict() == board.InPlay {
			run = extended(run, choose(t.Context(), run, limits, built()))
		}
		want := endings.Win
		if run.Position().Turn != p.Turn {
			want = endings.Loss
		}
		if got := Search(t.Context(), run, limits).Exact; got != want {
			t.Errorf("%s leads to %s, a %v", p.FEN(), run.Position().FEN(), got)
		}
	}
	if seen < 5 {
		t.Errorf("only %d wins were seen", seen)
	}
}

// The winner hardly searches, and has from none to three plies to spare before the forty-move rule.
func TestConvertsEveryWinThatTheRuleAllows(t *testing.T) {
	withEndings(t)
	rng := rand.New(rand.NewPCG(5, 5))
	for games := 0; games < 200; {
		p := randomEnding(*pieces, rng)
		outcome, plies := built().Probe(p, 0)
		if outcome != endings.Win {
			continue
		}
		games++
		run := late(p, max(0, board.QuietLimit-plies-rng.IntN(4)))
		for run.Verdict() == board.InPlay {
			run = extended(run, choose(t.Context(), run, Limits{Depth: 1 + rng.IntN(6), Nodes: 1000}, built()))
		}
		if end := run.Position(); !end.Stuck() || end.Turn == p.Turn {
			t.Fatalf("%s ends at %s", p.FEN(), end.FEN())
		}
	}
}

func TestAnExactLineKeepsItsOutcomeAndIsAlwaysTheSame(t *testing.T) {
	withEndings(t)
	rng, limits := rand.New(rand.NewPCG(6, 6)), Limits{Nodes: 1000}
	for range 300 {
		run := late(randomEnding(*pieces, rng), rng.IntN(board.QuietLimit))
		a, fen := Search(t.Context(), run, limits), run.Position().FEN()
		if again := Search(t.Context(), run, limits); again != a {
			t.Fatalf("%s: %+v, and then %+v", fen, a, again)
		}
		want, _ := built().Judge(run)
		if _, moves := a.Best(); a.Exact != want || moves == run.Position().Stuck() {
			t.Fatalf("%s: %+v, not a %v", fen, a, want)
		}
		for _, m := range a.Line() {
			legal := slices.Contains(run.Position().Moves(), m)
			run, want = extended(run, m), want.Reversed()
			if got, _ := built().Judge(run); !legal || got != want {
				t.Fatalf("%s: the line %v goes wrong at %v", fen, a.Line(), m)
			}
		}
	}
}

func TestEndingsAreSolvedOnlyWhenEnabledAndNeeded(t *testing.T) {
	t.Cleanup(func() {
		solving.Store(nil)
		UseEndings(nil)
	})
	synctest.Test(t, func(t *testing.T) {
		ending := position(t, "B:WK32:BK1,K4")
		searchAndWait := func(p board.Position) endings.Outcome {
			defer synctest.Wait()
			return Search(t.Context(), board.Run{p}, Limits{Depth: 1}).Exact
		}
		searchAndWait(ending)
		if solved.Load() != nil {
			t.Fatal("solved without being enabled")
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		turns := 0
		turn := func(stage func()) {
			turns++
			stage()
		}
		enableEndings(ended, 3, turn)
		searchAndWait(ending)
		if solved.Load() != nil {
			t.Fatal("solved after its context ended")
		}
		enableEndings(t.Context(), 3, turn)
		searchAndWait(board.Start())
		if solved.Load() != nil {
			t.Fatal("solved for the opening")
		}
		if first, second := searchAndWait(ending), searchAndWait(ending); first != endings.Unknown || second != endings.Win {
			t.Fatalf("%v, and then %v", first, second)
		}
		UseEndings(nil)
		enableEndings(t.Context(), 3, turn)
		AwaitEndings(t.Context(), ending)
		if solved.Load() == nil || turns < 20 {
			t.Fatalf("not solved after the wait, or only in %d turns", turns)
		}
	})
}
