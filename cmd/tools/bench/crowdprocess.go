package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// startCrowd runs a crowd in a process that gets only idle cores, since a real crowd's browsers
// take nothing from the server's machine. dismiss ends it, and tells how it was served.
func startCrowd(ctx context.Context, name, addr, table string) (dismiss func() (string, error), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "chrt", "--idle", "0", self, "crowd", "--name", name, "--addr", addr, "--table", table)
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(out)
	if !lines.Scan() {
		return nil, fmt.Errorf("the crowd did not gather: %w", cmd.Wait())
	}
	return func() (string, error) {
		err := in.Close()
		lines.Scan()
		return lines.Text(), errors.Join(err, cmd.Wait())
	}, nil
}

// crowdCommand is that process. It prints a line when it has begun, and another when its input ends.
type crowdCommand struct{ Name, Addr, Table string }

// service counts what a crowd has been sent.
type service struct{ answers, refusals atomic.Int64 }

func (c crowdCommand) run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // however it ends
		stop()
	}()
	crowd := crowds[slices.IndexFunc(crowds, func(known crowd) bool { return known.name == c.Name })]
	act, err := crowd.prepare(ctx, newVisitor(c.Addr), c.Table)
	if err != nil {
		return err
	}
	var served service
	var members errgroup.Group
	began := time.Now()
	for range crowd.size {
		members.Go(func() error { return act(ctx, newVisitor(c.Addr), &served) })
	}
	fmt.Println("begun")
	<-ctx.Done()
	seconds := time.Since(began).Seconds()
	fmt.Printf("%.0f answers and %.0f refusals a second\n", float64(served.answers.Load())/seconds, float64(served.refusals.Load())/seconds)
	if err := members.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
