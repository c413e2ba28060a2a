package table

import (
	"cmp"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// shownOnTerms is how long a table on Terms stays open after its game.
const shownOnTerms = 2 * time.Minute

// Terms make a table one game for points, among seats that are fixed. It starts by itself, and
// whoever gives it up loses, however early.
type Terms struct {
	// Home is the code of the place that the players came from, if they came from one.
	Home Code `json:"home"`
	// Strict makes a player lose who is away, or does not move, for StrictWait.
	Strict bool `json:"strict,omitempty"`
	// Offer is a game that does not start by itself, and is no loss until its player has begun it.
	Offer bool `json:"offer,omitempty"`
	// Seed, when set, deals the game and decides what its bots do.
	Seed *game.Seed `json:"seed,omitempty"`
}

// SetDaily makes the table of a try at a day's challenge.
func (l *Lobby) SetDaily(rules *game.Rules, who Sitter, day string, seed game.Seed) (*Table, error) {
	plan := Plan{{Sitter: who}}
	if rules.Daily.Rival != "" {
		plan = append(plan, Place{Bot: rules.Daily.Rival})
	}
	choices, err := game.Choose(rules.Choices, func(name string) string { return rules.Daily.Choices[name] })
	if err = cmp.Or(err, l.makeRoom(who.Browser, nil)); err != nil {
		return nil, err
	}
	options := game.Options{Opponent: plan.Opponent(), Choices: choices, Day: day}
	return l.lay(rules, record{Tape: game.Tape{Options: options}, Terms: &Terms{Offer: true, Seed: &seed}}, plan)
}

// Organise is Set for a game on terms. Nobody's other tables can keep them from it.
func (l *Lobby) Organise(rules *game.Rules, choices map[string]string, plan Plan, terms Terms) (*Table, error) {
	if !plan.fits(rules) {
		return nil, ErrBadPlan
	}
	for _, place := range plan {
		_ = l.makeRoom(place.Browser, nil)
	}
	defer l.saver.wake()
	return l.lay(rules, record{Tape: game.Tape{Options: game.Options{Opponent: plan.Opponent(), Choices: choices}}, Terms: &terms}, plan)
}

// Report is how a game on Terms stands.
type Report struct {
	Home Code
	// GameID is what its result is stored under.
	GameID string
	// Over is set once any result has been stored. Result is nil if the table closed without one.
	Over   bool
	Result *game.Result
	Begun  bool
	Seats  []Attendance
}

// Attendance is where a seat's player is. Absent is one who lost by not being there.
type Attendance struct{ Here, Left, Absent bool }

// Report can be asked of a table that has closed, too.
func (t *Table) Report() (r Report) {
	t.locked(func() {
		r = Report{GameID: t.GameID, Over: (t.Result != nil || t.closed) && t.saving.unsaved == 0, Result: t.Result, Begun: t.Underway}
		if t.Terms != nil {
			r.Home = t.Terms.Home
		}
		for _, s := range t.Seats {
			r.Seats = append(r.Seats, Attendance{Here: s.presence.here, Left: s.Left, Absent: s.Quit != nil && s.Quit.Absent})
		}
	})
	return r
}

// Attend counts a browser as present, for a request that it has made elsewhere.
func (t *Table) Attend(browser Browser) { t.tell(func() { t.see(browser) }) }

// CallOff ends the game with no winner, unless it is over.
func (t *Table) CallOff() { t.tell(t.callOff) }

// Withdraw is CallOff for a game that has not begun, and tells whether this one had not.
func (t *Table) Withdraw() (withdrawn bool) {
	t.tell(func() {
		if withdrawn = t.unbegun(); withdrawn {
			t.callOff()
		}
	})
	return withdrawn
}

func (t *Table) callOff() {
	if t.Result != nil {
		return
	}
	for _, s := range t.Seats {
		s.Quit = nil
	}
	if t.Underway {
		t.halt(game.Stopped, phrase.Say("table.called-off"))
	} else {
		t.halt(game.Unplayed, phrase.Say("table.called-off"))
	}
}

// Shut calls off the game, and closes the table.
func (t *Table) Shut() {
	t.tell(func() {
		t.callOff()
		t.close()
	})
}

// Rename changes a player's Alias.
func (t *Table) Rename(id game.PlayerID, alias string) {
	t.tell(func() {
		if s := t.seatOf(id); s != nil {
			s.Alias = alias
			t.reseated()
		}
	})
}

// Expel makes a player leave.
func (t *Table) Expel(id game.PlayerID) {
	t.tell(func() {
		if s := t.seatOf(id); s != nil {
			if s.Alias = ""; !s.Left {
				t.leave(s)
			}
			t.reseated()
		}
	})
}

// quitting is how a seat gave up a game on Terms.
type quitting struct {
	// Order counts from 1 among the seats that have.
	Order  int            `json:"order"`
	Ending game.Ending    `json:"ending"`
	Why    phrase.Message `json:"why"`
	Absent bool           `json:"absent,omitempty"`
}

func (t *Table) noteQuit(s *seat, q quitting) {
	if s.Quit == nil {
		q.Order = 1 + len(slices.DeleteFunc(slices.Clone(t.Seats), func(o *seat) bool { return o.Quit == nil }))
		s.Quit = &q
		t.saveWhole()
	}
}

func (t *Table) firstToQuit() *quitting {
	for _, s := range t.Seats {
		if s.Quit != nil && s.Quit.Order == 1 {
			return s.Quit
		}
	}
	return nil
}

// onTerms makes losers of those who gave up, where the rules would let the game pass.
func (t *Table) onTerms(result game.Result) game.Result {
	quit := t.firstToQuit()
	stayed := func(s *seat) bool { return s.Quit == nil }
	switch {
	case quit == nil || len(t.Seats) == 1 || t.Terms != nil && t.Terms.Offer && !t.Underway || result.Ending == game.Unplayed && !slices.ContainsFunc(t.Seats, stayed):
		return result
	case result.Scores[0].Placing() > 0:
		if len(t.Seats) == 2 {
			result.Ending, result.Why = quit.Ending, quit.Why
		}
		return result
	}
	t.Underway, t.Unrated = true, true
	return game.Ranked(len(t.Seats), func(n game.Seat) int {
		if stayed(t.seat(n)) {
			return 0
		}
		return game.Gone(t.seat(n).Quit.Order)
	}, quit.Ending, quit.Why)
}
