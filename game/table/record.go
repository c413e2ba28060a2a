package table

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table/journal"
	"slapjack/game/table/seats"
)

// recordLayout is 0 in the tables that format 1 of the database holds.
const recordLayout = 2

// record is the part of a table that survives a restart, together with its Format.
type record struct {
	Layout  int   `json:"format,omitempty"`
	Code    Code  `json:"code"`
	Version int64 `json:"version"`
	seats.Lineup
	Devices []*device `json:"devices,omitempty"`
	Tape    game.Tape `json:"tape"`
	round
}

// round is what each deal starts afresh, besides the tape.
type round struct {
	// GameID is what the result is stored under.
	GameID string `json:"gameId"`
	// Begun is set by the first move of a person, at game time Began.
	Begun   bool          `json:"underway,omitempty"`
	Began   time.Duration `json:"began,omitempty"`
	Result  *game.Result  `json:"result,omitempty"`
	Unrated bool          `json:"unrated,omitempty"`
	// Honours has an entry for each seat once the result is stored, if it earned any.
	Honours []game.Honours `json:"honours,omitempty"`
}

// Online tells whether the game is between devices.
func (r *record) Online() bool { return r.Tape.Options.Opponent == game.Online }

// encode writes one JSON object with the fields of the record and those of its format.
func (r *record) encode(format Format) []byte {
	own, more := journal.Encode(r), journal.Encode(format)
	if string(more) == "{}" {
		return own
	}
	return slices.Concat(own[:len(own)-1], []byte{','}, more[1:])
}

func decodeRecord(data []byte) (record, error) {
	var r record
	if err := json.Unmarshal(data, &r); err != nil {
		return r, err
	}
	if !r.whole() {
		return r, errors.New("its code, seats and result do not fit together")
	}
	return r, nil
}

func (r *record) whole() bool {
	dealt := r.Tape.Options.Seats()
	waitingForTwo := r.Online() && dealt == 2 && len(r.Seats) < 2
	switch {
	case r.Code == "", dealt == 0, dealt > game.MostSeats:
		return false
	case dealt != len(r.Seats) && !waitingForTwo:
		return false
	case slices.Contains(r.Seats, nil), slices.Contains(r.Devices, nil):
		return false
	default:
		return (r.Result == nil || len(r.Result.Scores) == dealt) && (r.Honours == nil || len(r.Honours) == dealt)
	}
}

// upgrade fills in what earlier formats left to be worked out.
func (r *record) upgrade(rules *game.Rules) {
	defer r.Dress()
	// Format 5 gave a third and a fourth player at a browser the same chair.
	for i, s := range r.Seats {
		if s.Chair == 2 && slices.ContainsFunc(r.Seats[:i], func(o *seats.Seat) bool { return o.Browser == s.Browser && o.Chair == 2 }) {
			s.Chair = 3
		}
	}
	if r.Layout != 0 {
		return
	}
	r.Layout = recordLayout
	for i, s := range r.Seats {
		s.Number = i + 1
		s.Moved, s.Saw = r.Begun, true
		if s.IsBot() {
			s.Level = r.Tape.Options.Level()
		} else {
			s.Devices = []Browser{s.Browser}
		}
	}
	if r.Online() {
		r.Vacancies = make([]game.PlayerID, max(0, rules.Seats-len(r.Seats)))
	}
}

// continueWith applies an entry of a journal, unless it is older than the record.
func (r *record) continueWith(p journal.Progress) {
	if r.GameID != p.GameID || len(r.Tape.Log) != p.Offset {
		return
	}
	r.Tape.Log = append(r.Tape.Log, p.Moves...)
	r.Tape.Clock = max(r.Tape.Clock, p.Clock)
	r.Version = max(r.Version, p.Version)
	for _, sent := range p.Batches {
		for _, hash := range sent.Hashes {
			r.device(sent.Browser).remember(hash)
		}
	}
}
