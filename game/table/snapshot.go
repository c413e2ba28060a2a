package table

import (
	"slices"
	"strconv"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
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
	// Clock is the game's own time.
	Clock time.Duration
	// Seats has an entry for each seat of the game, taken or not.
	Seats []SeatView
	// Mine lists the browser's seats. It is empty for a watcher.
	Mine   []game.Seat
	Winner game.Seat
	// Replay is the id of the finished game, once it is stored.
	Replay string
	// Absent lists the rivals who are away. After ClaimIn, Claim can be made against them.
	Absent  []game.Seat
	Claim   Claim
	ClaimIn time.Duration
	// Vacant counts the places that are still to be taken.
	Vacant int
	Host   game.Seat
	// Result is set once the game is over, and Honours once it has been stored, if there are any.
	Result  *game.Result
	Honours []game.Honours
	// Terms is set at a table of a room. MoveIn is what is left of the time for a move, if they limit that.
	Terms  *Terms
	MoveIn time.Duration
	// Days is the time for each move, in a game by days.
	Days int

	Arranging bool // seats can still be changed
	Unstarted bool // the table itself waits for the host's Start
	Paused    bool // the game's clock is held for a player at one device
	HasRoom   bool // for one more seat
	Joinable  bool // a seat is free
	Underway  bool // a person has moved, and there is no result yet
	Unsaved   bool // a result is not in the database yet
	SetAside  bool // the database would not take the result
	Claimable bool // a rival has been gone long enough
	Dealing   bool // the game is over, and the table will deal again by itself
	Offered   bool // the game is on offer, and has not been taken up
	Pending   bool // the table may change without a move from this browser
}

// SeatView is what everyone sees of a seat.
type SeatView struct {
	Name, Emblem string
	// Level is a bot's.
	Level game.Level
	// Player is who gets the seat's result.
	Player game.PlayerID
	// Wins is for life; Won is at this table.
	Wins, Won int
	// Chair is the seat's place at its browser, from 0.
	Chair                int
	Account, Named, Bot  bool
	Free, Away, Left, In bool // In: has asked to play again
	// SignedOut says that the player has signed out at this browser, or everywhere. Inherited
	// is a seat that this browser holds only for the next game.
	SignedOut, Inherited bool
	// Reaction is set for a moment after the seat has sent one.
	Reaction Reaction
}

// Name returns a seat's name.
func (s *Snapshot) Name(seat game.Seat) string { return s.Seats[seat-1].Name }

// Holds tells whether the browser may move for a seat.
func (s *Snapshot) Holds(seat game.Seat) bool { return slices.Contains(s.Mine, seat) }

// Awaited tells whether someone at another device is waiting for this browser's move.
func (s *Snapshot) Awaited() bool {
	return s.Options.Opponent == game.Online && s.Phase == game.Playing && s.Holds(s.Turn)
}

// Situation is what a press on this snapshot answers.
func (s *Snapshot) Situation() Situation { return Situation{s.Options.Round + 1, s.Beat} }

// DeletedName is what a player is called after deleting their account.
const DeletedName = "a deleted player"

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

// NthBotName tells apart a table's bots of one level.
func NthBotName(level game.Level, n int) string {
	if n == 1 {
		return BotName(level)
	}
	return BotName(level) + " " + strconv.Itoa(n)
}

// Visit is Look for a request by the browser, which shows that it is present.
func (t *Table) Visit(browser Browser) (*Snapshot, error) {
	t.tell(func() { t.see(browser) })
	return t.Look(browser)
}

