package table

import (
	"time"
)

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

// reactions is what a seat has sent. None of it is saved.
type reactions struct {
	latest Reaction
	at     time.Time
	// spentUntil is when the seat will have its whole burst again.
	spentUntil time.Time
}

// react drops one too many without a word, since a message would hide what the game is saying.
func (t *Table) react(s *seat, name string) {
	now, r := t.lobby.now(), &s.reactions
	spent := max(0, r.spentUntil.Sub(now)) + reactionEvery
	if spent > reactionBurst*reactionEvery {
		return
	}
	*r = reactions{latest: Reaction{name, max(t.Version, r.latest.Serial+1)}, at: now, spentUntil: now.Add(spent)}
	t.changed = true
}

func (t *Table) reactionOf(s *seat) Reaction {
	if s.reactions.at.IsZero() || t.lobby.now().Sub(s.reactions.at) >= reactionShown {
		return Reaction{}
	}
	return s.reactions.latest
}
