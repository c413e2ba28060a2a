package store

import (
	"context"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// Why someone cannot have a chair.
const (
	ErrOtherChair identity.InputError = "That player already has the other seat here."
	ErrSuspended  identity.InputError = "This account is suspended. Ask the host."
)

// Authenticate returns the account with a name and password, or identity.ErrWrongPassword.
// Its timing does not hide which names exist, since signing up tells that too.
func (s *Store) Authenticate(ctx context.Context, name identity.Name, password string) (Player, error) {
	holders, err := findNamed(ctx, s.read, name)
	if err != nil {
		return Player{}, err
	}
	for _, n := range holders {
		if !n.Account {
			continue
		}
		for _, meant := range identity.Readings(password) {
			right, err := s.hasher.Matches(ctx, meant, n.hash)
			if right || err != nil {
				return n.Player, err
			}
		}
	}
	return Player{}, identity.ErrWrongPassword
}

// SignUp is SeatGuest, and then turns that guest into an account with all its games.
func (s *Store) SignUp(ctx context.Context, browser string, chair Chair, name identity.Name, password string) error {
	return s.withHash(ctx, password, func(tx *transaction, hash string) error { return tx.signUp(browser, chair, name, hash) })
}

func (tx *transaction) signUp(browser string, chair Chair, name identity.Name, hash string) error {
	before, err := chairsAt(tx.ctx, tx, browser)
	if err != nil {
		return err
	}
	id, err := tx.claimName(browser, chair, name)
	if err != nil {
		return err
	}
	tx.promote(id, hash)
	tx.takeOverTries(before, chair, id)
	return nil
}

// withHash hashes a password before the transaction, which it would hold up.
func (s *Store) withHash(ctx context.Context, password string, f func(tx *transaction, hash string) error) error {
	hash, err := s.hasher.Hash(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error { return f(tx, hash) })
}

func (tx *transaction) promote(id game.PlayerID, hash string) {
	tx.exec(`UPDATE players SET password_hash = ?, pass_hash = NULL, browser = NULL WHERE id = ?`, hash, id)
	tx.exec(`UPDATE tallies SET listed = TRUE WHERE player_id = ?`, id)
	tx.exec(`UPDATE measures SET listed = TRUE WHERE player_id = ?`, id)
}

// AddAccount makes an account that is signed in nowhere.
func (s *Store) AddAccount(ctx context.Context, name identity.Name, password string) error {
	return s.withHash(ctx, password, func(tx *transaction, hash string) error {
		_, err := tx.addAccount(name, hash)
		return err
	})
}

func (tx *transaction) addAccount(name identity.Name, hash string) (game.PlayerID, error) {
	if _, err := tx.holderOf(name, func(named) bool { return false }); err != nil {
		return 0, err
	}
	id := game.PlayerID(tx.exec(`INSERT INTO players (password_hash, created_at) VALUES (?, ?)`, hash, time.Now().UnixMilli()))
	tx.setName(id, name)
	return id, nil
}

// SignIn puts an account in one of a browser's chairs.
func (s *Store) SignIn(ctx context.Context, browser string, chair Chair, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error { return tx.signIn(browser, chair, id) })
}

func (tx *transaction) signIn(browser string, chair Chair, id game.PlayerID) error {
	p := tx.lookUp(id)
	chairs, err := chairsAt(tx.ctx, tx, browser)
	switch {
	case err != nil:
		return err
	case chairs[1-chair].ID == id:
		return ErrOtherChair
	case p.Suspended:
		return ErrSuspended
	case p.Deleted:
		return identity.ErrWrongPassword
	}
	tx.sit(browser, chair, id)
	tx.takeOverTries(chairs, chair, id)
	return nil
}

// SignedInAt is when an account signed in or up at a browser, or the zero time if it is not signed in there.
func (s *Store) SignedInAt(ctx context.Context, browser string, id game.PlayerID) (time.Time, error) {
	return one(ctx, s.read, func(t *time.Time) []any { return []any{fromMillis{t}} },
		`SELECT max(sat_at) FROM chairs WHERE browser = ? AND player_id = ?`, browser, id)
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
	return s.withHash(ctx, password, func(tx *transaction, hash string) error {
		tx.setPassword(id, hash, keepBrowser)
		return nil
	})
}

func (tx *transaction) setPassword(id game.PlayerID, hash, keepBrowser string) {
	tx.promote(id, hash)
	tx.exec(`DELETE FROM chairs WHERE player_id = ? AND browser <> ?`, id, keepBrowser)
}
