package store

import (
	"errors"
	"slices"

	"slapjack/game"
)

// honoursOf compares a seat's score with its player's totals, before it is added to them. A first
// figure breaks no record.
func (tx *transaction) honoursOf(r game.Record, seat Seat) game.Honours {
	h := game.Honours{RatingGain: seat.RatingGain}
	beats := func(query string, args ...any) bool {
		found, err := all(tx.ctx, tx, column[bool], query, append([]any{seat.ID, r.Tape.Game}, args...)...)
		tx.err = errors.Join(tx.err, err)
		return slices.Contains(found, true)
	}
	if len(seat.Reactions) > 0 {
		h.Fastest = beats(`SELECT ?3 < millis FROM reactions WHERE player_id = ?1 AND game = ?2 ORDER BY millis LIMIT 1`, slices.Min(seat.Reactions).Milliseconds())
	}
	for _, f := range r.Figures {
		value, measured := seat.Measures[f.Measure]
		if measured && (f.Summary == game.Lowest || f.Summary == game.Highest) && beats(
			`SELECT iif(?5, ?4 < lowest, ?4 > highest) FROM measures WHERE player_id = ?1 AND game = ?2 AND measure = ?3`, f.Measure, value, f.Summary == game.Lowest) {
			h.Bests = append(h.Bests, f.Measure)
		}
	}
	return h
}

func earned(h game.Honours) bool { return h.RatingGain != nil || h.Fastest || h.Bests != nil }
