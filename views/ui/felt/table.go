package felt

import (
	"fmt"
	"net/url"
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
)

// Table is a live table, or one step of a replay, as one browser sees it.
type Table struct {
	*table.Snapshot
	Game *Game
	Lens Lens
	// Query holds what the player has picked but not yet played, such as half a jump.
	// A push has none.
	Query    url.Values
	InReplay bool
	// Played is the seat that the reader of a replay had, if any.
	Played game.Seat
	// Joining fills in the form for taking a seat. It is empty in a push, and nil in a replay.
	Joining *Joining
}

// Joining is a name and an emblem to offer, and what is wrong with the name.
type Joining struct {
	Name, Emblem string
	Mistake      phrase.Message
	// Unseated is why the reader no longer has the seat that they had.
	Unseated phrase.Message
	// Beside says that the name was for one more person at the device.
	Beside bool
}

// Live is a snapshot of a table of one of the games.
func (games Games) Live(s *table.Snapshot) Table {
	g, _ := games.Find(s.Rules.ID) // tables are made only from the list
	return Table{Snapshot: s, Game: g, Joining: &Joining{}}
}

// Lens is one of the ways to show a live table.
type Lens string

// The lenses.
const (
	Whole     Lens = ""
	Screen    Lens = "screen"
	PadsAlone Lens = "pad"
)

// Through is the table in a lens, if it can be shown in that one.
func (t Table) Through(lens Lens) Table {
	if lens != PadsAlone || t.SuitsPads() {
		t.Lens = lens
	}
	return t
}

// SuitsPads tells whether the reader could play with pads alone, and a shared screen.
func (t Table) SuitsPads() bool {
	if len(t.Mine) == 0 || t.Game.Glance == nil {
		return false
	}
	_, suits := t.Game.Glance(t, t.Mine[0])
	return suits
}

// TablePath is a table's route.
func TablePath(code table.Code) string { return "/t/" + string(code) }

// RoomPath is a room's route.
func RoomPath(code table.Code) string { return "/r/" + string(code) }

// Path is the table's route.
func (t Table) Path() string { return TablePath(t.Code) }

// Invites tells whether others can be asked to the table.
func (t Table) Invites() bool { return t.Online() && !t.Terms.ForPoints }

// MayStart tells whether the reader's press, and not the table, starts a game that waits for a seat.
func (t Table) MayStart(host game.Seat) bool { return t.Holds(host) && t.Stage != table.Awaiting }

// Acting returns the seat whose turn it is, if this browser can move for it now.
func (t Table) Acting() (game.Seat, bool) {
	return t.Turn, t.Phase == game.Playing && t.Holds(t.Turn)
}

// Viewpoint is the one seat that the reader sits or sat at, or Nobody.
func (t Table) Viewpoint() game.Seat {
	if len(t.Mine) == 1 {
		return t.Mine[0]
	}
	return t.Played
}

// Online tells whether the game is between devices.
func (t Table) Online() bool { return t.Options.Opponent == game.Online }

// Places is the size of the table, counting those that are still open.
func (t Table) Places() int {
	taken := slices.DeleteFunc(slices.Clone(t.Seats), func(s table.SeatView) bool { return s.Free })
	return len(taken) + t.Vacant
}

// CanArrange tells whether the reader has the sheet of seats.
func (t Table) CanArrange() bool { return t.Arranging() && len(t.Mine) > 0 && t.Rules.MostSeats > 0 }

// Short is true while too few players have joined to start.
func (t Table) Short() bool { return t.Seats[len(t.Seats)-1].Free }

func (t Table) watching() bool { return len(t.Mine) == 0 && !t.InReplay }

// SeatList is the seats in order.
func (t Table) SeatList() []game.Seat {
	seats := make([]game.Seat, len(t.Seats))
	for i := range seats {
		seats[i] = game.Seat(i + 1)
	}
	return seats
}

// MineDigits is the browser's seats as digits. When it changes, the script loads the page again.
func (t Table) MineDigits() string {
	digits := make([]byte, len(t.Mine))
	for i, s := range t.Mine {
		digits[i] = '0' + byte(s)
	}
	return string(digits)
}

// Move writes a line for a button's value: Move(1, "flip", 12).
func Move[A int | string](seat game.Seat, verb game.Verb, arg A) string {
	return fmt.Sprint(BareMove(seat, verb), " ", arg)
}

// BareMove is Move for a verb without an argument.
func BareMove(seat game.Seat, verb game.Verb) string { return game.NewMove(seat, verb).String() }

// rival is the other of two seats, for a reader who has one.
func (t Table) rival() table.SeatView {
	if len(t.Seats) != 2 || len(t.Mine) != 1 {
		return table.SeatView{}
	}
	return t.Seats[t.Mine[0].Rival()-1]
}

// AtStake tells whether the reader is playing a rated game, in which they are offered no help.
func (t Table) AtStake() bool { return t.Options.Rated && t.Result == nil && len(t.Mine) > 0 }

// InRoom tells whether the table is one of a room's.
func (t Table) InRoom() bool { return t.Terms.Room != "" }

// HomePath is where a table's players go afterwards.
func HomePath(s *table.Snapshot) string {
	switch {
	case s.Options.Day != "":
		return "/daily"
	case s.Terms.ForPoints:
		return RoomPath(s.Terms.Room)
	default:
		return "/"
	}
}

// LeaveQuestion is asked while a game is under way.
func (t Table) LeaveQuestion() phrase.Key {
	switch {
	case t.Options.Day != "":
		return "Leaving now ends today’s try. Leave anyway?"
	case t.Online() || t.Terms.ForPoints && len(t.Seats) > 1:
		return "Leaving now loses this game. Leave anyway?"
	case t.Options.Opponent == game.Solo && t.Game.Feats == nil:
		return "Leaving now ends this game as it stands, and it counts. Leave anyway?"
	default:
		return "Leaving ends this game with no result. Leave anyway?"
	}
}
