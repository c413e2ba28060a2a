package game

// Measure names a number that a game reports for a seat. It is stored, so it never changes.
type Measure string

// Summary says how the values of a measure, one a game, become one figure.
type Summary int

// The summaries.
const (
	Total Summary = iota
	Lowest
	Highest
	// Share is the measure's total as a percentage of the total of Figure.Of.
	Share
)

// Figure is a lifetime number that a game shows on profiles.
type Figure struct {
	Label   string
	Measure Measure
	Summary Summary
	Of      Measure
	// Millis marks a measure that is a time in milliseconds.
	Millis bool
	// Ranked gives the figure a list on the leaderboard.
	Ranked bool
	// Least is the total of Of that a Share needs for a place on that list.
	Least int
}
