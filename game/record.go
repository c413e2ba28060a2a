package game

import "time"

// PlayerID identifies a guest or an account. A bot has none.
type PlayerID int64

// Record is a finished game, as tables hand it to storage.
type Record struct {
	// ID is random, so it is both the unguessable address of the replay and the key that
	// keeps a result from being stored twice.
	ID      string
	Tape    Tape
	Result  Result
	Players []PlayerID // one for each seat
	Ended   time.Time
	Length  time.Duration
	// Unrated marks a game that a guest began, or signing in only when ahead would win rating.
	Unrated bool
}

// Batch is what the live tables save in one transaction.
type Batch struct {
	Results []Record
	// Tables holds whole tables by code; nil removes one.
	Tables map[string][]byte
	// Journal holds what other tables have played since the last batch.
	Journal []byte
	// Checkpoint says that Tables makes all earlier journals needless.
	Checkpoint bool
}
