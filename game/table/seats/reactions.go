package seats

import "time"

const (
	// reactionShown is how long a reaction floats over its seat.
	reactionShown = 3 * time.Second
	// A seat can send a few reactions at once, and then one every so often.
	reactionBurst = 3
	reactionEvery = 4 * time.Second
)

// Reaction is one of game.Reactions. Serial tells it from the one before.
type Reaction struct {
	Name   string
	Serial int64
}

// Reactions is what a seat has sent.
type Reactions struct {
	latest Reaction
	at     time.Time
	// spentUntil is when the seat will have its whole burst again.
	spentUntil time.Time
}

// Send reports false for one too many. The serial is at least the one given.
func (r *Reactions) Send(name string, serial int64, now time.Time) bool {
	spent := max(0, r.spentUntil.Sub(now)) + reactionEvery
	if spent > reactionBurst*reactionEvery {
		return false
	}
	*r = Reactions{latest: Reaction{name, max(serial, r.latest.Serial+1)}, at: now, spentUntil: now.Add(spent)}
	return true
}

// Showing is the reaction that floats over the seat, if any.
func (r *Reactions) Showing(now time.Time) Reaction {
	if r.at.IsZero() || now.Sub(r.at) >= reactionShown {
		return Reaction{}
	}
	return r.latest
}
