package store

import (
	"context"
	"errors"

	"slapjack/game"
)

// gamesAtOnce is how many of a player's games one transaction takes on. A result waits for at
// most one such transaction.
const gamesAtOnce = 100

// chore is work on all of one player's games: moving them to an heir, or clearing them away.
type chore struct {
	player, heir     game.PlayerID
	doneTo, lastGame int64
}

func (c *chore) fields() []any { return []any{&c.player, &c.heir, &c.doneTo, &c.lastGame} }

func (tx *transaction) addChore(player, heir game.PlayerID) {
	tx.exec(`INSERT OR REPLACE INTO chores SELECT ?, ?, 0, coalesce(max(id), 0) FROM games`, player, heir)
}

// finishChore does what is left of a player's chore, even if whoever asked for it has gone.
func (s *Store) finishChore(ctx context.Context, player game.PlayerID) error {
	ctx = context.WithoutCancel(ctx)
	if err := s.finishRecounts(ctx); err != nil {
		return err
	}
	var c chore
	for more := true; more; {
		err := s.transact(ctx, func(tx *transaction) (err error) {
			c, err = one(ctx, tx, (*chore).fields, `SELECT * FROM chores WHERE player_id = ?`, player)
			if err == nil {
				more, err = tx.advance(c)
			}
			return err
		})
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if c.heir != 0 {
		if err := errors.Join(s.recountStreaks(ctx, c.player), s.recountStreaks(ctx, c.heir)); err != nil {
			return err
		}
	}
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM chores WHERE player_id = ?`, player)
		tx.forgetIfGone(player)
		return nil
	})
}

// advance does a chore for the next few games, and reports whether there may be more.
func (tx *transaction) advance(c chore) (more bool, err error) {
	games, err := findGames(tx.ctx, tx, `
		SELECT game_id FROM seats INDEXED BY seats_by_player
		WHERE player_id = ? AND player_id > 0 AND game_id > ? AND game_id <= ? ORDER BY game_id LIMIT ?`, c.player, c.doneTo, c.lastGame, gamesAtOnce)
	if len(games) == 0 {
		return false, err
	}
	if c.heir == 0 {
		tx.clearAway(games)
	} else {
		tx.handOver(games, c.player, c.heir)
	}
	tx.exec(`UPDATE chores SET done_to = ? WHERE player_id = ?`, games[0].Key, c.player)
	return true, nil
}

// finishChores takes up those that a restart or a failure interrupted.
func (s *Store) finishChores(ctx context.Context) error {
	players, err := all(ctx, s.read, column[game.PlayerID], `SELECT player_id FROM chores`)
	for _, id := range players {
		if ctx.Err() == nil {
			err = errors.Join(err, s.finishChore(ctx, id))
		}
	}
	return errors.Join(err, s.finishRecounts(ctx))
}
