package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// quietPace is the time between moves at the table that is measured.
const quietPace = 20 * time.Millisecond

// disturbance is what a crowd does to games.
type disturbance struct {
	moves, bot time.Duration
	races      raceTally
	// served is how the crowd itself fared.
	served string
	usage
}

// quiet measures games beside each crowd.
func (b *bench) quiet(ctx context.Context) error {
	var idle disturbance
	for _, c := range crowds {
		if c.size > 0 && !slices.Contains(b.Crowds, c.name) {
			continue
		}
		d, err := b.beside(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		idle = cmp.Or(idle, d)
		b.report(fmt.Sprint(c.size, " ", c.name), "p99 %.2f ms, ratio %.1f; hard bot %.0f ms, ratio %.1f; %d of %d races misjudged (%d in a stall); at most %.0f MB; %s",
			millis(d.moves), millis(d.moves)/millis(idle.moves), millis(d.bot), millis(d.bot)/millis(idle.bot), d.races.misjudged, d.races.run, d.races.stalled, d.peak/1e6, d.served)
	}
	return nil
}

func (b *bench) beside(ctx context.Context, c crowd) (d disturbance, err error) {
	server, err := start(ctx, b.Server, "--data", filepath.Join(b.data, c.name), "--rate-limit", "off")
	if err != nil {
		return d, err
	}
	defer server.kill()
	room := newRoom(server.addr, 1)
	defer room.hangUp()
	if err := room.open(); err != nil {
		return d, err
	}
	dismiss, err := startCrowd(ctx, c.name, server.addr, room.tables[0].path)
	if err != nil {
		return d, err
	}
	sleep(ctx, time.Second)
	d.moves, err = slowestMoves(ctx, room, b.Duration)
	if err == nil {
		d.bot, err = slowestBot(ctx, newVisitor(server.addr))
	}
	if err == nil {
		d.races, err = runRaces(server.addr, b.Races)
	}
	if err == nil {
		d.usage, err = server.usage()
	}
	var failure error
	d.served, failure = dismiss()
	return d, errors.Join(err, failure)
}

// slowestMoves is the 99th percentile of the time from a move to its rival.
func slowestMoves(ctx context.Context, r *room, length time.Duration) (time.Duration, error) {
	var s sample
	for began := time.Now(); len(s.latencies) == 0 || time.Since(began) < length && sleep(ctx, quietPace); {
		latency, _, err := r.move(r.tables[0])
		if err != nil {
			return 0, err
		}
		s.latencies = append(s.latencies, latency)
	}
	slices.Sort(s.latencies)
	return s.percentile(99), nil
}

// slowestBot is the longest of a few waits for the hard Checkers bot's first move.
func slowestBot(ctx context.Context, v *visitor) (slowest time.Duration, err error) {
	for range 3 {
		made, err := v.ask(ctx, "/tables", "game=checkers&opponent=bot&level=hard")
		if err != nil {
			return 0, err
		}
		sent := time.Now()
		if _, err := v.ask(ctx, made.path+"/moves", "move=1+move+11-15"); err != nil {
			return 0, err
		}
		if err := v.follow(ctx, made.path+"/events", func(html string) bool { return !strings.Contains(html, `data-turn="1"`) }); err != nil {
			return 0, err
		}
		slowest = max(slowest, time.Since(sent))
	}
	return slowest, nil
}
