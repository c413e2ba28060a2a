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

// clock is a game's own time. It stands still until it is started.
type clock struct {
	before time.Duration
	since  time.Time // zero while stopped
}

func (c *clock) running() bool { return !c.since.IsZero() }

func (c *clock) now() time.Duration {
	if !c.running() {
		return c.before
	}
	return (c.before + time.Since(c.since)).Truncate(time.Millisecond)
}

func (c *clock) run(on bool) {
	switch {
	case on && !c.running():
		c.since = time.Now()
	case !on && c.running():
		*c = clock{before: c.now()}
	}
}

// when is the wall time at which a running clock will show a game time.
func (c *clock) when(at time.Duration) time.Time { return c.since.Add(at - c.before) }

// catchUp does everything that has fallen due.
func (t *Table) catchUp() {
	now := time.Now()
	t.notePresence(now)
	t.clock.run(!t.short() && !t.resting())
	t.runUntilNow()
	if at, ok := t.nextDeal(); ok && !now.Before(at) {
		t.rematch()
		t.clock.run(!t.resting())
	}
	if !now.Before(t.closingTime()) {
		t.abandon()
	}
}

// runUntilNow returns the game's time, after taking every step up to it. A move must use that
// very time: by a second reading a deadline may have passed, and the log would not replay.
func (t *Table) runUntilNow() time.Duration {
	now := t.clock.now()
	// Each step happens at its own time, not the timer's, so a late timer causes no drift.
	for at, bot, ok := t.nextStep(); ok && at <= now; at, bot, ok = t.nextStep() {
		if bot != nil {
			t.playPlan(bot, at)
		} else {
			t.state.Advance(at)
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
		if p := s.bot.plan; p != nil && (!ok || p.at < at) {
			at, bot, ok = p.at, s, true
		}
	}
	return at, bot, ok
}

// nextDeal tells when the table deals again unasked.
func (t *Table) nextDeal() (time.Time, bool) {
	someoneLeft := slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.Left })
	return t.ended.Add(t.rules.Intermission), t.Result != nil && t.rules.Intermission > 0 && !t.online() && !someoneLeft
}

func (t *Table) closingTime() time.Time {
	if t.deserted() {
		return t.lastUsed.Add(lingering)
	}
	return t.lastUsed.Add(IdleLimit)
}

// resting is true while a bot's player is away.
func (t *Table) resting() bool {
	return t.Tape.Options.Opponent == game.Computer && !t.device(t.Seats[0].Browser).present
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
	if at, _, ok := t.nextStep(); t.clock.running() {
		consider(t.clock.when(at), ok)
	}
	for _, d := range t.devices {
		consider(d.nextChange())
	}
	// A timer that fires early just sets itself again, which is cheaper than moving it on every move.
	if !t.wakeAt.IsZero() && !t.wakeAt.After(next) {
		return
	}
	t.wakeAt = next
	if t.timer == nil {
		t.timer = time.AfterFunc(time.Until(next), t.wake)
	} else {
		t.timer.Reset(time.Until(next))
	}
}

func (t *Table) wake() {
	_ = t.do(func() error { // a closed table has nothing left to do
		t.wakeAt = time.Time{}
		return nil
	})
}
