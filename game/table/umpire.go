package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

const (
	// StrictWait is how long a game on Terms waits for a player to come, and a strict one for a move.
	StrictWait = 30 * time.Second
	// readyPause is the time from the last player's coming to the start.
	readyPause = 2 * time.Second
)

// umpire has the times that Terms go by. After a restart, each begins again.
type umpire struct {
	// opened is when the wait for the players began, and ready when it ended.
	opened, ready time.Time
	moved         time.Time
}

func (t *Table) strict() bool { return t.Terms != nil && t.Terms.Strict && !t.offered() }

func (t *Table) offered() bool { return t.Terms != nil && t.Terms.Offer && t.unbegun() }

func yetToCome(s *seat) bool { return s.playing() && !s.Saw && s.Quit == nil }

// needsStart is true of a game on Terms that the table will start for its players.
func (t *Table) needsStart() bool {
	return t.Terms != nil && !t.Terms.Offer && t.unbegun() && (t.unstarted() || t.rules.Verbs[game.Start] != nil)
}

// held is true while no move is taken. Where speed counts, nobody may begin alone.
func (t *Table) held() bool {
	return t.needsStart() || t.Terms != nil && t.unbegun() && t.rules.HeadStarts && t.umpire.ready.IsZero()
}

func (t *Table) awaited() phrase.Message {
	if i := slices.IndexFunc(t.Seats, yetToCome); i >= 0 {
		return phrase.Say("table.awaiting", game.Who(game.Seat(i+1)))
	}
	return phrase.Say("table.about-to-start")
}

// startsAt tells when a game that is held may go on.
func (t *Table) startsAt() (time.Time, bool) {
	if t.umpire.ready.IsZero() {
		someoneCame := func(s *seat) bool { return s.playing() && s.Saw }
		return t.umpire.opened.Add(StrictWait), t.held() && slices.ContainsFunc(t.Seats, someoneCame)
	}
	return t.umpire.ready.Add(readyPause), t.needsStart()
}

// moveDue tells when the player whose turn it is loses on time.
func (t *Table) moveDue() (time.Time, bool) {
	if t.ByDays() {
		return t.daysEnd(), t.turn() != game.Nobody
	}
	if !t.strict() || t.Result != nil || t.umpire.ready.IsZero() {
		return time.Time{}, false
	}
	turn := t.turn()
	return t.umpire.moved.Add(StrictWait), turn != game.Nobody && !t.seat(turn).isBot()
}

// noteMove follows every move that the rules accept.
func (t *Table) noteMove(m game.Move) {
	switch {
	case m.Verb == game.Away, m.Verb == game.Back, slices.Contains(t.rules.Decisions, m.Verb):
	case t.Terms == nil:
		t.allowDays()
	case m.Verb == game.Resign, m.Verb == game.Leave:
		ending, why := game.GivingUp(m)
		t.noteQuit(t.seat(m.Seat), quitting{Ending: ending, Why: why})
	default:
		t.umpire.moved = t.lobby.now()
	}
}

// keepTerms does whatever the Terms have made due.
func (t *Table) keepTerms(now time.Time) {
	if t.Terms == nil || t.Result != nil {
		return
	}
	if t.strict() {
		t.dropTheGone()
	} else if s := t.Seats[0]; len(t.Seats) == 1 && t.Terms.Home != "" && s.presence.gone {
		t.leave(s) // there is no rival to claim, and a room is waiting
	}
	at, due := t.startsAt()
	if due = due && !now.Before(at); t.umpire.ready.IsZero() && (due || t.Underway || !slices.ContainsFunc(t.Seats, yetToCome)) {
		t.umpire.ready, t.umpire.moved, t.changed = now, now, true
	} else if due {
		t.startForAll()
	}
	if at, limited := t.moveDue(); limited && !now.Before(at) {
		t.timeOut()
	}
}

// turn is the seat that the game waits for, if any.
func (t *Table) turn() game.Seat {
	if t.Result != nil || t.short() {
		return game.Nobody
	}
	return t.state.View(game.Nobody).Standing().Turn
}

func (t *Table) timeOut() {
	turn := t.turn()
	t.noteQuit(t.seat(turn), quitting{Ending: game.TimedOut, Why: phrase.Say("table.out-of-time", game.Who(turn))})
	_ = t.apply(game.NewMove(turn, game.Resign), t.runUntilNow()) // never refused to the seat whose turn it is
}

func (t *Table) startForAll() {
	first := slices.IndexFunc(t.Seats, func(s *seat) bool { return !s.isBot() && s.Quit == nil })
	switch {
	case first >= 0 && t.unstarted():
		t.begin(0)
		t.saveWhole()
		t.stepped(0)
	case first < 0 || t.play(game.NewMove(game.Seat(first+1), game.Start), t.runUntilNow()) != nil:
		t.callOff()
	}
	t.clock.run(t.ticking(), t.lobby.now())
}

func (t *Table) dropTheGone() {
	gone := slices.DeleteFunc(slices.Clone(t.Seats), func(s *seat) bool { return !s.playing() || !s.presence.gone })
	for _, s := range gone {
		why := phrase.Say("table.went-away", game.Who(t.numberOf(s)))
		if !s.Saw {
			why, t.Unrated = phrase.Say("table.no-show", game.Who(t.numberOf(s))), true
		}
		t.noteQuit(s, quitting{Ending: game.Left, Why: why, Absent: true})
	}
	if len(gone) == len(t.Seats) {
		t.halt(game.Unplayed, phrase.Say("table.nobody-came"))
	}
	for _, s := range gone {
		t.leave(s)
	}
}
