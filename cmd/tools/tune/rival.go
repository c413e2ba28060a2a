package main

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"slapjack/game/checkers/board"
)

//go:embed player/main.go
var playerSource []byte

// buildPlayer compiles the engine of a commit in an empty directory, and returns the program's path.
func buildPlayer(ctx context.Context, commit, dir string) (string, error) {
	if err := os.WriteFile(filepath.Join(dir, "main.go"), playerSource, 0o644); err != nil {
		return "", err
	}
	archive, program := filepath.Join(dir, "source.tar"), filepath.Join(dir, "player.exe")
	for _, args := range [][]string{
		{"git", "archive", "--output", archive, "--end-of-options", commit, "go.mod", "go.sum", "game"},
		{"tar", "-xf", archive, "-C", dir},
		{"go", "build", "-C", dir, "-trimpath", "-o", program, "."},
	} {
		if out, err := exec.CommandContext(ctx, args[0], args[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s %s: %w: %s", args[0], args[1], err, strings.TrimSpace(string(out)))
		}
	}
	return program, nil
}

// rival is a running player program.
type rival struct {
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

func startRival(ctx context.Context, program string) (*rival, error) {
	process := exec.CommandContext(ctx, program)
	process.Stderr = os.Stderr
	questions, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &rival{process, questions, bufio.NewReader(answers)}, process.Start()
}

func (r *rival) move(_ context.Context, run board.Run, b budget) (board.Move, error) {
	words := []string{fmt.Sprint(b.nodes, b.time.Microseconds())}
	for _, p := range run {
		words = append(words, p.FEN())
	}
	if _, err := fmt.Fprintln(r.questions, strings.Join(words, " ")); err != nil {
		return board.Move{}, fmt.Errorf("asking the rival: %w", err)
	}
	answer, err := r.answers.ReadString('\n')
	if err != nil {
		return board.Move{}, fmt.Errorf("waiting for the rival: %w", err)
	}
	return run.Position().Find(strings.TrimSpace(answer))
}

func (r *rival) close() error { return errors.Join(r.questions.Close(), r.process.Wait()) }
