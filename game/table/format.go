package table

import (
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// Format is a kind of table: it answers whatever differs between one kind and another. Each table
// has one of its own, which is called with the table's lock held. Its JSON, which must be an
// object, is stored among the table's own fields.
type Format interface {
	// Terms never change.
	Terms() Terms
	// Prepare may change how a game is about to be dealt.
	Prepare(*game.Tape)
	// Opening is the stage of a game that has been dealt and has not begun.
	Opening(*Game) Stage
	// Answer plays or refuses a person's move. If it does neither, the move goes to the rules.
	Answer(*Game, game.Move) (refusal phrase.Message, answered bool)
	// Leave follows a seat's leaving a game that is not over. It reports false to leave that to the rules.
	Leave(*Game, *seats.Seat) (answered bool)
	// Follow is told what has just happened.
	Follow(*Game, Event)
	// Absence says what it means, at the moment, that someone is away.
	Absence(*Game) Absence
	// Keep does whatever has fallen due, and Due tells when something next will.
	Keep(*Game)
	Due(*Game) Deadlines
	// Count turns the result that the rules gave into the one that counts.
	Count(*Game, game.Result) game.Result
	// Show adds to a snapshot what the format has to say.
	Show(*Game, *Snapshot)
}

// Sleeper is a Format whose tables are in memory only while they are looked at. Such a table shows
// a move only once it is stored, and does not count among a browser's live tables.
type Sleeper interface {
	// Summary is what can be known of the table without waking it.
	Summary(*Game) game.SlowTable
}

// Reader reads the format of a saved table. It returns nil for a table of another kind.
type Reader func(saved []byte) (Format, error)

// Terms is what a format tells the pages about its table.
type Terms struct {
	// ForPoints is one game, among seats that cannot change.
	ForPoints bool
	// Room is the one that the players came from, if any. In an Arena, their next rival may be waiting.
	Room  Code
	Arena bool
	// Evening is the ID of the room's standings. In a Class, a shared screen names only the winners.
	Evening string
	Class   bool
	// Days is the time for each move, or 0 in a live game.
	Days int
}

// Stage is how far a table's game has come.
type Stage int

// The stages. A game goes through some of them, in this order.
const (
	// Short has too few players to begin.
	Short Stage = iota
	// Gathering waits for its starter's Start. People can still come and go.
	Gathering
	// Awaiting waits for players who have been given seats, and then starts by itself.
	Awaiting
	// Offered costs nothing to turn down, and begins with its player's first move.
	Offered
	// Dealt begins with the first move of a person.
	Dealt
	Underway
	Over
)

// Event is something that has happened to a game. Move is set if a move did it.
type Event struct {
	Kind EventKind
	Move game.Move
}

// EventKind is a kind of Event.
type EventKind int

// The kinds.
const (
	WasDealt EventKind = iota
	HasBegun
	// MovedOn is a move of the game, or a step that the game took by itself.
	MovedOn
	// Decided is a move that leaves the game where it was, such as an offer of a draw.
	Decided
	// GaveUp is a Resign or a Leave that the rules accepted.
	GaveUp
	HasEnded
)

// Absence is what it means that people are away from a table.
type Absence struct {
	// Patience is how long someone can be away before they are gone. If it is seats.Endless, nobody
	// has to be there at all.
	Patience time.Duration
	// Claimable lets the others claim against those who are gone.
	Claimable bool
	// StandsStill stops the game's clock.
	StandsStill bool
}

// Deadlines are the times at which a format next acts. The zero time is never.
type Deadlines struct {
	// Start is when a game that is Awaiting goes on, and Deal when the next game is dealt unasked.
	Start, Deal time.Time
	// Move is when the player whose turn it is loses on time.
	Move time.Time
	// Close is when the table closes.
	Close time.Time
}
