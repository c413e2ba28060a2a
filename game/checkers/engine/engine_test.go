package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"slapjack/game/checkers/board"
)

func position(t testing.TB, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// randomGame returns every position of a game of random moves in which there is a move to make.
func randomGame(seed uint64) (runs []board.Run) {
	rng := rand.New(rand.NewPCG(seed, 3))
	for g := board.NewGame(board.Start()); g.Run().Verdict() == board.InPlay; g.Play(random(context.Background(), g.Run(), rng)) {
		runs = append(runs, g.Run())
	}
	return runs
}

func TestGivesOneToTakeMore(t *testing.T) {
	for fen, want := range map[string][]string{
		"W:W21,28,31,32:B11,12,18,20":         {"28-24", "20x27", "32x23x14"},
		"W:W8,21,26,29,31:B5,10,18,19,28":     {"26-23", "18x27", "31x24x15x6"},
		"B:W13,14,20,23,25,29:B1,4,5,6,15,26": {"6-9", "13x6", "1x10x17"},
	} {
		a := Search(t.Context(), board.Run{position(t, fen)}, Limits{Nodes: 50_000})
		if got := board.Notation(a.Line()); !slices.Equal(got[:3], want) || a.Score < Man {
			t.Errorf("%s: %v, scoring %d", fen, got, a.Score)
		}
	}
}

func TestKnowsTheDrawRules(t *testing.T) {
	// White is a king short, so it is glad to repeat the position, and Black is not.
	g := board.NewGame(position(t, "B:WK32:BK1,K4"))
	for _, text := range []string{"1-6", "32-28", "6-1"} {
		m, err := g.Position().Find(text)
		if err != nil {
			t.Fatal(err)
		}
		g.Play(m)
	}
	limits := Limits{Nodes: 20_000}
	if a := Search(t.Context(), g.Run(), limits); a.Score != 0 || a.Line()[0].String() != "28-32" {
		t.Errorf("with a repetition at hand: %v, scoring %d", a.Line(), a.Score)
	}
	if a := Search(t.Context(), board.Run{g.Position()}, limits); a.Score > -Man {
		t.Errorf("without that past: %d", a.Score)
	}

	// On the last ply before the forty-move rule, only the man's move keeps the game alive.
	late := append(slices.Repeat(board.Run{board.Start()}, board.QuietLimit-1), position(t, "B:WK32:BK10,K11,4"))
	if a := Search(t.Context(), late, limits); a.Line()[0].String() != "4-8" || a.Score < Man {
		t.Errorf("near the forty-move rule: %v, scoring %d", a.Line(), a.Score)
	}
}

func TestTheBeginnerLeavesPiecesHangingAndTheCasualPlayerDoesNot(t *testing.T) {
	// Of Black's moves, only 14-17 and 14-18 lose the man for nothing.
	run := board.Run{position(t, "B:W22,25,26,29:B1,4,14")}
	blunders := func(player Player) (n int) {
		rng := rand.New(rand.NewPCG(1, 1))
		for range 100 {
			if player(t.Context(), run, rng).From() == 14 {
				n++
			}
		}
		return n
	}
	if beginner, casual := blunders(Beginner), blunders(Casual); beginner < 3 || beginner > 33 || casual > 0 {
		t.Errorf("%d and %d blunders in 100", beginner, casual)
	}
}

func TestNoMoveIsALoss(t *testing.T) {
	a := Search(t.Context(), board.Run{position(t, "W:W29:B22,25")}, Limits{})
	if plies, decided := a.Score.Decided(); len(a.Line()) > 0 || !decided || plies != 0 || a.Score > 0 {
		t.Fatalf("%+v", a)
	}
}

func TestAnswersWithALegalLineHoweverSoonItIsStopped(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, run := range randomGame(1) {
		a := Search(ended, run, Limits{Nodes: 1 << 14})
		if a.Depth < 1 || a.Nodes > 2*pollEvery || len(a.Line()) == 0 {
			t.Fatalf("%s: %+v", run.Position().FEN(), a)
		}
		p := run.Position()
		for _, m := range a.Line() {
			if !slices.Contains(p.Moves(), m) {
				t.Fatalf("%s: the line %v is not legal", run.Position().FEN(), a.Line())
			}
			p = p.Play(m)
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	s, run := new(searcher), randomGame(2)[20]
	if n := testing.AllocsPerRun(2, func() { s.analyse(t.Context(), run, Limits{Nodes: 50_000}, nil) }); n != 0 {
		t.Fatalf("%v allocations", n)
	}
}

func TestEvaluationFavoursNeitherColour(t *testing.T) {
	turned := func(set board.Set) (other board.Set) {
		for s := range set.All() {
			other |= board.SetOf(33 - s)
		}
		return other
	}
	for seed := range uint64(20) {
		for _, run := range randomGame(seed) {
			p := run.Position()
			q := board.Position{Black: turned(p.White), White: turned(p.Black), Kings: turned(p.Kings), Turn: p.Turn.Other()}
			if a, b := evaluate(p), evaluate(q); a != b {
				t.Fatalf("%s scores %d, and %d with the colours swapped", p.FEN(), a, b)
			}
		}
	}
}

func TestEvaluationKnows(t *testing.T) {
	for _, c := range []struct{ what, better, worse string }{
		{"material", "B:W21-24:B5-9", "B:W21-24:B5-8"},
		{"kings", "B:W21-24:B5-7,K10", "B:W21-24:B5-7,10"},
		{"the back rank", "B:W21-24,30,32:B1,3,9-12", "B:W21-24,30,32:B2,4,9-12"},
		{"mobility", "B:WK5,21,30:B3,4,K18", "B:WK5,21,30:B3,4,K29"},
		{"trading when ahead", "B:W31,32:B1-3", "B:W21-24,31,32:B1-3,9-12"},
	} {
		better, worse := position(t, c.better), position(t, c.worse)
		if a, b := evaluate(better), evaluate(worse); a <= b {
			t.Errorf("%s: %d is not above %d", c.what, a, b)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct{ name, fen string }{
		{"opening", board.Start().FEN()},
		{"middle", "B:W18,19,21,23,24,26,29,30,31,32:B1,2,3,6,7,9,10,11,12,20"},
		{"ending", "B:WK6,21,22,28,30:B5,12,13,K27,16"},
	} {
		b.Run(c.name, func(b *testing.B) {
			run, nodes, depth := board.Run{position(b, c.fen)}, 0, 0
			Search(b.Context(), run, Limits{Depth: 1}) // makes the table
			b.ReportAllocs()
			for b.Loop() {
				a := Search(b.Context(), run, Limits{Nodes: 4_000_000})
				nodes, depth = nodes+a.Nodes, a.Depth
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
			b.ReportMetric(float64(depth), "depth")
		})
	}
}
