package game

import (
	"cmp"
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
	TimedOut Ending = "timed-out"
	// Unplayed games are not recorded.
	Unplayed Ending = "unplayed"
)

// Result is a finished game.
type Result struct {
	Ending Ending `json:"ending"`
	// Why says how it ended: "{2} resigned."
	Why phrase.Message `json:"why,omitzero"`
	// Scores has one entry for each seat.
	Scores []Score `json:"scores"`
	// Assisted marks a game with a hint or a take-back.
	Assisted bool `json:"assisted,omitempty"`
}

// Score is one seat's part of a result.
type Score struct {
	Outcome Outcome `json:"outcome"`
	// Place counts from 1, and is shared by equals. Placing also has it where the outcome says enough.
	Place int `json:"place,omitempty"`
	// Brief is the game's own figures in a few words, for a row of history: "31 tries".
	Brief phrase.Message `json:"brief,omitzero"`
	// Measures feed the game's Figures.
	Measures map[Measure]int `json:"measures,omitempty"`
	// Reactions are the times of the seat's good slaps.
	Reactions []time.Duration `json:"reactions,omitempty"`
	Slaps     Slaps           `json:"slaps,omitzero"`
	// Hasty marks a draw that was agreed too early to earn points in an arena.
	Hasty bool `json:"hasty,omitempty"`
}

// Slaps counts a seat's slaps. Missed is the good cards that it did not win.
type Slaps struct {
	Good   int `json:"good"`
	Bad    int `json:"bad"`
	Missed int `json:"missed"`
}

// Placing is a score's place, or 0 in a game with no result.
func (s Score) Placing() int {
	return cmp.Or(s.Place, map[Outcome]int{Win: 1, Draw: 1, Loss: 2}[s.Outcome])
}

// Ranked is the result in which seats are placed by a standing, the highest first. A first place
// that is shared is a draw.
func Ranked(seats int, standing func(Seat) int, ending Ending, why phrase.Message) Result {
	r, leaders := Alike(seats, Loss, ending, why), 0
	for i := range r.Scores {
		r.Scores[i].Place = 1
		for other := range seats {
			if standing(Seat(other+1)) > standing(Seat(i+1)) {
				r.Scores[i].Place++
			}
		}
		if r.Scores[i].Place == 1 {
			leaders++
		}
	}
	for i, score := range r.Scores {
		if score.Place == 1 && leaders == 1 {
			r.Scores[i].Outcome = Win
		} else if score.Place == 1 {
			r.Scores[i].Outcome = Draw
		}
	}
	return r
}

// Gone is a standing for Ranked below that of any seat still playing. Whoever went later stands higher.
func Gone(order int) int { return order - 1_000_000 }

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

// EndsGame tells whether a Resign or a Leave is for Concede. Otherwise only its own seat gives up.
func EndsGame(o Options, m Move) bool {
	return o.Seats() <= 2 || m.Verb == Leave && o.Opponent != Online
}

// GivingUp is the ending and the news of a Resign or a Leave.
func GivingUp(m Move) (Ending, phrase.Message) {
	if m.Verb == Resign {
		return Resigned, phrase.Say("resigned", Who(m.Seat))
	}
	return Left, phrase.Say("left", Who(m.Seat))
}

// GoesOn tells whether two seats are still in a game, one of them a person's.
func GoesOn(o Options, in func(Seat) bool) bool {
	seats, people := 0, false
	for i, device := range o.Devices {
		if in(Seat(i + 1)) {
			seats, people = seats+1, people || device != BotDevice
		}
	}
	return seats > 1 && people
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
	winner := r.Winner()
	if winner != Nobody {
		return phrase.Join(phrase.Say("wins", Who(winner)), r.Why)
	}
	if slices.ContainsFunc(r.Scores, func(s Score) bool { return s.Outcome == Draw }) {
		return phrase.Join(phrase.Say("draw"), r.Why)
	}
	return r.Why
}
