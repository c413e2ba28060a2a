package seats

import (
	"time"

	"slapjack/game"
)

// Presence is whether a seat's player is at any of their devices. They are here while they have a
// stream open, and for a while after each request. Then they are away, and after some patience, gone.
type Presence struct {
	Here bool
	// Until is when they stop being here, if they have no stream.
	Until time.Time
	// Since is when they went away.
	Since time.Time
	// Gone says that nobody need wait for them any longer.
	Gone bool
	// Told is what the rules last heard: Away, Back, or nothing.
	Told game.Verb
}

// Endless is the patience of a table at which nobody is ever gone.
const Endless time.Duration = 0

// WaitAfresh starts the patience again.
func (p *Presence) WaitAfresh(now time.Time) { p.Since, p.Gone = now, false }

// Update tells whether the player has come, gone away or gone.
func (p *Presence) Update(now time.Time, streaming bool, patience time.Duration) (changed bool) {
	here := streaming || now.Before(p.Until)
	if p.Here && !here {
		p.Since = now
	}
	gone := !here && patience != Endless && now.Sub(p.Since) >= patience
	changed = here != p.Here || gone != p.Gone
	p.Here, p.Gone = here, gone
	return changed
}

// NextChange is when Update will next have something to tell, if nothing happens. It is zero for never.
func (p *Presence) NextChange(streaming bool, patience time.Duration) time.Time {
	switch {
	case p.Here && !streaming:
		return p.Until
	case p.Here, p.Gone, patience == Endless:
		return time.Time{}
	default:
		return p.Since.Add(patience)
	}
}
