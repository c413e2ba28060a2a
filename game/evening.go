package game

import "time"

// Evening is the standings of a room, as it hands them to storage.
type Evening struct {
	// ID is random, so it is the unguessable address of the standings.
	ID        string
	Ended     time.Time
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
