package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
	// BotOnly marks a choice that matters only against a bot.
	//
	// Deprecated: Nothing reads it.
	BotOnly bool
}

// Value is one answer to a Choice.
type Value struct{ Name, Label string }

// BotLevel is the choice that every game with a bot offers.
var BotLevel = Choice{
	Name: "level", Label: "Bot", Default: string(Medium), BotOnly: true,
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
	// Rated says that two accounts were dealt in, on separate devices.
	Rated bool `json:"rated,omitempty"`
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

// Predates tells whether the game is played by the rules as they were before a version.
func (o Options) Predates(version int) bool { return o.Version != 0 && o.Version < version }

// Configure makes options from a form, in which a missing field means its default.
// The error is worded for whoever filled in the form.
func (r *Rules) Configure(field func(name string) string) (o Options, err error) {
	o.Opponent = Opponent(plain(field("opponent")))
	onlyOneWay := len(r.Opponents) == 1 && slices.Contains(Opponents, o.Opponent)
	if o.Opponent == "" || onlyOneWay {
		o.Opponent = r.Opponents[0]
	}
	if !slices.Contains(r.Opponents, o.Opponent) {
		return Options{}, notAmong(r.Name+"'s opponent", r.Opponents)
	}
	o.Devices = map[Opponent][]Device{Here: {1, 1}, Computer: {1, BotDevice}, Online: {1, 2}, Solo: {1}}[o.Opponent]
	o.Choices, err = Choose(r.Choices, field)
	return o, err
}

// Choose reads the answer to each choice from a form.
func Choose(choices []Choice, field func(name string) string) (map[string]string, error) {
	answers := map[string]string{}
	for _, c := range choices {
		names := make([]string, len(c.Values))
		for i, v := range c.Values {
			names[i] = v.Name
		}
		i := slices.Index(names, cmp.Or(plain(field(c.Name)), c.Default))
		if i < 0 {
			return nil, notAmong(c.Name, names)
		}
		answers[c.Name] = names[i]
	}
	return answers, nil
}

func plain(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func notAmong[S ~string](field string, allowed []S) error {
	words := make([]string, len(allowed))
	for i, a := range allowed {
		words[i] = string(a)
	}
	return fmt.Errorf("%s must be one of: %s", field, strings.Join(words, ", "))
}
