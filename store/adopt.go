package store

import (
	"context"
	"math"
	"time"

	"slapjack/game"
)

// adoptWithin keeps whoever has the keyboard later from adding games to an account that
// was left signed in.
const adoptWithin = 10 * time.Minute

// ErrCannotAdopt is returned for a guest of another browser, a seated one, or a stale sign-in.
const ErrCannotAdopt InputError = "Guest games can be taken along only just after signing in, on the browser that played them. Sign in again."

// Adopt moves the games of one of a browser's guests to the account in a chair.
// Games that the guest played against that account stay with the guest.
func (s *Store) Adopt(ctx context.Context, browser string, chair Chair, guest game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		accounts, err := all(ctx, tx, column[game.PlayerID], `
			SELECT a.id FROM chairs c JOIN players a ON a.id = c.player_id JOIN players g ON g.browser = c.browser
			WHERE c.browser = ? AND c.chair = ? AND c.sat_at > ? AND a.password_hash IS NOT NULL
			AND g.id = ? AND g.id NOT IN (SELECT player_id FROM chairs)`,
			browser, chair, time.Now().Add(-adoptWithin).UnixMilli(), guest)
		if err != nil {
			return err
		}
		if len(accounts) == 0 {
			return ErrCannotAdopt
		}
		return tx.adopt(accounts[0], guest)
	})
}

func (tx *transaction) adopt(account, guest game.PlayerID) error {
	games, err := gamesOf(tx.ctx, tx, Filter{Player: guest}, math.MaxInt32)
	if err != nil {
		return err
	}
	tx.clearTotals(guest)
	for _, g := range games {
		mine := &g.Seats[g.SeatOf(guest)-1]
		if g.SeatOf(account) == game.Nobody {
			tx.exec(`UPDATE seats SET player_id = ? WHERE game_id = ? AND player_id = ?`, account, g.Key, guest)
			mine.ID, mine.Account = account, true
		}
		tx.tally(g, *mine)
	}
	tx.exec(`INSERT INTO rivalries SELECT player_id, game, opponent, ?1, wins, losses, draws, played
		FROM rivalries WHERE rival_id = ?2 AND player_id <> ?1`+addToRivalry, account, guest)
	tx.exec(`DELETE FROM rivalries WHERE rival_id = ?2 AND player_id <> ?1`, account, guest)
	tx.exec(`INSERT OR IGNORE INTO notes SELECT ?, topic, value FROM notes WHERE player_id = ?`, account, guest)
	tx.exec(`DELETE FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM tallies WHERE player_id = ?1)`, guest)
	if err := tx.recountStreaks(guest); err != nil {
		return err
	}
	return tx.recountStreaks(account)
}

// recountStreaks is for games that were tallied out of order.
func (tx *transaction) recountStreaks(id game.PlayerID) error {
	type scope struct {
		game     game.ID
		opponent game.Opponent
	}
	type played struct {
		scope
		outcome game.Outcome
	}
	history, err := all(tx.ctx, tx, func(p *played) []any { return []any{&p.game, &p.opponent, &p.outcome} }, `
		SELECT g.game, g.opponent, s.outcome FROM seats s JOIN games g ON g.id = s.game_id
		WHERE s.player_id = ? AND s.player_id > 0 ORDER BY s.game_id`, id)
	current, best := map[scope]int{}, map[scope]int{}
	for _, p := range history {
		for _, in := range []scope{p.scope, {AllGames, p.opponent}} {
			switch p.outcome {
			case game.Win:
				current[in]++
			case game.Loss, game.Draw:
				current[in] = 0
			}
			best[in] = max(best[in], current[in])
		}
	}
	for in := range best {
		tx.exec(`UPDATE tallies SET streak = ?, best_streak = ? WHERE player_id = ? AND game = ? AND opponent = ?`,
			current[in], best[in], id, in.game, in.opponent)
	}
	return err
}