// Unpause is for a page that has been loaded afresh, and so no longer shows what it paused for.
func (t *Table) Unpause(browser Browser) {
	t.tell(func() { t.paused = t.paused && !t.seats(browser) })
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
		Code: t.record.Code, Version: t.Version, Rules: t.rules, Options: t.Tape.Options, Clock: t.gameTime(),
		Seats: make([]SeatView, t.Tape.Options.Seats()), Vacant: len(t.Vacancies), Host: t.host(),
		Result: t.Result, Honours: t.Honours, Arranging: t.arranging(), Unstarted: t.unstarted(), HasRoom: t.hasRoom(), Paused: t.paused,
		Terms: t.Terms, Offered: t.offered(),
		Joinable: t.joinable(), Underway: t.inPlay(), Unsaved: t.saving.unsaved > 0, SetAside: t.saving.setAside,
	}
	for i := range s.Seats {
		n := game.Seat(i + 1)
		s.Seats[i] = t.seatView(n, browser)
		if t.holds(browser, n) {
			s.Mine = append(s.Mine, n)
			s.Seats[i].Inherited = !slices.Contains(t.seat(n).Devices, browser)
		}
	}
	// Players who share a screen share the public view.
	viewer := game.Nobody
	if len(s.Mine) == 1 {
		viewer = s.Mine[0]
	}
	s.View = t.state.View(viewer)
	s.Status = t.overlay(s.View.Standing(), browser)
	if t.Result != nil {
		if s.Winner = t.Result.Winner(); t.recorded() && !s.Unsaved && !s.SetAside {
			s.Replay = t.GameID
		}
	}
	if len(s.Mine) > 0 {
		if d := t.findDevice(browser); d != nil && !d.notice.IsZero() {
			s.Status = s.Saying(d.notice)
		}
		t.showAbsent(s, t.absentRivals(t.seat(s.Mine[0])))
	}
	if t.ByDays() {
		s.Days = t.Slow.Days
	}
	if due, limited := t.moveDue(); limited {
		s.MoveIn = max(time.Millisecond, due.Sub(t.lobby.now()))
	}
	_, _, stepDue := t.nextStep()
	_, s.Dealing = t.nextDeal()
	s.Pending = stepDue || s.Dealing || s.Unsaved || t.botIsThinking() || t.online() || t.Terms != nil || len(s.Mine) == 0
	return s
}

// overlay says what the table knows and the rules do not.
func (t *Table) overlay(status game.Status, browser Browser) game.Status {
	switch {
	case t.short():
		status.Phase, status.Turn = game.Waiting, game.Nobody
		return status.Saying(phrase.Say("table.short"))
	case t.offered() && t.Tape.Options.Day == "":
		return status.Saying(phrase.Say("table.bot-offered"))
	case t.held():
		status.Phase, status.Turn = game.Waiting, game.Nobody
		return status.Saying(t.awaited())
	case t.unstarted():
		status.Phase, status.Turn = game.Waiting, game.Nobody
		return status.Saying(t.awaitingStart(browser))
	case t.Result != nil && (status.Phase != game.Over || t.Result.Ending == game.Unplayed || t.firstToQuit() != nil):
		status.Phase, status.Turn, status.Sound = game.Over, game.Nobody, ""
		return status.Saying(t.Result.Verdict())
	default:
		return status
	}
}

// showAbsent names those who are gone, or if none is yet, whoever will be first.
func (t *Table) showAbsent(s *Snapshot, absent []*seat) {
	if len(absent) == 0 {
		return
	}
	first := slices.MinFunc(absent, func(a, b *seat) int { return a.presence.since.Compare(b.presence.since) })
	if absent = slices.DeleteFunc(absent, stillAwaited); len(absent) == 0 {
		absent, s.ClaimIn = []*seat{first}, max(time.Millisecond, t.goneAt(first).Sub(t.lobby.now()))
	}
	s.Claim, s.Claimable = t.claimAgainst(absent), s.ClaimIn == 0
	for _, rival := range absent {
		s.Absent = append(s.Absent, t.numberOf(rival))
	}
}

func (t *Table) seatView(n game.Seat, browser Browser) SeatView {
	if int(n) > len(t.Seats) {
		return SeatView{Name: "Free seat", Free: true}
	}
	s := t.seat(n)
	v := SeatView{
		Name: s.Player.Name, Emblem: s.Emblem, Level: s.Level, Player: s.Player.ID, Wins: s.Player.Wins, Won: s.Won, Chair: s.Chair,
		Account: s.Player.Account, Named: s.Player.Name != "", Bot: s.isBot(), Left: s.Left, In: s.Again, Reaction: t.reactionOf(s),
		Away:      t.online() && !s.isBot() && !s.presence.here,
		SignedOut: s.Player.Account && (len(s.Devices) == 0 || s.Browser == browser && !slices.Contains(s.Devices, browser)),
	}
	switch {
	case v.Bot:
		v.Name = NthBotName(s.Level, len(slices.DeleteFunc(slices.Clone(t.Seats[:n]), func(o *seat) bool { return o.Level != s.Level })))
	case s.Player.Deleted:
		v.Name = DeletedName
	case s.Alias != "":
		v.Name = s.Alias
	case !v.Named:
		v.Name = GuestName(game.Seat(s.Number))
	}
	return v
}
