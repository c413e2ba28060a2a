package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// These times count from the signal to stop. Docker kills a process after ten seconds.
const (
	// drainTime is for requests in flight.
	drainTime = 1500 * time.Millisecond
	// savingTime is for tables and results. A write that is waiting for a lock takes up to three seconds more.
	savingTime = 5 * time.Second
	// lastMoment is when the process ends, whatever it is waiting for.
	lastMoment = 9 * time.Second
)

// untilSignal returns a context that ends when the process is asked to stop.
func untilSignal() (context.Context, context.CancelFunc) {
	// Closing a terminal also ends any program that the log is piped to.
	signal.Ignore(syscall.SIGPIPE)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		time.Sleep(lastMoment)
		_, _ = fmt.Fprintln(os.Stderr, "slapjack: stopped without saving everything, because the database did not answer; check its disk, and what else has it open")
		os.Exit(1)
	})
	return ctx, stop
}

// withGrace returns a context that ends some time after ctx does.
func withGrace(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, cancel
}
