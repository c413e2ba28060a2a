package game

import "time"

// Batch is what the live tables save in one transaction.
type Batch struct {
	Results []Record
	// Tables holds whole tables by code; nil removes one.
	Tables map[string][]byte
	// Slow describes those of the Tables that are played by days, and are kept apart. Uptime is
	// the clock that they go by, if there are any.
	Slow   map[string]SlowTable
	Uptime time.Duration
	// Journal holds what other tables have played since the last batch.
	Journal []byte
	// Checkpoint says that the tables saved so far make all earlier journals needless.
	Checkpoint bool
	// SetAside is kept apart from the rest, to be tried again.
	SetAside []Aside
	// Honours, if not nil, is filled in by the store: by the id of each result that earned any, one for each seat.
	Honours map[string][]Honours
}

// SlowTable is what can be known of a game by days without loading it.
type SlowTable struct {
	Players [2]PlayerID
	// Turn is who must move, if anyone.
	Turn PlayerID
	Over bool
	// Due is when the table next does something by itself, in the time that the server has been up.
	Due time.Duration
}

// Honours is what storing a result did to one seat's player.
type Honours struct {
	RatingGain *float64 `json:"ratingGain,omitempty"`
	// Fastest is a slap faster than any of theirs before at the game. Bests has the other records broken.
	Fastest bool      `json:"fastest,omitempty"`
	Bests   []Measure `json:"bests,omitempty"`
}

// Kind is a kind of thing that is saved.
type Kind string

// The kinds.
const (
	ResultKind  Kind = "result"
	TableKind   Kind = "table"
	JournalKind Kind = "journal"
)

// Aside is one thing that could not be stored or read.
type Aside struct {
	Kind Kind
	// Key is a result's id or a table's code, if that is known.
	Key   string
	Data  []byte
	Cause string
}

// Rejection is the error for a batch that fails over one of its results or tables, and would be
// stored without it.
type Rejection struct {
	Kind Kind
	Key  string
	Err  error
}

func (r *Rejection) Error() string { return "a " + string(r.Kind) + " was rejected: " + r.Err.Error() }

func (r *Rejection) Unwrap() error { return r.Err }
