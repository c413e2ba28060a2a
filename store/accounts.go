package store

import (
	"context"
	"errors"
	"time"

	"slapjack/game"
)

// ErrOtherChair is returned when a player would sit in both of a browser's chairs.
const ErrOtherChair InputError = "That player already has the other seat here."

// named is a player with what is needed to tell who may use the name.
type named struct {
	Player
	browser, hash string
}

func findNamed(ctx context.Context, q querier, name Name) (named, error) {
	return one(ctx, q, func(n *named) []any { return append(n.fields(), &n.browser, &n.hash) },
		`SELECT p.id, `+playerColumns+`, coalesce(browser, ''), coalesce(password_hash, '') FROM players p WHERE name_key = ?`, name.key)
}

// PlayerNamed finds a guest or an account by any spelling of the name.
func (s *Store) PlayerNamed(ctx context.Context, name Name) (Player, error) {
	n, err := findNamed(ctx, s.read, name)
	return n.Player, err
}

// Authenticate returns the account with a name and password, or ErrWrongPassword.
// Names are public, so it does not hide by its timing which ones exist.
func (s *Store) Authenticate(ctx context.Context, name Name, password string) (Player, error) {
	n, err := findNamed(ctx, s.read, name)
	if errors.Is(err, ErrNotFound) || err == nil && !n.Account {
		return Player{}, ErrWrongPassword
	}
	if err == nil {
		err = s.checkPassword(ctx, password, n.hash)
	}
	return n.Player, err
}

// claimName puts a guest with the name in a chair: the browser's guest who has it already,
// else the nameless guest who sits there, else a new one. So nobody's games change hands.
func (tx *transaction) claimName(browser string, chair Chair, name Name) (game.PlayerID, error) {
	chairs, err := chairsAt(tx.ctx, tx, browser)
	if err != nil {
		return 0, err
	}
	holder, err := findNamed(tx.ctx, tx, name)
	id := holder.ID
	switch {
	case err == nil && (holder.Account || holder.browser != browser):
		return 0, ErrNameTaken
	case err == nil && chairs[1-chair].ID == id:
		return 0, ErrOtherChair
	case err == nil:
	case !errors.Is(err, ErrNotFound):
		return 0, err
	case chairs[chair].ID != 0 && chairs[chair].Name == "":
		id = chairs[chair].ID
	default:
		id = tx.addGuest(browser)
	}
	tx.setName(id, name)
	tx.sit(browser, chair, id)
	// A name that never finished a game was most likely a typing mistake, so it is let go.
	tx.exec(`UPDATE players SET name = NULL, name_key = NULL WHERE id = ?1 AND id <> ?2 AND browser IS NOT NULL
		AND NOT EXISTS (SELECT 1 FROM tallies WHERE player_id = ?1) AND NOT EXISTS (SELECT 1 FROM notes WHERE player_id = ?1)`, chairs[chair].ID, id)
	return id, nil
}

func (tx *transaction) setName(id game.PlayerID, name Name) {
	tx.exec(`UPDATE players SET name = ?, name_key = ? WHERE id = ?`, name.text, name.key, id)
}

// NameGuest puts a guest with a name in one of a browser's chairs.
func (s *Store) NameGuest(ctx context.Context, browser string, chair Chair, name Name) error {
	return s.transact(ctx, func(tx *transaction) error {
		_, err := tx.claimName(browser, chair, name)
		return err
	})
}

// SignUp is NameGuest, and then turns that guest into an account with all its games.
func (s *Store) SignUp(ctx context.Context, browser string, chair Chair, name Name, password string) error {
	hash, err := s.hashPassword(ctx, password)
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
func (s *Store) AddAccount(ctx context.Context, name Name, password string) error {
	hash, err := s.hashPassword(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		if tx.exec(`INSERT INTO players (name, name_key, password_hash, created_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
			name.text, name.key, hash, time.Now().UnixMilli()) == 0 && tx.err == nil {
			return ErrNameTaken
		}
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
	_, err := s.write.ExecContext(ctx, `
		DELETE FROM chairs WHERE browser = ? AND chair = ?
		AND (SELECT password_hash FROM players WHERE id = player_id) IS NOT NULL`, browser, chair)
	return err
}

// Rename changes a player's name.
func (s *Store) Rename(ctx context.Context, id game.PlayerID, name Name) error {
	return s.transact(ctx, func(tx *transaction) error {
		holder, err := findNamed(ctx, tx, name)
		switch {
		case err == nil && holder.ID != id:
			return ErrNameTaken
		case err != nil && !errors.Is(err, ErrNotFound):
			return err
		}
		tx.setName(id, name)
		return nil
	})
}

// SetPassword changes a password, and signs the account out of every browser but one,
// which may be empty. A guest becomes an account.
func (s *Store) SetPassword(ctx context.Context, id game.PlayerID, password, keepBrowser string) error {
	hash, err := s.hashPassword(ctx, password)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		tx.promote(id, hash)
		tx.exec(`DELETE FROM chairs WHERE player_id = ? AND browser <> ?`, id, keepBrowser)
		return nil
	})
}

// Browsers lists where a player sits.
func (s *Store) Browsers(ctx context.Context, id game.PlayerID) ([]string, error) {
	return all(ctx, s.read, column[string], `SELECT browser FROM chairs WHERE player_id = ?`, id)
}

// Listing is a player with the size of their history.
type Listing struct {
	Player
	Games   int
	Created time.Time
}

func (s *Store) listings(ctx context.Context, where string, args ...any) ([]Listing, error) {
	return all(ctx, s.read, func(l *Listing) []any { return append(l.fields(), &l.Games, fromMillis{&l.Created}) }, `
		SELECT p.id, `+playerColumns+`, (SELECT coalesce(sum(played), 0) FROM tallies WHERE player_id = p.id AND game = ''), created_at
		FROM players p WHERE `+where+` ORDER BY name_key, id`, args...)
}

// NamedPlayers lists every account and named guest.
func (s *Store) NamedPlayers(ctx context.Context) ([]Listing, error) {
	return s.listings(ctx, `name IS NOT NULL`)
}

// Guests lists the guests who belong to a browser, seated or not.
func (s *Store) Guests(ctx context.Context, browser string) ([]Listing, error) {
	return s.listings(ctx, `browser = ?`, browser)
}
