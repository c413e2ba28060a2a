package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"slapjack/game"
)

// DeleteAccount removes all that is a player's alone. Rivals keep their games.
func (s *Store) DeleteAccount(ctx context.Context, id game.PlayerID) error {
	err := s.transact(ctx, func(tx *transaction) error {
		wasHost := tx.lookUp(id).Host
		tx.remove(id, "deleted")
		if !wasHost {
			return nil
		}
		another, err := hasHost(ctx, tx)
		if err == nil && !another {
			return ErrLastHost
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.finishChore(ctx, id)
}

// Sweep clears away expired sessions, and the guests and sign-ins that only they could reach. Old
// challenges and reviews of imported games go too.
func (s *Store) Sweep(ctx context.Context) error {
	now := time.Now().UnixMilli()
	// Each is found by a reader, and checked again by the writer in case it has changed since.
	err := sweep(ctx, s, func(tx *transaction, hash string) {
		tx.exec(`DELETE FROM sessions WHERE token_hash = ? AND expires_at <= ?`, hash, now)
	}, `SELECT token_hash FROM sessions WHERE expires_at <= ?`, now)
	if err == nil {
		err = sweep(ctx, s, (*transaction).dropBrowser, `
			SELECT browser FROM faces UNION SELECT browser FROM chairs UNION SELECT browser FROM loans UNION SELECT browser FROM group_devices
			EXCEPT SELECT browser FROM sessions`)
	}
	if err == nil {
		err = sweep(ctx, s, func(tx *transaction, hash []byte) {
			tx.exec(`DELETE FROM passes WHERE hash = ?`, hash)
		}, `SELECT hash FROM passes WHERE expires_at <= ?`, now)
	}
	if err == nil {
		err = sweep(ctx, s, (*transaction).expire, `SELECT id FROM players p WHERE `+outOfReach, now-keptForgotten.Milliseconds())
	}
	if err == nil {
		err = sweep(ctx, s, func(tx *transaction, id int64) {
			tx.exec(`DELETE FROM challenges WHERE id = ?`, id)
		}, `SELECT id FROM challenges WHERE expires_at <= ?`, now-(24*time.Hour).Milliseconds())
	}
	if err == nil {
		err = sweep(ctx, s, func(tx *transaction, key string) {
			tx.exec(`DELETE FROM reviews WHERE key = ?`, key)
		}, `SELECT key FROM reviews WHERE game_id IS NULL AND made_at <= ?`, now-importedReviewsKept.Milliseconds())
	}
	if err == nil {
		err = s.finishChores(ctx)
	}
	if err == nil {
		err = sweep(ctx, s, func(tx *transaction, id game.PlayerID) {
			tx.exec(`DELETE FROM player_changes WHERE player_id = ?`, id)
		}, `SELECT player_id FROM player_changes WHERE player_id NOT IN (SELECT id FROM players)`)
	}
	return err
}

// sweepSize keeps one transaction from holding up results.
const sweepSize = 20

func sweep[T any](ctx context.Context, s *Store, remove func(*transaction, T), query string, args ...any) error {
	found, err := all(ctx, s.read, column[T], query, args...)
	for some := range slices.Chunk(found, sweepSize) {
		if err == nil {
			err = s.transact(ctx, func(tx *transaction) error {
				for _, item := range some {
					remove(tx, item)
				}
				return nil
			})
		}
	}
	return err
}

func (tx *transaction) dropBrowser(browser string) {
	for _, table := range []string{"chairs", "faces", "loans", "group_devices"} {
		tx.exec(`DELETE FROM `+table+` WHERE browser = ?1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE browser = ?1)`, browser)
	}
}

// keptForgotten is how long a host can bring back a guest with games whom no device or group has any more.
const keptForgotten = 400 * 24 * time.Hour

// outOfReach is true of a guest p whom nobody can play as, unless they have games and were let go after ?1.
const outOfReach = `password_hash IS NULL AND gone IS NULL
	AND NOT EXISTS (SELECT 1 FROM faces WHERE player_id = p.id) AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = p.id)
	AND NOT EXISTS (SELECT 1 FROM passes WHERE player_id = p.id)
	AND NOT (coalesce(left_at, 0) > ?1 AND EXISTS (SELECT 1 FROM tallies WHERE player_id = p.id))`

// expire removes a guest who is still out of reach. Rivals go on seeing their name.
func (tx *transaction) expire(id game.PlayerID) {
	still, err := one(tx.ctx, tx, column[bool], `SELECT EXISTS (SELECT 1 FROM players p WHERE id = ?2 AND `+outOfReach+`)`,
		time.Now().Add(-keptForgotten).UnixMilli(), id)
	tx.err = errors.Join(tx.err, err)
	if still {
		tx.remove(id, "expired")
	}
}

// remove ends a player at once, and leaves their games to a chore.
func (tx *transaction) remove(id game.PlayerID, how string) {
	tx.clearTotals(id)
	tx.leaveEvenings(id)
	for _, table := range []string{"chairs", "faces", "passes", "members", "organisers", "notes", "ratings", "daily_tries"} {
		tx.exec(`DELETE FROM `+table+` WHERE player_id = ?`, id)
	}
	tx.exec(`DELETE FROM challenges WHERE from_id = ?1 OR to_id = ?1`, id)
	tx.exec(`DELETE FROM blocks WHERE ? IN (player_id, blocked_id)`, id)
	tx.exec(`UPDATE players SET name_key = NULL, password_hash = NULL,
		host = FALSE, name_locked = FALSE, suspended = FALSE, private = FALSE, private_since = NULL, gone = ? WHERE id = ?`, how, id)
	tx.exec(`UPDATE deeds SET subject = '', detail = '' WHERE player_id = ?`, id)
	if how == "deleted" {
		tx.exec(`UPDATE players SET name = NULL, likeness = NULL, emblem = '', colour = 0 WHERE id = ?`, id)
		tx.exec(`UPDATE site SET unscrubbed = unscrubbed + 1`)
	}
	tx.addChore(id, 0)
}

// clearAway deletes those of some games that have no one left in them.
func (tx *transaction) clearAway(games []Game) {
	players := map[game.PlayerID]bool{}
	for _, g := range games {
		tx.exec(`DELETE FROM games WHERE id = ?1
			AND NOT EXISTS (SELECT 1 FROM seats s JOIN players p ON p.id = s.player_id WHERE s.game_id = ?1 AND p.gone IS NULL)`, g.Key)
		tx.exec(`UPDATE seats SET alias = '' WHERE game_id = ? AND alias <> '' AND (SELECT gone FROM players WHERE id = player_id) IS NOT NULL`, g.Key)
		for _, s := range g.Seats {
			players[s.ID] = true
		}
	}
	for id := range players {
		tx.forgetIfGone(id)
	}
}

func (tx *transaction) forgetIfGone(id game.PlayerID) {
	tx.exec(`DELETE FROM players WHERE id = ?1 AND gone IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = ?1 AND player_id > 0)`, id)
}

func (tx *transaction) clearTotals(id game.PlayerID) {
	for _, table := range []string{"tallies", "rivalries", "measures", "reactions"} {
		tx.exec(`DELETE FROM `+table+` WHERE player_id = ?`, id)
	}
}
