package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// turn is how long one server is loaded while the other rests. The machine's speed drifts more slowly than that.
const turn = 2 * time.Second

// contender is one of two servers with the same tables.
type contender struct {
	server *process
	room   *room
	// latencies has the time from each move to its rival.
	latencies []time.Duration
	// cpu is what the server had used when its tables were open.
	cpu float64
}

// versus loads two binaries by turns, and compares what a move costs them.
func (b *bench) versus(ctx context.Context) (err error) {
	var both [2]contender
	for i, program := range []string{b.Server, b.Against} {
		c := &both[i]
		c.server, err = start(ctx, program, "--data", filepath.Join(b.data, fmt.Sprint(i)), "--rate-limit", "off")
		if err != nil {
			return err
		}
		defer c.server.kill()
		c.room = newRoom(c.server.addr, b.tables)
		defer c.room.hangUp()
		if err := c.room.open(); err != nil {
			return err
		}
	}
	for i := range both {
		before, err := both[i].server.usage()
		both[i].cpu = before.cpu
		if err != nil {
			return err
		}
	}
	for played := time.Duration(0); played < b.Duration; played += turn {
		for i := range both {
			c := &both[i]
			s, err := measure(ctx, c.server, c.room, turn, c.room.move)
			c.latencies = append(c.latencies, s.latencies...)
			if err != nil {
				return err
			}
		}
	}
	var totals [2]sample
	for i, c := range both {
		// This counts the rests too, in which a server still saves and ends pauses.
		after, err := c.server.usage()
		if err != nil {
			return err
		}
		after.cpu -= c.cpu
		slices.Sort(c.latencies)
		totals[i] = sample{moves: len(c.latencies), latencies: c.latencies, usage: after}
	}
	ours, other := totals[0], totals[1]
	b.report("CPU per move", "%.0f µs; the other binary %.0f µs; ratio %.2f", ours.microsPerMove(), other.microsPerMove(), ours.microsPerMove()/other.microsPerMove())
	b.report("move to rival, p99", "%.2f ms; the other binary %.2f ms", millis(ours.percentile(99)), millis(other.percentile(99)))
	b.report("peak memory", "%.0f MB; the other binary %.0f MB", ours.peak/1e6, other.peak/1e6)
	return nil
}
