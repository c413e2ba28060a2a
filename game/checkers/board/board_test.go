package board

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// drawn reads a board with Black at the top: b and w are men, B and W kings, and a dot is an
// empty dark square.
func drawn(t *testing.T, turn Colour, picture string) Position {
	t.Helper()
	marks := strings.Fields(picture)
	if len(marks) != 32 {
		t.Fatalf("the picture has %d squares", len(marks))
	}
	p := Position{Turn: turn}
	for i, mark := range marks {
		square := SetOf(Square(i + 1))
		switch strings.ToLower(mark) {
		case "b":
			p.Black |= square
		case "w":
			p.White |= square
		}
		if mark == "B" || mark == "W" {
			p.Kings |= square
		}
	}
	return p
}

func parsed(t testing.TB, fen string) Position {
	t.Helper()
	p, err := ParseFEN(fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func TestEachRuleOfMoving(t *testing.T) {
	for _, c := range []struct {
		rule, picture string
		turn          Colour
		// moves is every legal move, and after is the position that the first leads to.
		moves, after string
	}{
		{rule: "men step forward only, and not off the side", picture: `
			  .   .   .   .
			.   .   .   .
			  .   b   .   b
			.   .   .   .
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			w   .   .   .`, moves: "10-14 10-15 12-16", after: "W:W29:B12,14"},
		{rule: "a king steps once in each direction", turn: White, picture: `
			  b   .   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .
			  .   W   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .`, moves: "18-14 18-15 18-22 18-23", after: "B:WK14:B1"},
		{rule: "capturing is compulsory, a man may take a king, and never backwards", picture: `
			  .   .   .   b
			.   w   .   .
			  .   b   .   .
			.   .   W   .
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .`, moves: "10x19", after: "W:W6:B4,19"},
		{rule: "the shorter capture may be chosen, but each goes to its end", picture: `
			  .   .   .   .
			.   .   .   .
			  .   b   .   .
			.   w   w   .
			  .   .   .   .
			.   .   .   w
			  .   .   .   .
			.   .   .   .`, moves: "10x17 10x19x28", after: "W:W15,24:B17"},
		{rule: "two routes to one square are two moves", picture: `
			  .   .   .   .
			.   .   .   .
			  .   b   .   .
			.   w   w   .
			  .   .   .   .
			.   w   w   .
			  .   .   .   .
			.   .   .   .`, moves: "10x17x26 10x19x26", after: "W:W15,23:B26"},
		{rule: "crowning ends a jump", picture: `
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   b   .   .
			  .   w   w   .
			.   .   .   .`, moves: "22x31", after: "W:W27:BK31"},
		{rule: "a king jumps on through the back row", picture: `
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   B   .   .
			  .   w   w   .
			.   .   .   .`, moves: "22x31x24", after: "W:W:BK24"},
		{rule: "a king's circuit ends on its own square", picture: `
			  .   .   .   .
			.   .   .   .
			  .   B   .   .
			.   w   w   .
			  .   .   .   .
			.   w   w   .
			  .   .   .   .
			w   .   .   .`, moves: "10x17x26x19x10 10x19x26x17x10", after: "W:W29:BK10"},
		{rule: "a king passes through its own square", picture: `
			  .   .   .   .
			.   .   w   .
			  .   B   .   .
			.   w   w   .
			  .   .   .   .
			.   w   w   .
			  .   .   .   .
			.   .   .   .`, moves: "10x3 10x17x26x19x10x3 10x19x26x17x10x3", after: "W:W14,15,22,23:BK3"},
		{rule: "White's man is crowned by a step", turn: White, picture: `
			  .   .   .   .
			w   .   .   b
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .
			  .   .   .   .
			.   .   .   .`, moves: "5-1", after: "B:WK1:B8"},
	} {
		p := drawn(t, c.turn, c.picture)
		if got := strings.Join(Notation(p.Moves()), " "); got != c.moves {
			t.Errorf("%s: the moves are %s", c.rule, got)
		} else if after := p.Play(p.Moves()[0]).FEN(); after != c.after {
			t.Errorf("%s: it leads to %s", c.rule, after)
		}
	}
}

func TestFindTakesAnyHonestSpelling(t *testing.T) {
	for _, c := range []struct{ fen, text, want string }{
		{"B:W21-32:B1-12", "11x15", "11-15"},
		{"B:W21-32:B1-12", " 09 – 13 ", "9-13"},
		{"B:W15,24:B10", "10-28", "10x19x28"},
		{"B:W15,24:B10", "10X19×28", "10x19x28"},
		{"B:W14,15,22,23:BK10", "10x19x17x10", "10x19x26x17x10"},
		// The whole of one move is the ends of two others.
		{"B:W7,14,15,22,23:BK10", "10x3", "10x3"},
	} {
		if m, err := parsed(t, c.fen).Find(c.text); err != nil || m.String() != c.want {
			t.Errorf("%q in %s is %v, %v", c.text, c.fen, m, err)
		}
	}
}

func TestFindSaysWhyNot(t *testing.T) {
	for _, c := range []struct{ fen, text, want string }{
		{"B:W21-32:B1-12", "22-18", "Black has no piece on 22"},
		{"B:W21-32:B1-12", "1-5", "square 5 is occupied"},
		{"B:W21-32:B1-12", "9-18", "the piece on 9 cannot go to 18 that way"},
		{"B:W21-32:B1-12", "9-33", `"33" is not a square from 1 to 32`},
		{"B:W21-32:B1-12", "9", "a move needs two squares, as in 11-15"},
		{"B:W21-32:B1-12", strings.Repeat("9-", 20), "no move has more than 10 squares"},
		{"B:W15,24:B1,10", "1-5", "Black must capture: 10x19x28"},
		{"B:W15,24:B10", "10x19", "the jump must go on: 10x19x28"},
		{"W:W29:B22,25", "29-25", "White has no move left"},
		{"B:W14,15,22,23:B10", "10x26", "it can be played in more than one way: 10x17x26 or 10x19x26"},
	} {
		_, err := parsed(t, c.fen).Find(c.text)
		if err == nil || err.Error() != c.want || errors.Is(err, ErrAmbiguous) != (c.text == "10x26") {
			t.Errorf("%q in %s: %v", c.text, c.fen, err)
		}
	}
}

func TestFENSpellings(t *testing.T) {
	const want = "B:W21,22:B9,K14"
	for _, text := range []string{
		want, "B:W21 22:B9 K14", "b:w22,21:bk14,9", " B : W21, 22 : B9, K14 .\r\n", "B:B9,K14:W21-22", `[FEN "B:W21,22,:B09,K14."]`, "B:W21,22:B9,K14:H0:F12",
	} {
		if got := parsed(t, text).FEN(); got != want {
			t.Errorf("%q is read as %s", text, got)
		}
	}
	if parsed(t, "B:W21-32:B1-12") != Start() {
		t.Error("the opening position differs")
	}
}

func TestImpossibleFENsAreNamedWithTheirCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                        "side to move",
		"X:W21:B9":                "side to move",
		"B:W21":                   "no list of Black's pieces",
		"B:W21:W22":               "lists White's pieces twice",
		"B:21:B9":                 "must start with W or B",
		"B:W33:B9":                `"33" is not a square`,
		"B:W0:B9":                 `"0" is not a square`,
		"B:WK:B9":                 `"" is not a square`,
		"B:W21:B21":               "square 21 has two pieces",
		"B:W21,K21:B9":            "square 21 has two pieces",
		"B:W24-21:B9":             "runs backwards",
		"B:W20-32:B1":             "White has 13 pieces",
		"B:W2:B9":                 "White's man on 2 would have been crowned: write K2",
		"B:W21:B30":               "Black's man on 30 would have been crowned",
		"B:W:B":                   "the board is empty",
		strings.Repeat(" ", 1001): "longer than 1000",
	} {
		if _, err := ParseFEN(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	for _, text := range []string{"B:W21-32:B1-12", "W:WK31:B9,10,11,17,18,19,25,26,27", `[fen "w:w:bk1-3."]`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParseFEN(text)
		if err != nil {
			return
		}
		if parsed(t, p.FEN()) != p {
			t.Fatalf("%s does not read back", p.FEN())
		}
		checkMoves(t, p)
	})
}

// checkMoves checks that each move reads back from its text and leads to a possible position.
func checkMoves(t *testing.T, p Position) {
	t.Helper()
	moves := p.Moves()
	if p.Stuck() != (len(moves) == 0) || p.Jumpers() == 0 && p.Steps() != len(moves) {
		t.Fatalf("%s: the counts disagree with %v", p.FEN(), moves)
	}
	for _, m := range moves {
		next := p.Play(m)
		if found, err := p.Find(m.String()); err != nil || found != m || parsed(t, next.FEN()) != next {
			t.Fatalf("%s: %v is found as %v, %v, and leads to %+v", p.FEN(), m, found, err, next)
		}
		if next.Of(p.Turn).Len() != p.Of(p.Turn).Len() || next.Of(next.Turn) != p.Of(next.Turn)&^m.Taken {
			t.Fatalf("%s: %v leads to %s", p.FEN(), m, next.FEN())
		}
	}
}

func TestRandomGamesStayPossible(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		for g := NewGame(Start()); g.Run().Verdict() == InPlay; {
			checkMoves(t, g.Position())
			moves := g.Position().Moves()
			g.Play(moves[rng.IntN(len(moves))])
		}
	}
}

