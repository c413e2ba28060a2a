package store

import (
	"context"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// adoptWithin keeps whoever has the keyboard later from adding games to an account that
// was left signed in.
const adoptWithin = 10 * time.Minute

// ErrCannotAdopt is returned for a guest of another browser, a seated one, or a stale sign-in.
const ErrCannotAdopt identity.InputError = "Guest games can be taken along only just after signing in, on the browser that played them. Sign in again."

// Adopt moves the games of one of a browser's guests to the account in a chair.
// Games that the guest played against that account stay with the guest.
func (s *Store) Adopt(ctx context.Context, browser string, chair Chair, guest game.PlayerID) error {
	if err := s.finishChore(ctx, guest); err != nil {
		return err
	}
	err := s.transact(ctx, func(tx *transaction) error {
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
		tx.clearTotals(guest)
		tx.exec(`INSERT OR IGNORE INTO notes SELECT ?, topic, value FROM notes WHERE player_id = ?`, accounts[0], guest)
		tx.exec(`DELETE FROM notes WHERE player_id = ?`, guest)
		tx.exec(`UPDATE OR IGNORE daily_tries SET player_id = ? WHERE player_id = ?`, accounts[0], guest)
		tx.exec(`UPDATE standings SET player_id = ? WHERE player_id = ?`, accounts[0], guest)
		tx.addChore(guest, accounts[0])
		return nil
	})
	if err == nil {
		err = s.finishChore(ctx, guest)
	}
	if err != nil {
		return err
	}
	// The guest stays, without a name, since a game that has just ended may still be theirs.
	return s.ForgetUnusedName(ctx, guest)
}

// handOver gives a guest's games to an account, and counts them again for whoever has them now.
func (tx *transaction) handOver(games []Game, guest, account game.PlayerID) {
	heir, rivals := tx.lookUp(account), map[game.PlayerID]bool{}
	for _, g := range games {
		mine := &g.Seats[g.SeatOf(guest)-1]
		if g.SeatOf(account) == game.Nobody && !heir.Deleted {
			tx.exec(`UPDATE seats SET player_id = ? WHERE game_id = ? AND player_id = ?`, account, g.Key, guest)
			mine.Player = heir
			for _, s := range g.Seats {
				rivals[s.ID] = true
			}
		}
		tx.tally(g, *mine)
	}
	delete(rivals, account)
	for rival := range rivals {
		tx.exec(`INSERT INTO rivalries SELECT player_id, game, opponent, ?, wins, losses, draws, played
			FROM rivalries WHERE player_id = ? AND rival_id = ?`+addToRivalry, account, rival, guest)
		tx.exec(`DELETE FROM rivalries WHERE player_id = ? AND rival_id = ?`, rival, guest)
	}
}

// GamesBetween counts the games that two players both sat in.
func (s *Store) GamesBetween(ctx context.Context, a, b game.PlayerID) (int, error) {
	return one(ctx, s.read, column[int], `SELECT coalesce(sum(played), 0) FROM rivalries WHERE player_id = ? AND game = '' AND rival_id = ?`, a, b)
}
