package main

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// generatorMemory is how much garbage the generator may hold during a load.
const generatorMemory = 2 << 30

// sample is what one load measured.
type sample struct {
	moves, bytes, largest int
	latencies             []time.Duration
	usage
}

func (s sample) percentile(p int) time.Duration { return s.latencies[(len(s.latencies)-1)*p/100] }

func (s sample) microsPerMove() float64 { return s.cpu * 1e6 / float64(s.moves) }

// measure has each table move once a second, with the tables spread evenly over the second.
func measure(ctx context.Context, server *process, r *room, length time.Duration, move func(*table) (time.Duration, int, error)) (sample, error) {
	// The generator's own collections would show up as the server's latency.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	debug.SetMemoryLimit(generatorMemory)

	var s sample
	before, err := server.usage()
	if err != nil {
		return s, err
	}
	var mu sync.Mutex
	tables, ctx := errgroup.WithContext(ctx)
	began := time.Now().Add(200 * time.Millisecond)
	for i, t := range r.tables {
		offset := time.Second * time.Duration(i) / time.Duration(len(r.tables))
		tables.Go(func() error {
			for at := offset; at < length && sleep(ctx, time.Until(began.Add(at))); at += time.Second {
				latency, size, err := move(t)
				if err != nil {
					return err
				}
				mu.Lock()
				s.moves++
				s.bytes += size
				s.largest = max(s.largest, size)
				s.latencies = append(s.latencies, latency)
				mu.Unlock()
			}
			return ctx.Err()
		})
	}
	if err := tables.Wait(); err != nil {
		return s, err
	}
	s.usage, err = server.usage()
	s.cpu -= before.cpu
	slices.Sort(s.latencies)
	return s, err
}
