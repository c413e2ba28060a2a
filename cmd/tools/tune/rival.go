package main

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"slapjack/game/checkers/board"
)

//go:embed player/main.go stopwatch/stopwatch.go stopwatch/used_*.go
var playerSource embed.FS

// buildPlayer compiles the engine of a commit in an empty directory, and returns the program's path.
func buildPlayer(ctx context.Context, commit, dir string) (string, error) {
	if err := os.CopyFS(filepath.Join(dir, "cmd", "tools", "tune"), playerSource); err != nil {
		return "", err
	}
	archive, program := filepath.Join(dir, "source.tar"), filepath.Join(dir, "player.exe")
	for _, args := range [][]string{
		{"git", "archive", "--output", archive, "--end-of-options", commit, "go.mod", "go.sum", "game"},
		{"tar", "-xf", archive, "-C", dir},
		{"go", "build", "-C", dir, "-trimpath", "-o", program, "./cmd/tools/tune/player"},
	} {
		if out, err := exec.CommandContext(ctx, args[0], args[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s %s: %w: %s", args[0], args[1], err, strings.TrimSpace(string(out)))
		}
	}
	return program, nil
}

// rival is a running program that answers each line of its input with a move.
type rival struct {
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Scanner
	// patience is how long it may take to answer, or to end, before it is killed.
	patience time.Duration
}

func startRival(ctx context.Context, command []string, patience time.Duration) (*rival, error) {
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stderr = os.Stderr
	questions, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("starting the rival: %w", err)
	}
	return &rival{process, questions, bufio.NewScanner(answers), patience}, nil
}

func (r *rival) move(ctx context.Context, run board.Run, b budget) (choice, error) {
	words := []string{fmt.Sprint(b.nodes, b.time.Microseconds())}
	for _, p := range run {
		words = append(words, p.FEN())
	}
	answer, err := r.ask(ctx, strings.Join(words, " "))
	if err != nil {
		return choice{}, fmt.Errorf("the rival did not answer %s: %w", run.Position().FEN(), err)
	}
	written, remark, _ := strings.Cut(strings.TrimSpace(answer), " ")
	m, err := run.Position().Find(written)
	if err != nil {
		return choice{}, fmt.Errorf("the rival answered %s with %.80q: %w", run.Position().FEN(), answer, err)
	}
	return choice{m, remark}, nil
}

func (r *rival) ask(ctx context.Context, question string) (string, error) {
	if _, err := fmt.Fprintln(r.questions, question); err != nil {
		return "", err
	}
	answered := make(chan bool, 1)
	go func() { answered <- r.answers.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(r.patience):
		return "", fmt.Errorf("it was silent for %v", r.patience)
	case ok := <-answered:
		if !ok {
			return "", errors.Join(errors.New("its output ended"), r.answers.Err())
		}
		return r.answers.Text(), nil
	}
}

// close ends the program by ending its input, and returns the processor time that it used in all.
func (r *rival) close() (time.Duration, error) {
	killer := time.AfterFunc(r.patience, func() { _ = r.process.Process.Kill() })
	defer killer.Stop()
	if err := errors.Join(r.questions.Close(), r.process.Wait()); err != nil {
		return 0, fmt.Errorf("ending the rival: %w", err)
	}
	return r.process.ProcessState.UserTime() + r.process.ProcessState.SystemTime(), nil
}
