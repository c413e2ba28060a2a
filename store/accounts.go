package store

import (
	"context"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// ErrOtherChair is returned when a player would sit in both of a browser's chairs.
const ErrOtherChair identity.InputError = "That player already has the other seat here."

// Authenticate returns the account with a name and password, or identity.ErrWrongPassword.
// Names are public, so it does not hide by its timing which ones exist.
func (s *Store) Authenticate(ctx context.Context, name identity.Name, password string) (Player, error) {
	holders, err := findNamed(ctx, s.read, name)
	if err != nil {
		return Player{}, err
	}
	for _, n := range holders {
		if !n.Account {
			continue
		}
		if right, err := s.hasher.Matches(ctx, password, n.hash); right || err != nil {
			return n.Player, err
		}
	}
	return Player{}, identity.ErrWrongPassword
}

// SignUp is SeatGuest, and then turns that guest into an account with all its games.
func (s *Store) SignUp(ctx context.Context, browser string, chair Chair, name identity.Name, password string) error {
	hash, err := s.hasher.Hash(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		id, err := tx.claimName(browser, chair, name)
		tx.promote(id, hash)
		return err
	})
}

func (tx *transaction) promote(id game.PlayerID, hash string) {
	tx.exec(`UPDATE players SET password_hash = ?, browser = NULL WHERE id = ?`, hash, id)
	tx.exec(`UPDATE tallies SET listed = TRUE WHERE player_id = ?`, id)
	tx.exec(`UPDATE measures SET listed = TRUE WHERE player_id = ?`, id)
}

// AddAccount makes an account that is signed in nowhere.
func (s *Store) AddAccount(ctx context.Context, name identity.Name, password string) error {
	hash, err := s.hasher.Hash(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		if _, err := tx.holderOf(name, func(named) bool { return false }); err != nil {
			return err
		}
		tx.setName(game.PlayerID(tx.exec(`INSERT INTO players (password_hash, created_at) VALUES (?, ?)`, hash, time.Now().UnixMilli())), name)
		return nil
	})
}

// SignIn puts an account in one of a browser's chairs.
func (s *Store) SignIn(ctx context.Context, browser string, chair Chair, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		chairs, err := chairsAt(ctx, tx, browser)
		if chairs[1-chair].ID == id {
			return ErrOtherChair
		}
		tx.sit(browser, chair, id)
		return err
	})
}

// SignOut takes an account out of a chair. A guest stays.
func (s *Store) SignOut(ctx context.Context, browser string, chair Chair) error {
	return s.exec(ctx, `
		DELETE FROM chairs WHERE browser = ? AND chair = ?
		AND (SELECT password_hash FROM players WHERE id = player_id) IS NOT NULL`, browser, chair)
}

// SetPassword changes a password, and signs the account out of every browser but one,
// which may be empty. A guest becomes an account.
func (s *Store) SetPassword(ctx context.Context, id game.PlayerID, password, keepBrowser string) error {
	hash, err := s.hasher.Hash(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		tx.promote(id, hash)
		tx.exec(`DELETE FROM chairs WHERE player_id = ? AND browser <> ?`, id, keepBrowser)
		return nil
	})
}
