package store

import (
	"errors"
	"time"

	"slapjack/game"
	"slapjack/game/rating"
)

// idlePeriod is the time without play that counts as one empty rating period.
const idlePeriod = 7 * 24 * time.Hour

var points = map[game.Outcome]float64{game.Win: 1, game.Draw: 0.5, game.Loss: 0}

// rate updates the ratings after a finished game between two accounts on separate devices.
// Each game is a rating period of its own, so a rating moves at once.
func (tx *transaction) rate(g *Game) {
	if g.Opponent != game.Online || len(g.Seats) != 2 {
		return
	}
	a, b := &g.Seats[0], &g.Seats[1]
	if !a.Account || !b.Account || a.Suspended || b.Suspended || a.ID == b.ID || a.Outcome == game.None {
		return
	}
	before := []rating.Rating{tx.rating(a.ID, g), tx.rating(b.ID, g)}
	for i, seat := range []*Seat{a, b} {
		r := before[i].After(rating.Bout{Rival: before[1-i], Points: points[seat.Outcome]})
		seat.RatingGain = new(r.Value - before[i].Value)
		tx.exec(`
			INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6) ON CONFLICT DO UPDATE SET
				rating = ?3, deviation = ?4, volatility = ?5, played = played + 1, rated_at = ?6`,
			seat.ID, g.Game, r.Value, r.Deviation, r.Volatility, g.Ended.UnixMilli())
	}
}

func (tx *transaction) rating(id game.PlayerID, g *Game) rating.Rating {
	var ratedAt time.Time
	r, err := one(tx.ctx, tx, func(r *rating.Rating) []any {
		return []any{&r.Value, &r.Deviation, &r.Volatility, fromMillis{&ratedAt}}
	},
		`SELECT rating, deviation, volatility, rated_at FROM ratings WHERE player_id = ? AND game = ?`, id, g.Game)
	if err != nil {
		if !errors.Is(err, ErrNotFound) {
			tx.err = errors.Join(tx.err, err)
		}
		return rating.Unrated
	}
	return r.Idle(float64(g.Ended.Sub(ratedAt) / idlePeriod))
}
