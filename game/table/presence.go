package table

import (
	"cmp"
	"slices"
	"time"

	"slapjack/game"
)

const (
	// ClaimAfter is how long a rival must be gone before the win can be claimed, unless the
	// game's rules are less patient.
	ClaimAfter = 2 * time.Minute
	// rematchWait is how long those who want to play again wait for someone who has gone.
	rematchWait = 15 * time.Second
	// requestGrace is how long a request counts as presence, for browsers without a stream.
	requestGrace = 10 * time.Second
	// streamGrace hides the gap that a reload makes between two streams.
	streamGrace = time.Second
)

// presence is whether a seat's player is at any of their devices.
type presence struct {
	// here lasts while a stream is open, and then until a time.
	here  bool
	until time.Time
	// since is when they went away, and gone says that nobody need wait for them any longer.
	since time.Time
	gone  bool
	// told is what the rules last heard: Away, Back, or nothing.
	told game.Verb
}

func (t *Table) patienceInPlay() time.Duration {
	if t.strict() {
		return StrictWait
	}
	return cmp.Or(t.rules.Patience, ClaimAfter)
}

func (t *Table) goneAt(s *seat) time.Time {
	if t.Result != nil {
		return s.presence.since.Add(rematchWait)
	}
	return s.presence.since.Add(t.patienceInPlay())
}

// waitAfresh is for when a wait for company ends. A host is often in another app just then,
// sending the invitation.
func (t *Table) waitAfresh() {
	t.umpire = umpire{opened: t.lobby.now()}
	for _, s := range t.Seats {
		s.presence.since, s.presence.gone = t.lobby.now(), false
	}
}

// see notes a request, and reports whether the browser has a seat.
func (t *Table) see(browser Browser) (seated bool) {
	now := t.lobby.now()
	for _, s := range t.Seats {
		if t.mayMove(browser, s) {
			seated, s.presence.until = true, now.Add(requestGrace)
			t.noteSaw(s)
		}
	}
	return seated
}

func (t *Table) noteSaw(s *seat) {
	if !s.Saw {
		s.Saw, t.changed = true, t.changed || t.Terms != nil
		t.saveWhole()
	}
}

// begin is a game's first move. Whoever has not been heard from just now has yet to show that
// they see it: a stream that is open may lead to a line that has gone dead.
func (t *Table) begin(now time.Duration) {
	t.Underway, t.Began, t.Unrated = true, now, !t.rated()
	for _, s := range t.Seats {
		s.Saw = s.Saw && (t.Terms != nil || t.lobby.now().Before(s.presence.until))
	}
}

// missedIt is true of a person in a game for two between devices who cannot be shown to have seen it.
func (t *Table) missedIt(s *seat) bool {
	return t.online() && t.Terms == nil && !t.ByDays() && len(t.Seats) == 2 && !s.isBot() && !s.Saw && !t.watched(s)
}

func (t *Table) watched(s *seat) bool {
	return slices.ContainsFunc(t.watches, func(w *Watch) bool { return t.mayMove(w.browser, s) })
}

func (t *Table) notePresence(now time.Time) {
	for _, s := range t.Seats {
		if s.isBot() {
			continue
		}
		p := &s.presence
		here := t.watched(s) || now.Before(p.until)
		if p.here && !here {
			p.since = now
		}
		if gone := !here && !t.ByDays() && !now.Before(t.goneAt(s)); here != p.here || gone != p.gone {
			p.here, p.gone, t.changed = here, gone, t.changed || t.online()
		}
		if !here && s.Again {
			s.Again, t.changed = false, true
			t.saveWhole()
		}
	}
}

// tellPresence plays Away and Back for the games that want to know.
func (t *Table) tellPresence(now time.Duration) {
	for i, s := range t.Seats {
		verb := game.Away
		if s.presence.here {
			verb = game.Back
		}
		if t.online() && !t.ByDays() && t.inPlay() && s.playing() && s.presence.told != verb {
			if s.presence.told = verb; t.rules.Verbs[verb] != nil {
				_ = t.apply(game.NewMove(game.Seat(i+1), verb), now) // refused if it makes no difference
			}
		}
	}
}

// nextChange tells when a seat's player will count as away, or as gone.
func (t *Table) nextChange(s *seat) (time.Time, bool) {
	if s.presence.here {
		return s.presence.until, !t.watched(s)
	}
	return t.goneAt(s), !s.isBot() && !s.presence.gone && !t.ByDays()
}
