package store

import (
	"context"

	"slapjack/game"
)

// GamesSince returns up to limit of a player's latest games of one kind whose Key is above key, newest first.
func (s *Store) GamesSince(ctx context.Context, id game.PlayerID, g game.ID, key int64, limit int) ([]Game, error) {
	return findGames(ctx, s.read, `
		SELECT game_id FROM seats INDEXED BY seats_by_player
		WHERE player_id = ? AND player_id > 0 AND game_id > ? AND game = ? ORDER BY game_id DESC LIMIT ?`, id, key, g, limit)
}
