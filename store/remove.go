package store

import (
	"context"
	"time"

	"slapjack/game"
)

// DeleteAccount removes all that is a player's alone. Rivals keep their games.
func (s *Store) DeleteAccount(ctx context.Context, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.remove(id, "deleted")
		return nil
	})
}

// sweepSize keeps one transaction from holding up results.
const sweepSize = 100

// Sweep clears away expired sessions, and the guests and sign-ins that only they could reach.
func (s *Store) Sweep(ctx context.Context) error {
	err := s.transact(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM sessions WHERE expires_at <= ?`, time.Now().UnixMilli())
		tx.exec(`DELETE FROM chairs WHERE NOT EXISTS (SELECT 1 FROM sessions WHERE browser = chairs.browser)`)
		return nil
	})
	for more := true; more && err == nil; {
		err = s.transact(ctx, func(tx *transaction) error {
			guests, err := all(ctx, tx, column[game.PlayerID], `
				SELECT id FROM players p WHERE browser IS NOT NULL
				AND NOT EXISTS (SELECT 1 FROM sessions WHERE browser = p.browser) LIMIT ?`, sweepSize)
			for _, id := range guests {
				tx.remove(id, "expired")
			}
			more = len(guests) == sweepSize
			return err
		})
	}
	return err
}

func (tx *transaction) remove(id game.PlayerID, how string) {
	tx.clearTotals(id)
	for _, table := range []string{"chairs", "notes", "ratings"} {
		tx.exec(`DELETE FROM `+table+` WHERE player_id = ?`, id)
	}
	tx.exec(`UPDATE players SET name = NULL, name_key = NULL, password_hash = NULL, browser = NULL, gone = ? WHERE id = ?`, how, id)
	tx.exec(`
		DELETE FROM games WHERE id IN (SELECT game_id FROM seats WHERE player_id = ? AND player_id > 0)
		AND NOT EXISTS (SELECT 1 FROM seats s JOIN players p ON p.id = s.player_id WHERE s.game_id = games.id AND p.gone IS NULL)`, id)
	tx.exec(`DELETE FROM players WHERE gone IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id AND player_id > 0)`)
}

func (tx *transaction) clearTotals(id game.PlayerID) {
	for _, table := range []string{"tallies", "rivalries", "measures", "reactions"} {
		tx.exec(`DELETE FROM `+table+` WHERE player_id = ?`, id)
	}
}
