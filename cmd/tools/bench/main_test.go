package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"testing"
	"time"
)

var binaries string

func TestMain(m *testing.M) {
	var err error
	binaries, err = os.MkdirTemp("", "slapjack-bench-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	m.Run()
}

var buildOnce = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", binaries, ".", "slapjack/cmd/slapjack").CombinedOutput()
})

func builtServer() string { return filepath.Join(binaries, "slapjack") }

// runBench runs the real program, and returns what it prints, which must match a pattern.
func runBench(t *testing.T, pattern string, args ...string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("skipped: process figures are read on Linux")
	}
	if out, err := buildOnce(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out, err := exec.Command(filepath.Join(binaries, "bench"), args...).CombinedOutput()
	if err != nil || !regexp.MustCompile(pattern).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func TestAShortRunPlaysEveryMove(t *testing.T) {
	t.Parallel()
	runBench(t, `(?s)moves +60 .*push +mean \d{3} bytes.*bare handler`, "--tables", "20", "--duration", "3s", "--quick")
}

func TestTwoBinariesAreLoadedByTurns(t *testing.T) {
	t.Parallel()
	runBench(t, `CPU per move +[1-9]\d* µs; the other binary [1-9]\d* µs; ratio \d`,
		"--tables", "100", "--duration", "2s", "--server", builtServer(), "--against", builtServer())
}

// isFair forgives a race that a busy machine held up, but not a run in which a quarter went wrong.
func isFair(tally raceTally) bool {
	return tally.misjudged == tally.stalled && 4*tally.misjudged < tally.run
}

func TestAStallExcusesOnlyAFewRaces(t *testing.T) {
	for tally, want := range map[raceTally]bool{{10, 0, 0}: true, {10, 2, 2}: true, {10, 1, 0}: false, {10, 9, 9}: false, {0, 0, 0}: false} {
		if isFair(tally) != want {
			t.Errorf("%+v: fair is %v", tally, !want)
		}
	}
}

func TestAQuietRunTellsWhoWonEachRace(t *testing.T) {
	if _, err := exec.LookPath("chrt"); err != nil {
		t.Skip("skipped: needs chrt")
	}
	out := runBench(t, `40 replays .*; [1-9]\d* answers and 0 refusals`,
		"--measure", "quiet", "--crowds", "replays", "--duration", "1s", "--races", "10", "--server", builtServer())
	reports := regexp.MustCompile(`\d+ of \d\d races misjudged \(\d+`).FindAllString(out, -1)
	if len(reports) != 2 {
		t.Fatal(out)
	}
	for _, report := range reports {
		var tally raceTally
		_, err := fmt.Sscanf(report, "%d of %d races misjudged (%d", &tally.misjudged, &tally.run, &tally.stalled)
		if err != nil || !isFair(tally) {
			t.Errorf("the slower hand won (%v): %s", err, out)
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
