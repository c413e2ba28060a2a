package game

import (
	"slices"
	"time"
)

// Opponent says who sits at the other seats.
type Opponent string

// The ways to play.
const (
	Here     Opponent = "here"
	Computer Opponent = "bot"
	Online   Opponent = "online"
	Solo     Opponent = "none"
)

// Opponents lists every way to play.
var Opponents = []Opponent{Here, Computer, Online, Solo}

// Level is how well a bot plays, or how hard a table is.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Device numbers the browsers at a table from 1. Seats with one number share a keyboard.
type Device int

// BotDevice marks a seat that a bot plays.
const BotDevice Device = 0

// Choice is one option of a game's new-table form.
type Choice struct {
	Name    string
	Label   string
	Default string
	Values  []Value
	// Many lets several values be chosen, at least one. The answer has them in order, with commas between.
	Many bool
	// Suggests has, for some of its values, the answers that other choices then start from.
	Suggests map[string]map[string]string
	// House marks a house rule: one that presets set, and that has no answer while it is at its default.
	House bool
	// Usual, if set, names the few of many values that a form offers.
	Usual []string
}

// Value is one answer to a Choice.
type Value struct{ Name, Label string }

// BotLevel is the choice that every game with a bot offers.
var BotLevel = Choice{
	Name: "level", Label: "Bot", Default: string(Medium),
	Values: []Value{{string(Easy), "Easy"}, {string(Medium), "Medium"}, {string(Hard), "Hard"}},
}

// Options is everything, apart from the seed, that a game is dealt with.
// It is stored as JSON with each log.
type Options struct {
	Opponent Opponent `json:"opponent"`
	// Devices has one entry for each seat.
	Devices []Device          `json:"devices"`
	Choices map[string]string `json:"choices,omitempty"`
	// Round counts the games already played at this table.
	Round int `json:"round,omitempty"`
	// Levels has an entry for each seat if its bots are not all of the chosen level.
	Levels []Level `json:"levels,omitempty"`
	// HeadStarts has the milliseconds that are taken off each seat's reactions, if any seat has some.
	HeadStarts []int `json:"headStarts,omitempty"`
	// Rated says that two accounts were dealt in, on separate devices.
	Rated bool `json:"rated,omitempty"`
	// Day is the date of the daily challenge that the game is a try at, if it is one.
	Day string `json:"day,omitempty"`
	// Version is the version of the rules to play by; 0 is the latest. A Tape stores it.
	Version int `json:"-"`
}

// Seats is the number of seats in the game.
func (o Options) Seats() int { return len(o.Devices) }

// Device returns the device that a seat plays from.
func (o Options) Device(s Seat) Device { return o.Devices[s-1] }

// Level is the answer to the choice named "level".
func (o Options) Level() Level { return Level(o.Choices[BotLevel.Name]) }

// LevelOf is the level of the bot at a seat.
func (o Options) LevelOf(s Seat) Level {
	if o.Levels == nil {
		return o.Level()
	}
	return o.Levels[s-1]
}

// HeadStart is what is taken off a seat's reactions.
func (o Options) HeadStart(s Seat) time.Duration {
	if o.HeadStarts == nil {
		return 0
	}
	return time.Duration(o.HeadStarts[s-1]) * time.Millisecond
}

// Predates tells whether the game is played by the rules as they were before a version.
func (o Options) Predates(version int) bool { return o.Version != 0 && o.Version < version }

// Offered lists the values that a form shows: the usual ones, and any other that is chosen.
func (c Choice) Offered(chosen string) []Value {
	return slices.DeleteFunc(slices.Clone(c.Values), func(v Value) bool {
		return c.Usual != nil && !slices.Contains(c.Usual, v.Name) && v.Name != chosen
	})
}
