package game

import "time"

// Evening is the standings of a room, as it hands them to storage.
type Evening struct {
	// ID is random, so it is the unguessable address of the standings.
	ID    string
	Ended time.Time
	// Group is the family or class whose room it was, or 0.
	Group     GroupID
	Hosts     []PlayerID
	Standings []Standing
}

// Standing is one member's line. Titles counts the arenas that they won.
type Standing struct {
	Player                             PlayerID
	Name                               string
	Place, Points, Games, Wins, Titles int
	// Private stands in for a name that the reader may not see.
	Private bool
}

// GroupID identifies a family or a class.
type GroupID int64

// SavedRoom is a live room, as it hands itself to storage.
type SavedRoom struct {
	Code string
	// State is nil for a room that has closed.
	State []byte
	// Evening is nil while there are no standings to store.
	Evening *Evening
	Group   GroupID
	// Loans has the group's faces that devices have picked in the room. LoansLast lets the devices keep those they have.
	Loans     []Loan
	LoansLast bool
}

// Loan is a player's face on a browser.
type Loan struct {
	Player  PlayerID
	Browser string
}
