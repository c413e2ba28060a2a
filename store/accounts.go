package store

import (
	"context"
	"slices"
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
	holders, err := findAccounts(ctx, s.read, name)
	if err != nil {
		return Player{}, err
	}
	for _, n := range holders {
		for _, meant := range identity.Readings(password) {
			right, err := s.hasher.Matches(ctx, meant, n.hash)
			if right || err != nil {
				return n.Player, err
			}
		}
	}
	return Player{}, identity.ErrWrongPassword
}

// SignUp makes an account in a chair. It is the browser's own guest of that name, or the nameless one
// who sits there, with all their games, or else someone new.
func (s *Store) SignUp(ctx context.Context, browser string, chair Chair, name identity.Name, password string) error {
	return s.withHash(ctx, password, func(tx *transaction, hash string) error { return tx.signUp(browser, chair, name, hash) })
}

func (tx *transaction) signUp(browser string, chair Chair, name identity.Name, hash string) error {
	if err := tx.checkAccountName(name, 0); err != nil {
		return err
	}
	before := tx.chairs(browser)
	alike := tx.faces(browser, `p.likeness = ?2`, name.Likeness())
	guest := likeliest(slices.DeleteFunc(alike, func(f Face) bool { return !f.Kept }))
	id, err := tx.seatNamed(browser, chair, name, game.Badge{}, guest.ID)
	if err != nil {
		return err
	}
	tx.setPassword(id, hash, browser)
	tx.setName(id, name)
	tx.admit(browser, chair, id, before)
	return nil
}

// AddPassword turns the guest in a chair into an account, under a name that may be a new one.
func (s *Store) AddPassword(ctx context.Context, browser string, chair Chair, name identity.Name, password string) error {
	return s.withHash(ctx, password, func(tx *transaction, hash string) error {
		before := tx.chairs(browser)
		guest := before[chair]
		switch {
		case !guest.Kept:
			return ErrNotPickable
		case guest.NameLocked && guest.Name != name.String():
			return ErrNameLocked
		}
		tx.setPassword(guest.ID, hash, browser)
		err := tx.rename(tx.lookUp(guest.ID), name)
		tx.admit(browser, chair, guest.ID, before)
		return err
	})
}

// withHash hashes a password before the transaction, which it would hold up.
func (s *Store) withHash(ctx context.Context, password string, f func(tx *transaction, hash string) error) error {
	hash, err := s.hasher.Hash(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error { return f(tx, hash) })
}

// AddAccount makes an account that is signed in nowhere.
func (s *Store) AddAccount(ctx context.Context, name identity.Name, password string) error {
	return s.withHash(ctx, password, func(tx *transaction, hash string) error {
		_, err := tx.addAccount(name, hash)
		return err
	})
}

func (tx *transaction) addAccount(name identity.Name, hash string) (game.PlayerID, error) {
	if err := tx.checkAccountName(name, 0); err != nil {
		return 0, err
	}
	id := tx.addPlayer()
	tx.setPassword(id, hash, "")
	tx.setName(id, name)
	tx.dress(id, game.Badge{}, nil)
	return id, nil
}

// SignIn puts an account in one of a browser's chairs.
func (s *Store) SignIn(ctx context.Context, browser string, chair Chair, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error { return tx.signIn(browser, chair, id) })
}

func (tx *transaction) signIn(browser string, chair Chair, id game.PlayerID) error {
	p, before := tx.lookUp(id), tx.chairs(browser)
	has := before.Of(id)
	switch {
	case p.Suspended:
		return ErrSuspended
	case p.Deleted:
		return identity.ErrWrongPassword
	case has != NoChair && has != chair && before[has].Account:
		return ErrOtherChair
	}
	tx.admit(browser, chair, id, before)
	return nil
}

// admit signs an account in at a chair, and signs out any other that had it.
func (tx *transaction) admit(browser string, chair Chair, id game.PlayerID, before Chairs) {
	if before[chair].Account && before[chair].ID != id {
		tx.forget(browser, before[chair].ID)
	}
	tx.exec(`INSERT INTO faces VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET signed_in_at = ?3`, browser, id, time.Now().UnixMilli())
	tx.place(browser, chair, Player{ID: id, Account: true})
	tx.takeOverTries(before, chair, id)
}

// Accounts is those that have signed in at a browser and not out. One that has since given up its
// chair no longer plays there, but can still open the pages that ask for its password.
type Accounts []Player

// Host returns one that is a host of the site, or the zero Player.
func (a Accounts) Host() Player {
	i := slices.IndexFunc(a, func(p Player) bool { return p.Host })
	if i < 0 {
		return Player{}
	}
	return a[i]
}

// Accounts lists a browser's, the latest to sign in first.
func (s *Store) Accounts(ctx context.Context, browser string) (Accounts, error) {
	return all(ctx, s.read, (*Player).fields, `SELECT `+playerColumns("p.id")+` FROM faces JOIN players p ON p.id = player_id
		WHERE browser = ? AND signed_in_at IS NOT NULL ORDER BY signed_in_at DESC, p.id DESC`, browser)
}

// SignedInAt is when an account signed in or up at a browser, or the zero time if it is not signed in there.
func (s *Store) SignedInAt(ctx context.Context, browser string, id game.PlayerID) (time.Time, error) {
	return one(ctx, s.read, func(t *time.Time) []any { return []any{fromMillis{t}} },
		`SELECT max(signed_in_at) FROM faces WHERE browser = ? AND player_id = ?`, browser, id)
}

// SetPassword changes an account's password, and signs it out of every browser but one, which may be empty.
func (s *Store) SetPassword(ctx context.Context, id game.PlayerID, password, keepBrowser string) error {
	return s.withHash(ctx, password, func(tx *transaction, hash string) error {
		tx.setPassword(id, hash, keepBrowser)
		return nil
	})
}

// setPassword makes an account of a guest too, whose name must then be set again.
func (tx *transaction) setPassword(id game.PlayerID, hash, keepBrowser string) {
	tx.exec(`UPDATE players SET password_hash = ? WHERE id = ?`, hash, id)
	tx.exec(`UPDATE tallies SET listed = TRUE WHERE player_id = ?`, id)
	tx.exec(`UPDATE measures SET listed = TRUE WHERE player_id = ?`, id)
	tx.exec(`DELETE FROM passes WHERE player_id = ? AND group_id IS NULL`, id)
	tx.signOutExcept(id, keepBrowser)
}

func (tx *transaction) signOutExcept(id game.PlayerID, keepBrowser string) {
	tx.exec(`DELETE FROM faces WHERE player_id = ? AND browser <> ?`, id, keepBrowser)
	tx.exec(`DELETE FROM chairs WHERE player_id = ? AND browser <> ?`, id, keepBrowser)
}
