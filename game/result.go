package game

import (
	"slices"
	"time"

	"slapjack/game/phrase"
)

// Outcome is how a game ended for one seat.
type Outcome string

// The outcomes. None is a game that was stopped, or that has no rival to beat.
const (
	Win  Outcome = "win"
	Loss Outcome = "loss"
	Draw Outcome = "draw"
	None Outcome = "none"
)

// Ending is a short, stable word for how a game ended. Games add their own.
type Ending string

// Endings that any game can have.
const (
	Resigned Ending = "resigned"
	Left     Ending = "left"
	Stopped  Ending = "stopped"
	// Unplayed games are not recorded.
	Unplayed Ending = "unplayed"
)

// Result is a finished game.
type Result struct {
	Ending Ending `json:"ending"`
	// Why says how it ended, and Reason is that in English: "{2} resigned."
	Why    phrase.Message `json:"why,omitempty"`
	Reason Text           `json:"reason"`
	// Scores has one entry for each seat.
	Scores []Score `json:"scores"`
	// Assisted marks a game with a hint or a take-back.
	Assisted bool `json:"assisted,omitempty"`
}

// Score is one seat's part of a result.
type Score struct {
	Outcome Outcome `json:"outcome"`
	// Brief is the game's own figures in a few words, for a row of history, and Detail is
	// that in English: "31 tries".
	Brief  phrase.Message `json:"brief,omitempty"`
	Detail string         `json:"detail,omitempty"`
	// Measures feed the game's Figures.
	Measures map[Measure]int `json:"measures,omitempty"`
	// Reactions are the times of the seat's good slaps.
	Reactions []time.Duration `json:"reactions,omitempty"`
}

// Victory is the result in which one seat wins and the others lose.
func Victory(seats int, winner Seat, ending Ending, why phrase.Message) Result {
	r := Alike(seats, Loss, ending, why)
	r.Scores[winner-1].Outcome = Win
	return r
}

// Alike is the result in which every seat has the same outcome.
func Alike(seats int, outcome Outcome, ending Ending, why phrase.Message) Result {
	r := Result{Ending: ending, Why: why, Scores: make([]Score, seats)}
	for i := range r.Scores {
		r.Scores[i].Outcome = outcome
	}
	return r
}

// Void is the result of a game that ends before it has begun.
func Void(seats int) Result { return Alike(seats, None, Unplayed, phrase.Say("unplayed")) }

// Concede is the result of Resign or Leave in a game of one or two seats. Resigning loses.
// Leaving loses only to a person at another device; otherwise the game is just unfinished.
func Concede(o Options, m Move, begun bool) Result {
	switch {
	case !begun:
		return Void(o.Seats())
	case m.Verb == Resign && o.Seats() == 2:
		return Victory(2, m.Seat.Rival(), Resigned, phrase.Say("resigned", Who(m.Seat)))
	case o.Opponent == Online:
		return Victory(2, m.Seat.Rival(), Left, phrase.Say("left", Who(m.Seat)))
	default:
		return Alike(o.Seats(), None, Left, phrase.Say("unfinished"))
	}
}

// Winner is the seat that won, or Nobody.
func (r Result) Winner() Seat {
	for i, s := range r.Scores {
		if s.Outcome == Win {
			return Seat(i + 1)
		}
	}
	return Nobody
}

// Verdict names the winner and the reason.
func (r Result) Verdict() phrase.Message {
	if winner := r.Winner(); winner != Nobody {
		return phrase.Say("wins", Who(winner)) + r.Cause()
	}
	if slices.ContainsFunc(r.Scores, func(s Score) bool { return s.Outcome == Draw }) {
		return phrase.Say("draw") + r.Cause()
	}
	return r.Cause()
}
