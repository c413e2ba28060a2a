package game

import (
	"context"
	"math/rand/v2"
	"time"
)

// Bot answers a seat's view with a plan, or with false to do nothing about this cue.
// A slow bot must return its best plan so far soon after ctx is done.
type Bot func(ctx context.Context, view View, me Mind) (Plan, bool)

// Mind is all that a bot has besides its view.
type Mind struct {
	Seat  Seat
	Level Level
	Rand  *rand.Rand
}

// Between draws a time from least to most milliseconds.
func (m Mind) Between(least, most int) time.Duration {
	return time.Duration(least+m.Rand.IntN(most-least+1)) * time.Millisecond
}

// Chance is true with probability p.
func (m Mind) Chance(p float64) bool { return m.Rand.Float64() < p }

// Plan is a move, and how long after its cue to play it.
type Plan struct {
	Move  Move
	Delay time.Duration
}
