package blackjack

import (
	"context"
	"slices"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/blackjack/lessons"
)

// mostSittings bounds how many sittings one request plays again.
const mostSittings = 20

// unreviewed returns a player's stored progress, and the sittings that it has not taken in, oldest first.
func (r *Routes) unreviewed(ctx context.Context, id game.PlayerID) (lessons.Progress, []lessons.Sitting, error) {
	progress, err := progressNote.Load(ctx, r.Store, id)
	if err != nil {
		return progress, nil, err
	}
	games, err := r.Store.GamesSince(ctx, id, blackjack.Rules.ID, progress.LastSitting, mostSittings)
	if err != nil {
		return progress, nil, err
	}
	var sittings []lessons.Sitting
	for _, g := range slices.Backward(games) {
		sitting := lessons.Sitting{Key: g.Key}
		if !blackjack.Flawless(g.Seats[0].Score) {
			tape, err := r.Store.Tape(ctx, g)
			if err != nil {
				return progress, nil, err
			}
			// A sitting that cannot be replayed adds no hands, rather than closing the lessons.
			sitting.Misplayed, _ = lessons.Misplayed(tape)
		}
		sittings = append(sittings, sitting)
	}
	return progress, sittings, nil
}
