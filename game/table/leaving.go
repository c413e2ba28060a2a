package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// walkOut is a person's own leave, for everyone at their device. It gives no win to a rival who
// went first.
func (t *Table) walkOut(s *seat) {
	if t.Underway {
		t.claim(s)
	}
	t.leave(s)
	for _, other := range slices.Clone(t.Seats) {
		if other.Browser == s.Browser && !other.Left && !t.ByDays() {
			t.leave(other)
		}
	}
}

// leave gives up a seat. The game decides what that does to the result.
func (t *Table) leave(s *seat) {
	n := t.numberOf(s)
	if n == game.Nobody {
		return
	}
	now, gathering := t.runUntilNow(), t.gathering()
	s.Left, t.changed = true, true
	t.saveWhole()
	switch {
	case gathering && !t.deserted():
		t.deal()
	case gathering, t.Result != nil:
	case t.online() && t.arranging():
		t.halt(game.Stopped, phrase.Say("table.left-early", game.Who(n)))
	default:
		_ = t.apply(game.NewMove(n, game.Leave), now) // refused only if the seat is out already
	}
}

// deserted is true once everyone who sat down has left.
func (t *Table) deserted() bool {
	return !slices.ContainsFunc(t.Seats, (*seat).playing) && slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.Left })
}

// Claim is what claiming against absent rivals would do.
type Claim int

// The claims.
const (
	NoClaim Claim = iota
	// ClaimWin wins the game.
	ClaimWin
	// ClaimEnd ends a game that the absent rival had no part in, with no winner.
	ClaimEnd
	// ClaimDrop goes on without them.
	ClaimDrop
)

// absentRivals lists those whom a seat is waiting for in a game between devices.
func (t *Table) absentRivals(of *seat) (absent []*seat) {
	if !t.online() || t.Result != nil || of.Left || t.strict() || t.ByDays() {
		return nil
	}
	for _, s := range t.Seats {
		if s.Browser != of.Browser && s.playing() && !s.presence.here {
			absent = append(absent, s)
		}
	}
	if len(absent) == 0 || t.gathering() {
		return nil
	}
	return absent
}

func (t *Table) claimAgainst(rivals []*seat) Claim {
	staying := slices.DeleteFunc(slices.Clone(t.Seats), func(s *seat) bool { return s.Left || slices.Contains(rivals, s) })
	switch {
	case t.arranging() || t.missedIt(rivals[0]):
		return ClaimEnd
	case len(staying) > 1:
		return ClaimDrop
	default:
		return ClaimWin
	}
}

func stillAwaited(s *seat) bool { return !s.presence.gone }

// claim plays leave for every rival who has been gone too long.
func (t *Table) claim(s *seat) phrase.Message {
	gone := slices.DeleteFunc(t.absentRivals(s), stillAwaited)
	if len(gone) == 0 && t.Result == nil {
		return phrase.Say("table.too-soon-to-claim", phrase.Number("Seconds", int(t.patienceInPlay()/time.Second)))
	}
	for _, rival := range gone {
		t.leave(rival)
	}
	return phrase.Message{}
}

// playOnWithoutTheGone frees the seats that hold up a start or a rematch.
func (t *Table) playOnWithoutTheGone() {
	if t.Result != nil {
		t.rematchIfAgreed()
		return
	}
	gone := func(s *seat) bool { return s.playing() && s.presence.gone }
	waiting := func(s *seat) bool { return s.playing() && s.presence.here }
	if t.online() && !t.Underway && slices.ContainsFunc(t.Seats, gone) && slices.ContainsFunc(t.Seats, waiting) && t.gathering() {
		t.freeVacated()
		t.deal()
	}
}

// release gives up a browser's seat if it has no use for it, and closes the table if nobody else has.
func (t *Table) release(browser Browser) (released bool) {
	released = true
	t.tell(func() {
		i := slices.IndexFunc(t.Seats, func(s *seat) bool { return t.mayMove(browser, s) })
		if i < 0 {
			return
		}
		s := t.Seats[i]
		if released = s.Left || !t.inPlay() && !t.watched(s); released {
			if t.walkOut(s); t.deserted() {
				t.close()
			}
		}
	})
	return released
}

// abandon plays leave for each seat until there is a result, and closes the table.
// Whoever has been away longest leaves first; among those present, whoever is to move.
func (t *Table) abandon() {
	if t.inPlay() {
		now, turn := t.lobby.now(), t.state.View(game.Nobody).Standing().Turn
		lastSeen := func(s *seat) time.Time {
			switch {
			case !s.presence.here:
				return s.presence.since
			case t.numberOf(s) == turn:
				return now
			default:
				return now.Add(time.Hour)
			}
		}
		for _, s := range slices.SortedStableFunc(slices.Values(t.Seats), func(a, b *seat) int { return lastSeen(a).Compare(lastSeen(b)) }) {
			if s.playing() {
				t.leave(s)
			}
		}
	}
	t.close()
}
