package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// quietPace is the time between moves at the table that is measured.
const quietPace = 50 * time.Millisecond

// crowd is a load beside a quiet table. Each of its members runs until the context ends.
type crowd struct {
	name string
	size int
	run  func(ctx context.Context, v *visitor, quiet *table) error
}

var crowds = []crowd{
	{name: "idle"},
	{"watchers", 1000, func(ctx context.Context, v *visitor, quiet *table) error {
		return v.follow(ctx, quiet.path+"/events", func(string) bool { return true })
	}},
}

// quiet measures one table beside each crowd.
func (b *bench) quiet(ctx context.Context) error {
	server, err := start(ctx, b.Server, "--data", b.data, "--rate-limit", "off")
	if err != nil {
		return err
	}
	defer server.kill()
	var idle time.Duration
	for _, c := range crowds {
		s, err := b.beside(ctx, server, c)
		if err != nil {
			return err
		}
		idle = cmp.Or(idle, s.percentile(99))
		b.report(fmt.Sprint(c.size, " ", c.name), "median %.2f ms, p99 %.2f ms; ratio %.1f", millis(s.percentile(50)), millis(s.percentile(99)), millis(s.percentile(99))/millis(idle))
	}
	return nil
}

func (b *bench) beside(ctx context.Context, server *process, c crowd) (s sample, err error) {
	room := newRoom(server.addr, 1)
	defer room.hangUp()
	if err := room.open(); err != nil {
		return s, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var members errgroup.Group
	for range c.size {
		members.Go(func() error { return c.run(ctx, newVisitor(server.addr), room.tables[0]) })
	}
	sleep(ctx, time.Second)
	for began := time.Now(); err == nil && time.Since(began) < b.Duration && sleep(ctx, quietPace); {
		var latency time.Duration
		latency, _, err = room.move(room.tables[0])
		s.latencies = append(s.latencies, latency)
	}
	slices.Sort(s.latencies)
	err = cmp.Or(err, ctx.Err())
	stop()
	if failure := members.Wait(); !errors.Is(failure, context.Canceled) {
		err = errors.Join(err, failure)
	}
	return s, err
}
