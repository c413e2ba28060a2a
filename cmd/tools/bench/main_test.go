package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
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
	// A stall of the machine may spoil a race, but not ten.
	if err != nil || !regexp.MustCompile(`(?s)idle .*; \d of \d\d races.*40 replays .*; \d of \d\d races.*; [1-9]\d* answers and 0 refusals`).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
}
