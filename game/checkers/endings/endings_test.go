package endings

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"slapjack/game/checkers/board"
)

var pieces = flag.Int("pieces", 3, "the size of the largest endings to build and check")

var built = sync.OnceValue(func() *Tables {
	tables, err := Build(context.Background(), *pieces)
	if err != nil {
		panic(err)
	}
	return tables
})

func position(t *testing.T, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// with adds a piece of one of the four kinds, unless it cannot stand there.
func with(p board.Position, s board.Square, kind int) (board.Position, bool) {
	square, white, king := board.SetOf(s), kind&1 == 1, kind&2 == 2
	if !p.Empty().Has(s) || !king && (white && s <= 4 || !white && s >= 29) {
		return p, false
	}
	if white {
		p.White |= square
	} else {
		p.Black |= square
	}
	if king {
		p.Kings |= square
	}
	return p, true
}

// place visits every way to add some pieces from a square upwards. It shares nothing with the builder.
func place(p board.Position, more int, first board.Square, visit func(board.Position)) {
	if more == 0 {
		visit(p)
		return
	}
	for s := first; s <= 32; s++ {
		for kind := range 4 {
			if next, ok := with(p, s, kind); ok {
				place(next, more-1, s+1, visit)
			}
		}
	}
}

// Chinook counts positions with Black to move, and includes those in which one side has no pieces.
func TestSolvesAsManyPositionsAsChinook(t *testing.T) {
	armies := newMuster()
	for size, want := range map[int]int{2: 6_972, 3: 261_224, 4: 7_092_774} {
		if size > *pieces {
			continue
		}
		slots, oneSided := map[*value]bool{}, 0
		for march := range longestMarch*size + 1 {
			for p := range armies.stage(size, march) {
				slots[built().slot(p)] = true
			}
		}
		place(board.Position{}, size, 1, func(p board.Position) {
			if p.Black == 0 || p.White == 0 {
				oneSided++
			}
		})
		if len(slots)+oneSided != want {
			t.Errorf("%d pieces: %d and %d positions, not %d", size, len(slots), oneSided, want)
		}
	}
}

func TestEveryValueFollowsFromThoseAMoveLater(t *testing.T) {
	tables, longest := built(), 0
	var moves []board.Move
	for size := 2; size <= *pieces; size++ {
		place(board.Position{}, size, 1, func(p board.Position) {
			if p.Black == 0 || p.White == 0 {
				return
			}
			want, wantPlies := Loss, 0
			moves = p.AppendMoves(moves[:0])
			for _, m := range moves {
				reply, plies := tables.Probe(p.Play(m), 1)
				if !p.Reversible(m) {
					reply, _ = tables.Probe(p.Play(m), 0)
					plies = 0
				}
				o := reply.Reversed()
				if o > want || o == want && (o == Win && plies+1 < wantPlies || o == Loss && plies+1 > wantPlies) {
					want, wantPlies = o, plies+1
				}
			}
			got, plies := tables.Probe(p, 0)
			if got != want || got != Draw && plies != wantPlies {
				t.Fatalf("%s is a %v in %d, but its moves make it a %v in %d", p.FEN(), got, plies, want, wantPlies)
			}
			longest = max(longest, plies)
		})
	}
	t.Logf("the longest way to a conversion is %d plies", longest)
}

// forward searches under the board's own rules, and returns the least and the most that the
// outcome can be.
func forward(run board.Run, depth int) (least, most Outcome) {
	verdict := run.Verdict()
	switch {
	case verdict == board.Captured || verdict == board.Blocked:
		return Loss, Loss
	case verdict != board.InPlay:
		return Draw, Draw
	case depth == 0:
		return Loss, Win
	}
	least, most = Loss, Loss
	p := run.Position()
	for _, m := range p.AppendMoves(nil) {
		past := run
		if !p.Reversible(m) {
			past = nil
		}
		low, high := forward(append(past, p.Play(m)), depth-1)
		least, most = max(least, high.Reversed()), max(most, low.Reversed())
		if least == Win {
			break
		}
	}
	return least, most
}

func TestAgreesWithForwardSearch(t *testing.T) {
	rng, proved := rand.New(rand.NewPCG(1, 2)), map[Outcome]int{}
	for range 1000 {
		p := board.Position{Turn: board.Colour(rng.IntN(2))}
		for size := *pieces - rng.IntN(2); p.Black == 0 || p.White == 0 || (p.Black|p.White).Len() < size; {
			if (p.Black | p.White).Len() == size {
				p = board.Position{Turn: p.Turn}
			}
			p, _ = with(p, board.Square(1+rng.IntN(32)), rng.IntN(4))
		}
		// Half of the positions are so near the forty-move rule that the search reaches it.
		quiet := rng.IntN(2) * (board.QuietLimit - rng.IntN(7))
		least, most := forward(append(make(board.Run, quiet, 2*board.QuietLimit), p), 7)
		if got, _ := built().Probe(p, quiet); got < least || got > most {
			t.Fatalf("%s after %d quiet plies is a %v, but search says from %v to %v", p.FEN(), quiet, got, least, most)
		}
		if least == most {
			proved[least]++
		}
	}
	t.Log(proved)
	if min(proved[Win], proved[Draw], proved[Loss]) < 20 {
		t.Error("the search proved too little to be a check")
	}
}

func TestAWinNeedsItsPliesBeforeTheFortyMoveRule(t *testing.T) {
	p := position(t, "B:WK32:BK1,K4")
	_, plies := built().Probe(p, 0)
	for quiet, want := range map[int]Outcome{0: Win, board.QuietLimit - plies: Win, board.QuietLimit - plies + 1: Draw} {
		if got, _ := built().Probe(p, quiet); got != want {
			t.Errorf("%d plies from a capture, after %d quiet ones: %v", plies, quiet, got)
		}
	}
}

func TestAWinIsNoFactIfARepetitionMayBarIt(t *testing.T) {
	near, far := position(t, "B:WK32:BK19,K23"), position(t, "B:WK32:BK1,K4")
	for _, c := range []struct {
		run  board.Run
		want Outcome
	}{
		{board.Run{near, far}, Win},
		{board.Run{far, far, near}, Win},
		{board.Run{far, far}, Win},
		{board.Run{near, near, far}, Unknown},
		{slices.Repeat(board.Run{far}, 3), Draw},
		{board.Run{board.Start()}, Unknown},
	} {
		if got, _ := built().Judge(c.run); got != c.want {
			t.Errorf("%v: %v, not %v", c.run, got, c.want)
		}
	}
}

func TestBuildRefuses(t *testing.T) {
	if _, err := Build(t.Context(), MostPieces+1); err == nil {
		t.Error("too many pieces were accepted")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if tables, err := Build(ended, MostPieces); tables != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("after its context ended: %v", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	b.ReportAllocs()
	var tables *Tables
	for b.Loop() {
		tables, _ = Build(b.Context(), MostPieces)
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-kept")
	runtime.KeepAlive(tables)
}
