package store

import (
	"context"

	"slapjack/game"
)

type streakScope struct {
	game     game.ID
	opponent game.Opponent
}

// streaks follows a player's games in order.
type streaks struct {
	player        game.PlayerID
	lastGame      int64
	current, best map[streakScope]int
}

// catchUp reads the games after lastGame.
func (s *streaks) catchUp(ctx context.Context, q querier) error {
	type played struct {
		streakScope
		outcome game.Outcome
	}
	history, err := all(ctx, q, func(p *played) []any { return []any{&s.lastGame, &p.game, &p.opponent, &p.outcome} }, `
		SELECT g.id, g.game, g.opponent, s.outcome FROM seats s JOIN games g ON g.id = s.game_id
		WHERE s.player_id = ? AND s.player_id > 0 AND s.game_id > ? ORDER BY s.game_id`, s.player, s.lastGame)
	for _, p := range history {
		for _, in := range []streakScope{p.streakScope, {AllGames, p.opponent}} {
			switch p.outcome {
			case game.Win:
				s.current[in]++
			case game.Loss, game.Draw:
				s.current[in] = 0
			}
			s.best[in] = max(s.best[in], s.current[in])
		}
	}
	return err
}

// recountStreaks is for games that were tallied out of order. The history is read before the
// writer is taken, and only what has ended since is read after.
func (s *Store) recountStreaks(ctx context.Context, id game.PlayerID) error {
	count := &streaks{player: id, current: map[streakScope]int{}, best: map[streakScope]int{}}
	if err := count.catchUp(ctx, s.read); err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		err := count.catchUp(ctx, tx)
		for in, best := range count.best {
			tx.exec(`UPDATE tallies SET streak = ?, best_streak = ? WHERE player_id = ? AND game = ? AND opponent = ?`,
				count.current[in], best, id, in.game, in.opponent)
		}
		return err
	})
}
