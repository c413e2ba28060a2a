package board

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var deepest = flag.Int("perft", 10, "the greatest depth of published counts to check")

// perft counts the games of some plies. The last ply's moves are counted in bulk, not played.
func perft(p Position, depth int, room []Move) (leaves int) {
	moves := p.AppendMoves(room[:0])
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		if next := p.Play(m); depth == 2 && next.Jumpers() == 0 {
			leaves += next.Steps()
		} else {
			leaves += perft(next, depth-1, moves[len(moves):])
		}
	}
	return leaves
}

func TestPerft(t *testing.T) {
	room := make([]Move, 512)
	for i, want := range []int{7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680} {
		if got := perft(Start(), i+1, room); got != want {
			t.Errorf("depth %d: %d, want %d", i+1, got, want)
		}
	}
	if n := testing.AllocsPerRun(1, func() { perft(Start(), 7, room) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func reference(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../../../shared/reference/" + name)
	if err != nil {
		t.Skip("no reference data: ", err)
	}
	return data
}

func TestPublishedPerft(t *testing.T) {
	rows := strings.Fields(string(reference(t, "checkers-perft.csv")))
	for depth := 1; depth <= *deepest; depth++ {
		if got, want := perft(Start(), depth, make([]Move, 512)), strings.Split(rows[depth], ",")[1]; strconv.Itoa(got) != want {
			t.Errorf("depth %d: %d, want %s", depth, got, want)
		}
	}
}

func TestReferencePositions(t *testing.T) {
	rows := 0
	for line := range bytes.Lines(reference(t, "checkers-positions.jsonl")) {
		var row struct {
			FEN   string
			Moves []string
			Perft []int
		}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		rows++
		p := parsed(t, row.FEN)
		if got := Notation(p.Moves()); !slices.Equal(got, row.Moves) || p.FEN() != row.FEN {
			t.Errorf("%s is %s, with %v; want %v", row.FEN, p.FEN(), got, row.Moves)
		}
		for i, want := range row.Perft {
			if got := perft(p, i+1, nil); got != want {
				t.Errorf("%s, depth %d: %d, want %d", row.FEN, i+1, got, want)
			}
		}
		checkMoves(t, p)
	}
	if rows != 150 {
		t.Errorf("%d rows", rows)
	}
}

func BenchmarkPerft(b *testing.B) {
	room, leaves := make([]Move, 512), 0
	b.ReportAllocs()
	for b.Loop() {
		leaves += perft(Start(), 10, room)
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds()/1e6, "Mleaves/s")
}
