package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// adoptWithin is how soon after signing in an account can take a guest's games. Without it,
// anyone could add games to an account that was left signed in.
const adoptWithin = 10 * time.Minute

// ErrCannotAdopt is returned for a guest of another browser, a seated one, or a stale sign-in.
const ErrCannotAdopt identity.InputError = "Guest games can be taken along only just after signing in, on the browser that played them. Sign in again."

// adoptable is true of a guest p of the browser ?1 who is not sitting there. Someone in a group is merged by its organiser.
const adoptable = `id IN (SELECT player_id FROM faces WHERE browser = ?1 AND signed_in_at IS NULL)
	AND id NOT IN (SELECT player_id FROM chairs WHERE browser = ?1) AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = p.id)`

// Adopt moves the games and practice of one of a browser's guests to the account in a chair.
// Games that the guest played against that account stay with the guest.
func (s *Store) Adopt(ctx context.Context, browser string, chair Chair, guest game.PlayerID) error {
	if err := s.finishChore(ctx, guest); err != nil {
		return err
	}
	err := s.transact(ctx, func(tx *transaction) error {
		accounts, err := all(ctx, tx, column[game.PlayerID], `
			SELECT player_id FROM chairs JOIN faces USING (browser, player_id)
			WHERE browser = ?1 AND chair = ?2 AND signed_in AND signed_in_at > ?3 AND EXISTS (SELECT 1 FROM players p WHERE id = ?4 AND `+adoptable+`)`,
			browser, chair, time.Now().Add(-adoptWithin).UnixMilli(), guest)
		if err != nil {
			return err
		}
		if len(accounts) == 0 {
			return ErrCannotAdopt
		}
		return s.beginHandOver(tx, guest, accounts[0])
	})
	if err != nil {
		return err
	}
	return s.finishHandOver(ctx, guest)
}

// beginHandOver gives an heir all of a guest's but the games, which it leaves to a chore.
func (s *Store) beginHandOver(tx *transaction, guest, heir game.PlayerID) error {
	tx.clearTotals(guest)
	tx.exec(`UPDATE OR IGNORE daily_tries SET player_id = ? WHERE player_id = ?`, heir, guest)
	tx.exec(`UPDATE standings SET player_id = ? WHERE player_id = ?`, heir, guest)
	tx.addChore(guest, heir)
	return s.handOverNotes(tx, guest, heir)
}

func (s *Store) finishHandOver(ctx context.Context, guest game.PlayerID) error {
	if err := s.finishChore(ctx, guest); err != nil {
		return err
	}
	// The guest stays, without a face, since a game that has just ended may still be theirs.
	return s.exec(ctx, `UPDATE players SET name = NULL, likeness = NULL, emblem = '', colour = 0
		WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM tallies WHERE player_id = ?1)`, guest)
}

// handOver gives a guest's games to an account, and counts them again for whoever has them now.
func (tx *transaction) handOver(games []Game, guest, account game.PlayerID) {
	heir, rivals := tx.lookUp(account), map[game.PlayerID]bool{}
	for _, g := range games {
		mine := &g.Seats[g.SeatOf(guest)-1]
		if g.SeatOf(account) == game.Nobody && !heir.Deleted {
			tx.exec(`UPDATE seats SET player_id = ? WHERE game_id = ? AND player_id = ?`, account, g.Key, guest)
			tx.recountForGroups(g.Key, g.Ended)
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

// Offer is what an account can take along from a guest.
type Offer struct {
	Listing
	// Staying counts the guest's games against that account, which cannot be taken.
	Staying int
	// Practice says that there is progress in practice, or tries at the daily challenge.
	Practice bool
}

// Offers lists the unseated guests of a browser who have something that an account can take along.
func (s *Store) Offers(ctx context.Context, browser string, account game.PlayerID) (offers []Offer, err error) {
	guests, err := s.listings(ctx, adoptable, browser)
	if err != nil {
		return nil, err
	}
	for _, guest := range guests {
		staying, gamesErr := s.GamesBetween(ctx, guest.ID, account)
		practice, practiceErr := s.hasPracticeFor(ctx, guest.ID, account)
		if err := errors.Join(gamesErr, practiceErr); err != nil {
			return nil, err
		}
		if guest.Games > staying || practice {
			offers = append(offers, Offer{guest, staying, practice})
		}
	}
	return offers, nil
}

func (s *Store) hasPracticeFor(ctx context.Context, guest, account game.PlayerID) (bool, error) {
	topics, err := all(ctx, s.read, column[string], `SELECT topic FROM notes WHERE player_id = ?`, guest)
	if err != nil || slices.ContainsFunc(topics, func(topic string) bool { return s.practice[topic] != nil }) {
		return err == nil, err
	}
	return one(ctx, s.read, column[bool], `SELECT EXISTS (
		SELECT day, game FROM daily_tries WHERE player_id = ? EXCEPT SELECT day, game FROM daily_tries WHERE player_id = ?)`, guest, account)
}
