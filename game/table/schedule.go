package table

import (
	"slices"
	"time"

	"slapjack/game"
)

const (
	// IdleLimit is how long a table stays open without a move by a person.
	IdleLimit = 30 * time.Minute
	// lingering is how long a table stays open after everyone has left it.
	lingering = 15 * time.Second
)

// catchUp does everything that has fallen due.
func (t *Table) catchUp() {
	now := t.lobby.now()
	t.notePresence(now)
	t.clock.run(t.ticking(), now)
	t.tellPresence(t.runUntilNow())
	t.keepTerms(now)
	t.keepDays(now)
	dealt := t.GameID
	t.playOnWithoutTheGone()
	if at, ok := t.nextDeal(); ok && !now.Before(at) {
		t.rematch()
	}
	if t.GameID != dealt {
		t.notePresence(now)
		t.clock.run(t.ticking(), now)
	}
	if !now.Before(t.closingTime()) {
		t.abandon()
	}
}

// ticking is false while a game waits for players, is paused, or would be left to its bots.
func (t *Table) ticking() bool {
	resting := t.Tape.Options.Opponent == game.Computer && !slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.presence.here })
	return !t.short() && !t.unstarted() && !t.paused && !resting
}

// runUntilNow returns the game's time, after taking every step up to it. A move must use that
// very time: by a second reading a deadline may have passed, and the log would not replay.
func (t *Table) runUntilNow() time.Duration {
	now := t.gameTime()
	// Each step happens at its own time, not the timer's, so a late timer causes no drift.
	for at, bot, ok := t.nextStep(); ok && at <= now; at, bot, ok = t.nextStep() {
		if bot != nil {
			t.playIntent(bot, at)
		} else {
			t.state.Advance(at)
			t.umpire.moved = t.lobby.now()
			t.stepped(at)
		}
	}
	return now
}

// nextStep returns the game's next deadline, or a bot's move if that comes first.
func (t *Table) nextStep() (at time.Duration, bot *seat, ok bool) {
	if t.Result != nil {
		return 0, nil, false
	}
	at, ok = t.state.Deadline()
	for _, s := range t.Seats {
		if p := s.bot.intent; p != nil && (!ok || p.at < at) {
			at, bot, ok = p.at, s, true
		}
	}
	return at, bot, ok
}

// nextDeal tells when the table deals again unasked.
func (t *Table) nextDeal() (time.Time, bool) {
	someoneLeft := slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.Left })
	return t.ended.Add(t.rules.Intermission), t.Result != nil && t.rules.Intermission > 0 && !t.online() && t.Terms == nil && !someoneLeft
}

func (t *Table) closingTime() time.Time {
	switch {
	case t.deserted():
		return t.lastUsed.Add(lingering)
	case t.ByDays():
		return t.daysEnd()
	case t.Terms != nil && t.Result != nil:
		return t.ended.Add(shownOnTerms)
	default:
		return t.lastUsed.Add(IdleLimit)
	}
}

// schedule sets the timer for whatever falls due next.
func (t *Table) schedule() {
	next := t.closingTime()
	consider := func(at time.Time, ok bool) {
		if ok && at.Before(next) {
			next = at
		}
	}
	consider(t.nextDeal())
	consider(t.startsAt())
	consider(t.moveDue())
	if at, _, ok := t.nextStep(); t.clock.running() {
		consider(t.clock.when(at), ok)
	}
	for _, s := range t.Seats {
		consider(t.nextChange(s))
	}
	// A timer that fires early just sets itself again, which is cheaper than moving it on every move.
	if !t.wakeAt.IsZero() && !t.wakeAt.After(next) {
		return
	}
	t.wakeAt = next
	if wait := next.Sub(t.lobby.now()); t.timer == nil {
		t.timer = time.AfterFunc(wait, t.wake)
	} else {
		t.timer.Reset(wait)
	}
}

func (t *Table) wake() { t.tell(func() { t.wakeAt = time.Time{} }) }
