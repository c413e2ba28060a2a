// Package journal stores live tables and their results, and reads them back.
//
// A move only adds to the next journal, which is one row for all tables. A table is written whole
// when anything else about it changes, and once a minute, after which the old journals are dropped.
package journal

import (
	"context"
	"encoding/json"
	"time"

	"slapjack/game"
	"slapjack/game/table/seats"
)

// Store is where tables are saved.
type Store interface {
	// SaveBatch stores all of a batch or none of it, and no result twice. If it fails over one
	// result or table, a *game.Rejection has that one set aside.
	SaveBatch(context.Context, game.Batch) error
	// LoadTables returns the saved tables, and the journals in order.
	LoadTables(context.Context) (tables, journals [][]byte, err error)
}

// Table is a live table as the Writer sees it. The Writer holds no lock while it calls one.
type Table interface {
	// Pack takes what the table has to save, and reports false if that has been taken already.
	Pack() (Parcel, bool)
	// Rewrite has the table queue itself whole.
	Rewrite()
	// Delivered says that a whole parcel is stored, and Returned that a parcel of either kind is not.
	Delivered(Parcel, Receipt)
	Returned(Parcel)
}

// Parcel is all that one table had to save at one moment.
type Parcel struct {
	Table   Table
	Results []game.Record
	// With Whole, State is the table's row, or nil to remove it. Otherwise only Progress is stored.
	Whole    bool
	State    []byte
	Progress Progress
	// Slow describes a table that is kept apart from the live ones, by the clock in Uptime.
	Slow   *game.SlowTable
	Uptime time.Duration
	// Awaited says that readers of the table are waiting for this parcel.
	Awaited bool
}

// Receipt is what became of the parcels of one transaction.
type Receipt struct {
	// SetAside has the ids of the results, and the codes of the tables, that the database rejected.
	SetAside map[string]bool
	// Honours has those that each result earned, by its id.
	Honours map[string][]game.Honours
}

// Progress is a table's entry in a journal.
type Progress struct {
	Code    string        `json:"c"`
	GameID  string        `json:"g"`
	Version int64         `json:"v"`
	Clock   time.Duration `json:"t"`
	// Moves continues the log from byte Offset.
	Offset int    `json:"o"`
	Moves  string `json:"m"`
	// Batches has those that each device has sent since its last entry.
	Batches []Batches `json:"b,omitempty"`
}

// Batches has the hashes of some batches of moves that one browser sent, oldest first.
type Batches struct {
	Browser seats.Browser `json:"d"`
	Hashes  []uint64      `json:"h,omitempty"`
}

// Load returns the saved tables, and their progress since, in order and by code.
func (w *Writer) Load(ctx context.Context) (tables [][]byte, since map[string][]Progress, err error) {
	tables, journals, err := w.store.LoadTables(ctx)
	since = map[string][]Progress{}
	for _, data := range journals {
		var entries []Progress
		if err := json.Unmarshal(data, &entries); err != nil {
			w.SetAside(game.JournalKind, "", data, err)
			continue
		}
		for _, p := range entries {
			since[p.Code] = append(since[p.Code], p)
		}
	}
	return tables, since, err
}

// SetAside keeps something that Load returned and that cannot be read. It is for use before Run.
func (w *Writer) SetAside(kind game.Kind, key string, data []byte, cause error) {
	w.log.Error("a saved "+string(kind)+" cannot be read, and is set aside", "key", key, "error", cause)
	w.unreadable = append(w.unreadable, game.Aside{Kind: kind, Key: key, Data: data, Cause: cause.Error()})
}

// HasAside tells whether SetAside has been given anything that is not stored yet.
func (w *Writer) HasAside() bool { return len(w.unreadable) > 0 }

// Encode is json.Marshal for what holds nothing that JSON cannot.
func Encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
