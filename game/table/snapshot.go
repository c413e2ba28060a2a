package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// Snapshot is a table as one browser may see it.
type Snapshot struct {
	// Status is the view's, with what the table has to say laid over it.
	game.Status
	Code    Code
	Version int64
	Rules   *game.Rules
	Options game.Options
	Terms   Terms
	Stage   Stage
	Storage Storage
	View    game.View
	// Clock is the game's own time. Paused holds it for a player at one device.
	Clock  time.Duration
	Paused bool
	// Pending says that the table may change without a move from this browser.
	Pending bool

	// Seats has an entry for each seat of the game, taken or not.
	Seats []SeatView
	// Mine lists the browser's seats. It is empty for a watcher.
	Mine    []game.Seat
	Starter game.Seat
	// Vacant counts the places that are still to be taken.
	Vacant int
	// Joinable says that anyone could take a seat now, and HasRoom that the starter could add one.
	Joinable, HasRoom bool

	// Absent lists the rivals who are away. After ClaimIn, Claim can be made against them.
	Absent  []game.Seat
	Claim   Claim
	ClaimIn time.Duration
	// MoveIn is what is left of the time for a move, and DealIn the time until the table deals
	// again by itself. Each is 0 where there is no such thing.
	MoveIn, DealIn time.Duration

	// Result is set once the game is over, and Honours once it has been stored, if there are any.
	Result  *game.Result
	Honours []game.Honours
	Winner  game.Seat
	Match   Match
	// Previous is set at one device, from a new deal until its first move.
	Previous *Previous
	// Replay is the id of the finished game, once it is stored.
	Replay string
}

// Storage is what a table has to admit about the database.
type Storage int

// The states of storage.
const (
	Stored Storage = iota
	// ResultUnsaved and ChangeUnsaved are still being tried. Only a Sleeper's table has the second.
	ResultUnsaved
	ChangeUnsaved
	// SetAside is a result that the database would not take.
	SetAside
)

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

// SeatView is what everyone sees of a seat.
type SeatView struct {
	Name phrase.Message
	game.Badge
	// Player is who gets the seat's result. A bot has a Level instead.
	Player Player
	Level  game.Level
	// Won counts the games won at this table.
	Won int
	// MatchWins counts those of the present match, and Lifetime all wins at this game over the other of two seats.
	MatchWins, Lifetime int
	// Chair is the seat's place at its browser, from 0.
	Chair                 int
	Bot, Free, Away, Left bool
	// Removed says that the player has been put out of the table's room.
	Removed bool
	// Again says that the player has asked to play again.
	Again bool
	// SignedOut says that the player has signed out at this browser, or everywhere. Inherited
	// is a seat that this browser holds only for the next game.
	SignedOut, Inherited bool
	// Reaction is set for a moment after the seat has sent one.
	Reaction seats.Reaction
}

// Name returns a seat's name.
func (s *Snapshot) Name(seat game.Seat) phrase.Message { return s.Seats[seat-1].Name }

// Holds tells whether the browser may move for a seat.
func (s *Snapshot) Holds(seat game.Seat) bool { return slices.Contains(s.Mine, seat) }

// Underway is true from a person's first move until the result.
func (s *Snapshot) Underway() bool { return s.Stage == Underway }

// Arranging is true while the seats can be changed.
func (s *Snapshot) Arranging() bool { return s.Stage < Underway && !s.Terms.ForPoints }

// Claimable is true once a rival has been away long enough.
func (s *Snapshot) Claimable() bool { return s.Claim != NoClaim && s.ClaimIn == 0 }

// Awaited tells whether someone at another device is waiting for this browser's move.
func (s *Snapshot) Awaited() bool {
	return s.Options.Opponent == game.Online && s.Phase == game.Playing && s.Holds(s.Turn)
}

// Situation is what a press on this snapshot answers.
func (s *Snapshot) Situation() Situation { return Situation{s.Options.Round + 1, s.Beat} }

// Wait shows the game as one in which nobody can move yet, and says why.
func (s *Snapshot) Wait(why phrase.Message) {
	s.Phase, s.Turn = game.Waiting, game.Nobody
	s.Says = why
}
