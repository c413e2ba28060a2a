// Package trainer is a minute of slapping, alone.
//
// Cards are laid on a pile at a steady pace, with some jitter. Each pile ends on its first good
// card, and is then cleared whether that was slapped or not, so a round is the same whatever the
// player does. Near misses are laid on the way, as decoys. A card takes one slap.
package trainer

import (
	"slices"
	"time"

	"slapjack/game/slapjack"
)

const (
	// Length is the time of a round.
	Length = time.Minute
	// Gap is how long the table is bare after a good card. A late slap falls in it, and is free.
	Gap = 500 * time.Millisecond
)

// Pace is how fast cards come.
type Pace string

// The paces.
const (
	Gentle Pace = "gentle"
	Steady Pace = "steady"
	Quick  Pace = "quick"
)

// Paces lists them, the slowest first.
var Paces = []Pace{Gentle, Steady, Quick}

// beats is the mean time for which a card shows.
var beats = map[Pace]time.Duration{Gentle: 1500 * time.Millisecond, Steady: time.Second, Quick: 700 * time.Millisecond}

// Refusal is why a setup or a round's answers cannot be taken.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	NoPattern      Refusal = "no pattern is chosen"
	UnknownPattern Refusal = "there is no such pattern"
	UnknownPace    Refusal = "there is no such pace"
	BadAnswers     Refusal = "the answers do not fit the round's cards"
	UnknownRound   Refusal = "there is no such round"
)

// Setup is what a player chooses.
type Setup struct {
	// Patterns is in the order of slapjack.Combos.
	Patterns []slapjack.Combo `json:"patterns"`
	Pace     Pace             `json:"pace"`
}

// Classic is the setup of a first round.
func Classic() Setup {
	return Setup{Patterns: []slapjack.Combo{slapjack.Jack, slapjack.Double, slapjack.Sandwich}, Pace: Steady}
}

// ParseSetup reads a form's answers. With a refusal, it returns as much as it understood.
func ParseSetup(patterns []string, pace Pace) (Setup, error) {
	s := Setup{Pace: pace}
	for _, c := range slapjack.Combos() {
		if slices.Contains(patterns, c.Name()) {
			s.Patterns = append(s.Patterns, c)
		}
	}
	switch {
	case len(patterns) == 0:
		return s, NoPattern
	case len(slices.Compact(slices.Sorted(slices.Values(patterns)))) > len(s.Patterns):
		return s, UnknownPattern
	case !slices.Contains(Paces, pace):
		return s, UnknownPace
	}
	return s, nil
}

// Has tells whether a pattern is to be slapped.
func (s Setup) Has(c slapjack.Combo) bool { return slices.Contains(s.Patterns, c) }

// Round is all that decides a minute's cards.
type Round struct {
	ID string `json:"id"`
	Setup
	Weights Weights   `json:"weights"`
	Seed    []byte    `json:"seed"`
	Dealt   time.Time `json:"dealt"`
}
