package table

import (
	"slices"
	"strconv"
	"time"

	"slapjack/game"
)

// Snapshot is a table as one browser may see it.
type Snapshot struct {
	// Status is the view's, with what the table has to say laid over it.
	game.Status
	Code    Code
	Version int64
	Rules   *game.Rules
	Options game.Options
	View    game.View
	// Seats has an entry for each seat of the game, taken or not.
	Seats []SeatView
	// Mine lists the browser's seats. It is empty for a watcher.
	Mine   []game.Seat
	Winner game.Seat
	// Replay is the id of the finished game, once it is stored.
	Replay string

	Joinable  bool // a seat is free
	Underway  bool // a person has moved, and there is no result yet
	Unsaved   bool // a result is not in the database yet
	Claimable bool // a rival has been gone long enough
	Dealing   bool // the game is over, and the table will deal again by itself
	Pending   bool // the table may change without a move from this browser
}

// SeatView is what everyone sees of a seat.
type SeatView struct {
	Name string
	// Wins is for life; Won is at this table.
	Wins, Won int
	// Chair is the seat's place at its browser, from 0.
	Chair                int
	Account, Named, Bot  bool
	Free, Away, Left, In bool // In: has asked to play again
}

// Name returns a seat's name.
func (s *Snapshot) Name(seat game.Seat) string { return s.Seats[seat-1].Name }

// Holds tells whether the browser may move for a seat.
func (s *Snapshot) Holds(seat game.Seat) bool { return slices.Contains(s.Mine, seat) }

// GuestName is what a player without a name is called.
func GuestName(seat game.Seat) string { return "Player " + strconv.Itoa(int(seat)) }

// BotName is what a bot is called.
func BotName(level game.Level) string {
	for _, v := range game.BotLevel.Values {
		if v.Name == string(level) {
			return v.Label + " bot"
		}
	}
	return "Bot"
}

// Visit is Look for a request by the browser, which shows that it is present.
func (t *Table) Visit(browser Browser) (*Snapshot, error) {
	_ = t.do(func() error { // Look reports a closed table
		t.see(browser)
		return nil
	})
	return t.Look(browser)
}

// Look returns the table as a browser may see it. A result is stored before it is shown,
// so just after a game ends Look waits, briefly, for the database.
func (t *Table) Look(browser Browser) (*Snapshot, error) {
	for {
		var snapshot *Snapshot
		var attempt <-chan struct{}
		var patience time.Duration
		err := t.read(func() error {
			if attempt, patience = t.saving.firstAttempt(); patience <= 0 {
				snapshot = t.snapshot(browser)
			}
			return nil
		})
		if err != nil || snapshot != nil {
			return snapshot, err
		}
		select {
		case <-attempt:
		case <-time.After(patience):
		}
	}
}

func (t *Table) snapshot(browser Browser) *Snapshot {
	s := &Snapshot{
		Code: t.record.Code, Version: t.Version, Rules: t.rules, Options: t.Tape.Options,
		Seats:    make([]SeatView, t.Tape.Options.Seats()),
		Joinable: t.joinable(), Underway: t.Underway && t.Result == nil, Unsaved: t.saving.unsaved > 0,
	}
	for i := range s.Seats {
		n := game.Seat(i + 1)
		s.Seats[i] = t.seatView(n)
		if t.holds(browser, n) {
			s.Mine = append(s.Mine, n)
		}
	}
	// Players who share a screen share the public view.
	viewer := game.Nobody
	if len(s.Mine) == 1 {
		viewer = s.Mine[0]
	}
	s.View = t.state.View(viewer)
	s.Status = s.View.Standing()

	switch {
	case t.short():
		s.Phase, s.Turn, s.Message = game.Waiting, game.Nobody, "Waiting for another player to join."
	case t.Result != nil:
		if s.Phase != game.Over {
			s.Phase, s.Turn, s.Message = game.Over, game.Nobody, t.Result.Announcement()
		}
		s.Winner = t.Result.Winner()
		if t.Underway && !s.Unsaved {
			s.Replay = t.GameID
		}
	}
	if len(s.Mine) > 0 {
		if notice := t.device(browser).notice; notice != "" {
			s.Message = notice
		}
		s.Claimable = len(t.goneRivals(browser)) > 0
	}
	_, _, stepDue := t.nextStep()
	_, s.Dealing = t.nextDeal()
	s.Pending = stepDue || s.Dealing || s.Unsaved || t.botIsThinking() || t.online() || len(s.Mine) == 0
	return s
}

func (t *Table) seatView(n game.Seat) SeatView {
	if int(n) > len(t.Seats) {
		return SeatView{Name: "Free seat", Free: true}
	}
	s := t.seat(n)
	v := SeatView{
		Name: s.Player.Name, Wins: s.Player.Wins, Won: s.Won, Chair: s.Chair,
		Account: s.Player.Account, Named: s.Player.Name != "", Bot: s.isBot(), Left: s.Left, In: s.Again,
	}
	switch {
	case v.Bot:
		v.Name = BotName(t.Tape.Options.Level())
	case !v.Named:
		v.Name = GuestName(n)
	}
	v.Away = t.online() && !t.device(s.Browser).present
	return v
}
