package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slapjack/game/checkers/engine/features"
)

func succeeds(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	must(t, run(t.Context(), args, &out))
	return out.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFittedWeightsPredictOtherGamesBetterThanNone(t *testing.T) {
	dir := t.TempDir()
	play := func(seed, games string) string {
		path := filepath.Join(dir, seed)
		must(t, os.WriteFile(path, []byte(succeeds(t, "play", "--games", games, "--depth=1", "--endings=0", "--seed", seed)), 0o600))
		return path
	}
	out := filepath.Join(dir, "weights")
	succeeds(t, "fit", "--epochs=2", "--out", out, play("1", "80"))
	data, err := os.ReadFile(out)
	must(t, err)
	var fitted, none features.Weights
	must(t, fitted.UnmarshalBinary(data))

	games, err := readGames(play("2", "20"), 0)
	must(t, err)
	var others []sample
	for _, samples := range games {
		others = append(others, samples...)
	}
	if with, without := errorOf(&fitted, others), errorOf(&none, others); with >= without {
		t.Errorf("the error is %.4f with the weights and %.4f without", with, without)
	}
}

func TestALabelLooksAheadForItsOwnSide(t *testing.T) {
	samples, err := samplesOf(strings.Fields("B:W32:B1 0 W:W32:B5 -30000"), 0.8)
	must(t, err)
	if len(samples) != 2 || samples[0].share > 1e-9 || math.Abs(samples[1].share-0.9) > 1e-9 {
		t.Errorf("%+v", samples)
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	file := func(name, text string) string {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		return filepath.Join(dir, name)
	}
	for want, args := range map[string][]string{
		"too few games":      {"fit", "--out", filepath.Join(dir, "out"), file("empty", "")},
		"line 2":             {"fit", "--out", filepath.Join(dir, "out"), file("cut", "B:W32:B1 0\nB:W32:B1")},
		"at most 4 pieces":   {"play", "--endings=5"},
		"some time or nodes": {"match", "HEAD", "--time=0s"},
		"1 to 118 openings":  {"match", "HEAD", "--plies=3", "--openings=119"},
		"0 to 8 plies":       {"match", "HEAD", "--plies=9"},
		"one commit":         {"match", "HEAD", "HEAD"},
		"starting the rival": {"match", "--program", filepath.Join(dir, "missing")},
		"git archive":        {"match", "no-such-commit"},
	} {
		if err := run(t.Context(), args, new(strings.Builder)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", args, err)
		}
	}
}
