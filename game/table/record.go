package table

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"slapjack/game"
)

// recordFormat is 0 in the tables that format 1 of the database holds.
const recordFormat = 2

// record is the part of a table that survives a restart.
type record struct {
	Format  int     `json:"format,omitempty"`
	Code    Code    `json:"code"`
	Version int64   `json:"version"`
	Seats   []*seat `json:"seats"`
	// Vacancies has a player for each place that is kept for one, and 0 for each open place.
	Vacancies []game.PlayerID `json:"vacancies,omitempty"`
	Devices   []*device       `json:"devices,omitempty"`
	GameID    string          `json:"gameId"`
	Tape      game.Tape       `json:"tape"`
	// Underway is set by the first move of a person, at game time Began.
	Underway bool          `json:"underway,omitempty"`
	Began    time.Duration `json:"began,omitempty"`
	Result   *game.Result  `json:"result,omitempty"`
	Unrated  bool          `json:"unrated,omitempty"`
	Terms    *Terms        `json:"terms,omitempty"`
	Slow     *slow         `json:"slow,omitempty"`
	// Honours has an entry for each seat once the result is stored, if it earned any.
	Honours []game.Honours `json:"honours,omitempty"`
}

func decodeRecord(data []byte) (*record, error) {
	r := &record{}
	if err := json.Unmarshal(data, r); err != nil {
		return nil, err
	}
	seats := r.Tape.Options.Seats()
	if r.Code == "" || seats == 0 || seats > game.MostSeats || seats != len(r.Seats) && (seats != 2 || len(r.Seats) > 2 || !r.online()) ||
		slices.Contains(r.Seats, nil) || slices.Contains(r.Devices, nil) || r.Result != nil && len(r.Result.Scores) != seats ||
		r.Honours != nil && len(r.Honours) != seats {
		return nil, errors.New("its code, seats and result do not fit together")
	}
	return r, nil
}

// upgrade fills in what format 1 left to be worked out.
func (r *record) upgrade(rules *game.Rules) {
	if r.Format != 0 {
		return
	}
	r.Format = recordFormat
	for i, s := range r.Seats {
		s.Number, s.Emblem, s.Moved, s.Saw = i+1, game.Emblems[i], r.Underway, true
		if s.Browser == "" {
			s.Level = r.Tape.Options.Level()
		} else {
			s.Devices = []Browser{s.Browser}
		}
	}
	if r.online() {
		r.Vacancies = make([]game.PlayerID, max(0, rules.Seats-len(r.Seats)))
	}
}

func (r *record) online() bool { return r.Tape.Options.Opponent == game.Online }

// progress is a table's entry in a journal.
type progress struct {
	Code    Code          `json:"c"`
	GameID  string        `json:"g"`
	Version int64         `json:"v"`
	Clock   time.Duration `json:"t"`
	// Moves continues the log from byte Offset.
	Offset int    `json:"o"`
	Moves  string `json:"m"`
	// Batches has those that each device has sent since its last entry.
	Batches []device `json:"b,omitempty"`
}

// continueWith applies an entry, unless it is older than the record.
func (r *record) continueWith(p progress) {
	if r.GameID != p.GameID || len(r.Tape.Log) != p.Offset {
		return
	}
	r.Tape.Log = append(r.Tape.Log, p.Moves...)
	r.Tape.Clock, r.Version = max(r.Tape.Clock, p.Clock), max(r.Version, p.Version)
	for _, sent := range p.Batches {
		for _, hash := range sent.Batches {
			r.device(sent.Browser).remember(hash)
		}
	}
}

func encode[T *record | []progress | game.Record](v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // these types hold nothing that JSON cannot
	}
	return data
}
