package game

// Batch is what the live tables save in one transaction.
type Batch struct {
	Results []Record
	// Tables holds whole tables by code; nil removes one.
	Tables map[string][]byte
	// Journal holds what other tables have played since the last batch.
	Journal []byte
	// Checkpoint says that the tables saved so far make all earlier journals needless.
	Checkpoint bool
	// SetAside is kept apart from the rest, to be tried again.
	SetAside []Aside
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
