package game

import "strconv"

// MaxSeats was the size of the largest table.
//
// Deprecated: Use MostSeats.
const MaxSeats = 4

// Name is the seat's name within a Text.
//
// Deprecated: Give a message Who or Rival.
func (s Seat) Name() Text { return Text("{" + strconv.Itoa(int(s)) + "}") }

// Won is Victory with a sentence for its reason.
//
// Deprecated: Use Victory.
func Won(seats int, winner Seat, ending Ending, reason Text) Result {
	return Victory(seats, winner, ending, "").because(reason)
}

// Shared is Alike with a sentence for its reason.
//
// Deprecated: Use Alike.
func Shared(seats int, outcome Outcome, ending Ending, reason Text) Result {
	return Alike(seats, outcome, ending, "").because(reason)
}

func (r Result) because(reason Text) Result {
	r.Reason = reason
	return r
}

// GiveUp is Concede in a game that has begun.
//
// Deprecated: Use Concede.
func GiveUp(o Options, m Move) Result { return Concede(o, m, true).InEnglish() }

// Announcement is Verdict in English.
//
// Deprecated: Use Verdict.
func (r Result) Announcement() Text { return english(r.Verdict()) }
