// Package game is the contract between a game's rules and the rest of the program.
//
// A game is its options, a secret seed and a list of timed moves. Rules never read a
// clock, sleep or do I/O, so those three things reproduce any game exactly.
package game

import (
	"crypto/rand"
	"time"

	"slapjack/game/phrase"
)

// ID names a game in URLs, forms and the database.
type ID string

// Seat is a place at the table, counted from 1.
type Seat int

const (
	// Nobody is no seat: no winner, no one's turn, or the view of someone who only watches.
	Nobody Seat = 0
	// MostSeats is the size of the largest table.
	MostSeats = 8
)

// Rival is the other seat of a two-seat game.
func (s Seat) Rival() Seat { return 3 - s }

// Next is the seat after this one, round a table.
func (s Seat) Next(seats int) Seat { return s%Seat(seats) + 1 }

// Seed decides every shuffle of one game. It never leaves the server.
type Seed = [32]byte

// NewSeed returns a seed that nobody can predict.
func NewSeed() Seed {
	var seed Seed
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}

// Rules describes one game.
type Rules struct {
	ID   ID
	Name string
	// Version rises with any change that would make a stored log replay differently. New gets
	// a log's version in its Options, and plays every version from Oldest on; 0 is only Version.
	Version, Oldest int
	// Opponents lists the ways to play, the default first.
	Opponents []Opponent
	// Seats is the usual size of an online table. MostSeats, if larger, can be asked for.
	Seats, MostSeats int
	Choices          []Choice
	Presets          []Preset
	// Check, when set, returns a *Mistake for choices that together make no game.
	Check func(Options) error
	// Unrated, when set, tells whether the options keep a game between two accounts from being rated.
	Unrated func(Options) bool
	// RealTime says that speed counts, so that nobody may begin before the others are there.
	RealTime bool
	// HeadStarts says that seats can be given one.
	HeadStarts bool
	// ByDays says that two accounts can take days over each move.
	ByDays bool
	// Daily, when set, makes the game part of the daily challenge.
	Daily *Daily
	// Practice, when set, tells whether the options keep a game out of history.
	Practice func(Options) bool
	// Hurry, when set, changes the choices of a game that has to be short.
	Hurry func(choices map[string]string)
	// Friendly lists the verbs that have no place in a game for points.
	Friendly []Verb
	Verbs    Grammar
	// Decisions are the verbs that answer one situation, and are refused once it has passed.
	Decisions []Verb
	Figures   []Figure
	// Patience, when set, shortens the wait before a rival who has gone can be claimed against.
	Patience time.Duration
	// Intermission, when set, is how long a result is shown before a table on one
	// device deals again by itself.
	Intermission time.Duration

	New func(Options, Seed) State
	Bot Bot
	// SlowBot makes the table run Bot outside its lock, under the server's thinking limit.
	SlowBot bool
}

// HasStart tells whether the rules themselves wait for a Start.
func (r *Rules) HasStart() bool { return r.Verbs[Start] != nil }

// Allows tells whether the game has a use for a verb that Arranges.
func (r *Rules) Allows(v Verb) bool { return r.MostSeats > 0 && (v != HeadStart || r.HeadStarts) }

// State is one game in progress. Only its table calls it, one call at a time.
// Times are the game's own: whole milliseconds since the deal.
type State interface {
	// Apply plays a move, or returns a *Refusal and changes nothing. Every deadline up to
	// now has been advanced already. Until there is a result, Leave is never refused for
	// a seat that is still in the game.
	Apply(m Move, now time.Duration) error
	// Deadline tells when Advance is next due.
	Deadline() (time.Duration, bool)
	// Advance is called with exactly the time that Deadline gave.
	Advance(now time.Duration)
	// Moves lists moves that Apply would accept from a seat, without those that give up.
	// Several seats may have moves at once.
	Moves(seat Seat) []Move
	// View returns what a seat may know. It shares no memory that the game will change.
	View(seat Seat) View
	Result() (Result, bool)
}

// Slap is the move that races.
const Slap Verb = "slap"

// Racing is a State in which a move can be timed by a screen that everyone shares.
type Racing interface {
	// Aim completes a bare move. It was made at one time, by someone who saw the game as it was at another.
	Aim(m Move, seen, made time.Duration) Move
}

// View is all that leaves a game, for templates and bots alike. Each game has its own
// type, which embeds Status.
type View interface {
	Standing() Status
}

// Phase is the broad state of a table.
type Phase string

// The phases. People can join an online table while its game is Waiting.
const (
	Waiting Phase = "waiting"
	Playing Phase = "playing"
	Paused  Phase = "paused"
	Over    Phase = "over"
)

// Sound is what the latest event sounds like.
type Sound string

// The sounds that the page can make.
const (
	SoundDeal Sound = "deal"
	SoundGood Sound = "slap"
	SoundBad  Sound = "bad"
	SoundWin  Sound = "win"
)

// Status is the part of a view that every game has.
type Status struct {
	Phase Phase
	Turn  Seat
	// Says is what the table is told.
	Says phrase.Message
	// Sound is played once each time Beat changes.
	Sound Sound
	Beat  int
	// Cue numbers the situation that the viewing seat faces; 0 means nothing to decide.
	// A bot is asked once for each cue, and its answer is dropped when the cue changes.
	Cue int
}

// Saying returns the status with another message.
func (s Status) Saying(m phrase.Message) Status {
	s.Says = m
	return s
}

// Standing makes any type that embeds Status a View.
func (s Status) Standing() Status { return s }
