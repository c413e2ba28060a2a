package game

import "time"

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
)

// Result is a finished game.
type Result struct {
	Ending Ending `json:"ending"`
	// Reason is one sentence on how it ended: "{2} resigned."
	Reason Text `json:"reason"`
	// Scores has one entry for each seat.
	Scores []Score `json:"scores"`
	// Assisted marks a game with a hint or a take-back.
	Assisted bool `json:"assisted,omitempty"`
}

// Score is one seat's part of a result.
type Score struct {
	Outcome Outcome `json:"outcome"`
	// Detail is the game's own figures in a few words, for a row of history: "31 tries".
	Detail string `json:"detail,omitempty"`
	// Measures feed the game's Figures.
	Measures map[Measure]int `json:"measures,omitempty"`
	// Reactions are the times of the seat's good slaps.
	Reactions []time.Duration `json:"reactions,omitempty"`
}

// Won is the result in which one seat wins and the others lose.
func Won(seats int, winner Seat, ending Ending, reason Text) Result {
	r := Shared(seats, Loss, ending, reason)
	r.Scores[winner-1].Outcome = Win
	return r
}

// Shared is the result in which every seat has the same outcome.
func Shared(seats int, outcome Outcome, ending Ending, reason Text) Result {
	r := Result{Ending: ending, Reason: reason, Scores: make([]Score, seats)}
	for i := range r.Scores {
		r.Scores[i].Outcome = outcome
	}
	return r
}

// GiveUp is the result of Resign or Leave in a game of one or two seats. Resigning loses.
// Leaving loses only to a person at another device; otherwise the game is just unfinished.
func GiveUp(o Options, m Move) Result {
	switch {
	case m.Verb == Resign && o.Seats() == 2:
		return Won(2, m.Seat.Rival(), Resigned, m.Seat.Name()+" resigned.")
	case o.Opponent == Online:
		return Won(2, m.Seat.Rival(), Left, m.Seat.Name()+" left the table.")
	default:
		return Shared(o.Seats(), None, Left, "The game was left unfinished.")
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

// Announcement names the winner and the reason.
func (r Result) Announcement() Text {
	if winner := r.Winner(); winner != Nobody {
		return winner.Name() + " wins! " + r.Reason
	}
	for _, s := range r.Scores {
		if s.Outcome == Draw {
			return "A draw. " + r.Reason
		}
	}
	return r.Reason
}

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
	// Ranked gives a Lowest, Highest or Total figure a list on the leaderboard.
	Ranked bool
}