func played(t *testing.T, fen, moves string) *Game {
	t.Helper()
	g := NewGame(parsed(t, fen))
	for text := range strings.FieldsSeq(moves) {
		m, err := g.Position().Find(text)
		if err != nil || g.Run().Verdict() != InPlay {
			t.Fatalf("%s: %v, verdict %d", text, err, g.Run().Verdict())
		}
		g.Play(m)
	}
	return g
}

func TestVerdicts(t *testing.T) {
	const shuffle = "1-5 32-28 5-1 28-32 "
	for _, c := range []struct {
		fen, moves string
		want       Verdict
	}{
		{"B:W15:B10", "10x19", Captured},
		{"B:W29:B18,25", "18-22", Blocked},
		{"B:WK32:BK1", shuffle + "1-5 32-28 5-1", InPlay},
		{"B:WK32:BK1", shuffle + shuffle, Repeated},
		{"B:WK32,29:BK1,4", shuffle + "4-8 29-25 " + shuffle, InPlay},
	} {
		if got := played(t, c.fen, c.moves).Run().Verdict(); got != c.want {
			t.Errorf("%s, %s: verdict %d", c.fen, c.moves, got)
		}
	}
}

// wander plays king's moves that repeat no position and offer no capture.
func wander(t *testing.T, g *Game, plies int) {
	t.Helper()
	for range plies {
		p, run := g.Position(), g.Run()
		moves := slices.DeleteFunc(p.Moves(), func(m Move) bool {
			// Each side keeps to its own three rows.
			return !p.Reversible(m) || m.To().Row() == 3 || m.To().Row() == 4 || slices.Contains(run, p.Play(m))
		})
		if run.Verdict() != InPlay || len(moves) == 0 {
			t.Fatalf("verdict %d and %d moves after %d plies", run.Verdict(), len(moves), g.Plies())
		}
		g.Play(moves[g.Plies()%len(moves)])
	}
}

func TestFortyMovesEachDraw(t *testing.T) {
	const fen = "B:WK30,K31,K32:BK1,K2,K3,4"
	g := played(t, fen, "")
	wander(t, g, QuietLimit)
	if g.Run().Verdict() != FortyMoves {
		t.Fatalf("verdict %d", g.Run().Verdict())
	}
	g.Rewind(QuietLimit - 2)
	m, err := g.Position().Find("4-8")
	if err != nil {
		t.Fatal(err)
	}
	g.Play(m)
	wander(t, g, 10)
	if g.Run().Quiet() != 10 {
		t.Fatal("a man's move did not restart the count")
	}
}

func TestAWinOnTheFortiethMoveStands(t *testing.T) {
	run := append(slices.Repeat(Run{Start()}, QuietLimit), parsed(t, "W:W29:BK22,25"))
	if run.Verdict() != Blocked {
		t.Fatalf("verdict %d", run.Verdict())
	}
}
