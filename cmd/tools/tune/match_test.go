package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slapjack/game/checkers/board"
	"slapjack/game/checkers/pdn"
)

// TestMain lets the test program stand in for a rival, when it is run as "rival MANNER".
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "rival" {
		actAsRival(os.Args[2])
		return
	}
	m.Run()
}

func actAsRival(manner string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		p, _ := board.ParseFEN(words[len(words)-1])
		switch manner {
		case "hasty":
			fmt.Printf("%v given %s and %s\r\n", p.Moves()[0], words[0], words[1])
		case "illegal":
			fmt.Println("1-32")
		case "quitting":
			return
		case "silent":
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
	}
}

func matchAgainst(manner string, flags ...string) []string {
	return append([]string{"match", "--endings=0", "--openings=2", "--nodes=2000", "--program", os.Args[0], "rival", manner}, flags...)
}

// The engine beats a program that takes the first move, so the tally shows whose it is.
func TestAMatchAgainstAProgramIsScoredAndRecorded(t *testing.T) {
	record := filepath.Join(t.TempDir(), "games.pdn")
	out := succeeds(t, matchAgainst("hasty", "--record", record)...)
	if !strings.HasPrefix(out, "won 4, drew 0, lost 0: 100.0% ± 0.0;") {
		t.Error(out)
	}
	text, err := os.ReadFile(record)
	must(t, err)
	games, err := pdn.Read(string(text))
	must(t, err)
	if len(games) != 4 {
		t.Fatalf("%d games", len(games))
	}
	// After five plies, White is to move.
	first, second := games[0], games[1]
	if first.Tag("White") != "Rival" || first.Result != pdn.BlackWon || first.Comments[1] != "given 2000 and 0" {
		t.Error(first.String())
	}
	if second.Start != first.Start || second.Result != pdn.WhiteWon || !strings.HasPrefix(second.Comments[1], "score ") {
		t.Error(second.String())
	}
}

func TestARivalThatGoesWrongEndsTheMatchWithTheReason(t *testing.T) {
	for want, args := range map[string][]string{
		`with "1-32"`:     matchAgainst("illegal"),
		"output ended":    matchAgainst("quitting"),
		"silent for 10ms": matchAgainst("silent", "--patience=10ms"),
	} {
		err := run(t.Context(), args, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, got %v", want, err)
		}
	}
}

func TestThePlayerProgramIsTheSameEngine(t *testing.T) {
	program := filepath.Join(t.TempDir(), "player.exe")
	if out, err := exec.Command("go", "build", "-o", program, "./player").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out := succeeds(t, "match", "--endings=0", "--openings=3", "--nodes=1000", "--program", program)
	if !strings.Contains(out, " 50.0% ± 0.0;") {
		t.Error(out)
	}
}

func TestOpeningsAreDifferentLevelAndCalm(t *testing.T) {
	openings := matchOpenings(5, 1)
	seen := map[board.Position]bool{}
	for _, p := range openings {
		if seen[p] || p.Jumpers() != 0 || p.Black.Len() != p.White.Len() {
			t.Fatal(p.FEN())
		}
		seen[p] = true
	}
	if len(openings) < 1000 || matchOpenings(5, 2)[0] == openings[0] {
		t.Errorf("%d openings, starting with %s", len(openings), openings[0].FEN())
	}
}
