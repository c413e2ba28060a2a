package main

import (
	"os/exec"
	"regexp"
	"runtime"
	"testing"
)

func TestAShortRunPlaysEveryMove(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: process figures are read on Linux")
	}
	out, err := exec.Command("go", "run", ".", "--tables", "20", "--duration", "3s", "--quick").CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?s)moves +60 .*push +mean \d{3} bytes.*bare handler`).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestAQuietRunTellsWhoWonEachRace(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: process figures are read on Linux")
	}
	out, err := exec.Command("go", "run", ".", "--measure", "quiet", "--crowds", "replays", "--duration", "1s", "--races", "10").CombinedOutput()
	// A stall of the machine may spoil a race, but not ten.
	if err != nil || !regexp.MustCompile(`(?s)idle .*; \d of \d\d races.*40 replays .*; \d of \d\d races`).Match(out) {
		t.Fatalf("%v: %s", err, out)
	}
}
