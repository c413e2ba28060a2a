package store

import (
	"cmp"
	"context"

	"slapjack/game"
	"slapjack/store/identity"
)

// Why a name cannot be had.
const (
	ErrNameTaken    identity.InputError = "That name is taken. If it is yours, sign in, or use the browser where you chose it."
	ErrNameReserved identity.InputError = "The site uses that name for bots and for players without one. Choose another."
	ErrNameLocked   identity.InputError = "The host has locked this name. Ask them to change it."
)

// named is a player with what is needed to tell who may use the name.
type named struct {
	Player
	browser, hash string
}

// findNamed lists the players whose names are like one, the closest spelling first. Only names
// from format 1 can be several.
func findNamed(ctx context.Context, q querier, name identity.Name) ([]named, error) {
	return all(ctx, q, func(n *named) []any { return append(n.fields(), &n.browser, &n.hash) }, `
		SELECT `+playerColumns("p.id")+`, coalesce(browser, ''), coalesce(password_hash, '') FROM players p
		WHERE name IS NOT NULL AND likeness = ?1 OR name_key = ?2 ORDER BY name_key <> ?2, id`, name.Likeness(), name.Key())
}

// PlayerNamed finds a guest or an account by any spelling of the name.
func (s *Store) PlayerNamed(ctx context.Context, name identity.Name) (Player, error) {
	holders, err := findNamed(ctx, s.read, name)
	if len(holders) == 0 {
		return Player{}, cmp.Or(err, ErrNotFound)
	}
	return holders[0].Player, err
}

// holderOf returns the player who has a name, if it is one that mine accepts, or 0 if it is free.
func (tx *transaction) holderOf(name identity.Name, mine func(named) bool) (game.PlayerID, error) {
	holders, err := findNamed(tx.ctx, tx, name)
	switch {
	case err != nil:
		return 0, err
	case len(holders) > 0 && mine(holders[0]):
		return holders[0].ID, nil
	case len(holders) > 0:
		return 0, ErrNameTaken
	case name.Reserved():
		return 0, ErrNameReserved
	default:
		return 0, nil
	}
}

// claimName puts a guest with the name in a chair: the browser's guest who has it already,
// else the nameless guest who sits there, else a new one. So nobody's games change hands.
func (tx *transaction) claimName(browser string, chair Chair, name identity.Name) (game.PlayerID, error) {
	chairs, err := chairsAt(tx.ctx, tx, browser)
	if err != nil {
		return 0, err
	}
	id, err := tx.holderOf(name, func(n named) bool { return n.browser == browser })
	switch {
	case err != nil:
		return 0, err
	case id != 0 && id == chairs[1-chair].ID:
		return 0, ErrOtherChair
	case id != 0:
	case chairs[chair].ID != 0 && chairs[chair].Name == "":
		id = chairs[chair].ID
	default:
		id = tx.addGuest(browser)
	}
	tx.setName(id, name)
	tx.sit(browser, chair, id)
	return id, nil
}

func (tx *transaction) setName(id game.PlayerID, name identity.Name) {
	tx.exec(`UPDATE players SET name = ?, name_key = ?, likeness = ? WHERE id = ?`, name.String(), name.Key(), name.Likeness(), id)
}

// SeatGuest puts a guest with a name in one of a browser's chairs.
func (s *Store) SeatGuest(ctx context.Context, browser string, chair Chair, name identity.Name) error {
	return s.transact(ctx, func(tx *transaction) error {
		_, err := tx.claimName(browser, chair, name)
		return err
	})
}

// ForgetUnusedName frees the name of a guest who has no chair, games or settings. It was most
// likely a typing mistake.
func (s *Store) ForgetUnusedName(ctx context.Context, id game.PlayerID) error {
	return s.exec(ctx, `
		UPDATE players SET name = NULL, name_key = NULL, likeness = NULL WHERE id = ?1 AND browser IS NOT NULL AND name IS NOT NULL
		AND NOT EXISTS (SELECT 1 FROM chairs WHERE player_id = ?1) AND NOT EXISTS (SELECT 1 FROM tallies WHERE player_id = ?1)
		AND NOT EXISTS (SELECT 1 FROM notes WHERE player_id = ?1)`, id)
}

// Rename changes a player's name.
func (s *Store) Rename(ctx context.Context, id game.PlayerID, name identity.Name) error {
	return s.transact(ctx, func(tx *transaction) error {
		if tx.lookUp(id).NameLocked {
			return ErrNameLocked
		}
		return tx.rename(id, name)
	})
}

func (tx *transaction) rename(id game.PlayerID, name identity.Name) error {
	if _, err := tx.holderOf(name, func(n named) bool { return n.ID == id }); err != nil {
		return err
	}
	tx.setName(id, name)
	return nil
}

// fillLikenesses completes the names that format 1 stored.
func (s *Store) fillLikenesses(ctx context.Context) error {
	keys, err := all(ctx, s.read, column[string], `SELECT name_key FROM players WHERE name IS NOT NULL AND likeness IS NULL`)
	if len(keys) == 0 {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		for _, key := range keys {
			tx.exec(`UPDATE players SET likeness = ? WHERE name_key = ?`, identity.LikenessOf(key), key)
		}
		return nil
	})
}
