package table

import (
	"time"

	"slapjack/game"
)

const (
	// IdleLimit is how long a table usually stays open without a move by a person.
	IdleLimit = 30 * time.Minute
	// lingering is how long a table stays open after everyone has left it.
	lingering = 15 * time.Second
)

// Reached tells whether a deadline has come. The zero time never does.
func (g *Game) Reached(deadline time.Time) bool { return !deadline.IsZero() && !g.Now.Before(deadline) }

// catchUp does everything that has fallen due.
func (g *Game) catchUp() {
	g.notePresence()
	g.runClock()
	g.runUntilNow()
	g.tellPresence()
	g.Format.Keep(g)
	// The format may have started, ended or dealt a game.
	g.notePresence()
	g.runClock()
	if g.Reached(g.closingTime(g.Format.Due(g))) {
		g.abandon()
	}
}

// runClock holds the clock while the game waits to be started, is paused, or waits for its people.
func (g *Game) runClock() {
	g.clock.run(g.Stage() >= Offered && !g.Paused && !g.Format.Absence(g).StandsStill, g.Now)
}

// runUntilNow takes every step up to the game's time, and returns that.
func (g *Game) runUntilNow() time.Duration {
	now := g.clock.at(g.Now)
	// Each step happens at its own time, not the timer's, so a late timer causes no drift.
	for {
		at, bot, due := g.nextStep()
		switch {
		case !due || at > now:
			return now
		case bot != nil:
			g.applyAt(bot.takeMove(), at)
		default:
			g.state.Advance(at)
			g.Format.Follow(g, Event{Kind: MovedOn})
			g.stepped(at)
		}
	}
}

// nextStep returns the game's next deadline, or a bot's move if that comes first.
func (g *Game) nextStep() (at time.Duration, mover *bot, due bool) {
	if g.Result != nil {
		return 0, nil, false
	}
	at, due = g.state.Deadline()
	for i := range g.bots {
		b := &g.bots[i]
		if b.intent != nil && (!due || b.intent.at < at) {
			at, mover, due = b.intent.at, b, true
		}
	}
	return at, mover, due
}

func (g *Game) closingTime(due Deadlines) time.Time {
	if g.Deserted() {
		return g.LastUsed.Add(lingering)
	}
	return due.Close
}

// nextDue is when catchUp will next have something to do.
func (g *Game) nextDue() time.Time {
	due := g.Format.Due(g)
	next := g.closingTime(due)
	consider := func(at time.Time) {
		if !at.IsZero() && at.Before(next) {
			next = at
		}
	}
	consider(due.Start)
	consider(due.Deal)
	consider(due.Move)
	step, _, timed := g.nextStep()
	if timed && g.clock.running() {
		consider(g.clock.when(step))
	}
	patience := g.Format.Absence(g).Patience
	for _, s := range g.Seats {
		if s.IsPerson() {
			consider(s.Presence.NextChange(g.Streaming(s), patience))
		}
	}
	return next
}

// freeze notes how far the clock has run, for a server that is stopping. That is no further than the
// next step, which has yet to happen.
func (g *Game) freeze() {
	g.owed.progress = true
	if g.Result != nil || !g.clock.running() {
		return
	}
	g.Tape.Clock = g.clock.at(g.Now)
	if at, _, ok := g.nextStep(); ok {
		g.Tape.Clock = min(g.Tape.Clock, at)
	}
}

// Turn is the seat that the game waits for, if any.
func (g *Game) Turn() game.Seat {
	stage := g.Stage()
	if stage == Short || stage == Over {
		return game.Nobody
	}
	return g.Standing().Turn
}
