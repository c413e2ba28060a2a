package game

import "time"

// PlayerID identifies a guest or an account. A bot has none.
type PlayerID int64

// Record is a finished game, as tables hand it to storage.
type Record struct {
	// ID is random, so it is both the unguessable address of the replay and the key that
	// keeps a result from being stored twice.
	ID      string
	Tape    Tape
	Result  Result
	Players []PlayerID // one for each seat
	// Numbers has what each seat was called if it had no name. Without it, that is the seat.
	Numbers []int
	// Aliases has what each seat was called in a room, if the game was played in one.
	Aliases []string `json:",omitempty"`
	// Evening is the ID of that room's standings.
	Evening string `json:",omitempty"`
	// MatchWinner is the seat that won a match with this game, if one did.
	MatchWinner Seat `json:",omitempty"`
	// Figures are the game's, for finding personal bests.
	Figures []Figure `json:"-"`
	Ended   time.Time
	Length  time.Duration
	// Unrated marks a game that a guest began, or signing in only when ahead would win rating.
	Unrated bool
}
