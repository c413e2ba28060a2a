package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
	"time"
)

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("skipped: process figures are read on Linux")
	}
}

func TestAShortRunPlaysEveryMove(t *testing.T) {
	needLinux(t)
	out, err := exec.Command("go", "run", ".", "--tables", "20", "--duration", "3s", "--quick").CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?s)moves +60 .*push +mean \d{3} bytes.*bare handler`).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestTwoBinariesAreLoadedByTurns(t *testing.T) {
	needLinux(t)
	server := filepath.Join(t.TempDir(), "slapjack")
	if out, err := exec.Command("go", "build", "-o", server, "slapjack/cmd/slapjack").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out, err := exec.Command("go", "run", ".", "--tables", "100", "--duration", "2s", "--server", server, "--against", server).CombinedOutput()
	if err != nil || !regexp.MustCompile(`CPU per move +[1-9]\d* µs; the other binary [1-9]\d* µs; ratio \d`).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestAQuietRunTellsWhoWonEachRace(t *testing.T) {
	needLinux(t)
	if _, err := exec.LookPath("chrt"); err != nil {
		t.Skip("skipped: needs chrt")
	}
	out, err := exec.Command("go", "run", ".", "--measure", "quiet", "--crowds", "replays", "--duration", "1s", "--races", "10").CombinedOutput()
	tallies := regexp.MustCompile(`(\d+) of \d\d races misjudged \((\d+) in a stall`).FindAllSubmatch(out, -1)
	if err != nil || len(tallies) != 2 || !regexp.MustCompile(`40 replays .*; [1-9]\d* answers and 0 refusals`).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
	for _, tally := range tallies {
		if !bytes.Equal(tally[1], tally[2]) {
			t.Errorf("the slower hand won a race in which nothing was held up: %s", out)
		}
	}
}

func TestARaceIsMisjudgedUnlessTheQuickerHandTakesIt(t *testing.T) {
	claims := [2]time.Duration{220 * time.Millisecond, 200 * time.Millisecond}
	for _, c := range []struct {
		taker int
		delay time.Duration
		want  raceTally
	}{{2, 0, raceTally{1, 0, 0}}, {2, time.Second, raceTally{1, 0, 0}}, {1, 0, raceTally{1, 1, 0}}, {0, 0, raceTally{1, 1, 0}}, {1, time.Second, raceTally{1, 1, 1}}} {
		if got := judge(c.taker, claims, c.delay); got != c.want {
			t.Errorf("%+v is tallied %+v", c, got)
		}
	}
}
