package table

import (
	"context"
	"sync"
	"time"
)

// clock is a game's own time. It stands still until it is started.
type clock struct {
	before time.Duration
	since  time.Time // zero while stopped
}

func (c *clock) running() bool { return !c.since.IsZero() }

func (c *clock) at(now time.Time) time.Duration {
	if !c.running() {
		return c.before
	}
	return (c.before + now.Sub(c.since)).Truncate(time.Millisecond)
}

func (c *clock) run(on bool, now time.Time) {
	switch {
	case on && !c.running():
		c.since = now
	case !on && c.running():
		*c = clock{before: c.at(now)}
	}
}

// when is the time at which a running clock will show a game time.
func (c *clock) when(at time.Duration) time.Time { return c.since.Add(at - c.before) }

const (
	pulseEvery = 250 * time.Millisecond
	// longestGap between two readings is more than a busy server makes.
	longestGap = 1500 * time.Millisecond
)

// awakeTime is the time by which all tables go. It leaves out any spell in which the whole
// process stood still, as in a sleeping laptop, since nobody could play then.
type awakeTime struct {
	source func() time.Time

	mu    sync.Mutex
	last  time.Time
	slept time.Duration
}

func (a *awakeTime) now() time.Time {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := a.source()
	gap := now.Sub(a.last)
	if gap > longestGap && !a.last.IsZero() {
		a.slept += gap
	}
	a.last = now
	return now.Add(-a.slept)
}

// pulse keeps a quiet spell from being taken for sleep.
func (a *awakeTime) pulse(ctx context.Context) {
	tick := time.NewTicker(pulseEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			a.now()
		}
	}
}
