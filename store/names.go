package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"slapjack/game"
	"slapjack/store/identity"
)

// Why a name cannot be had.
const (
	ErrNameTaken    identity.InputError = "That name is taken by an account. If it is yours, sign in."
	ErrNameHere     identity.InputError = "Another player on this device has that name."
	ErrNameReserved identity.InputError = "The site uses that name for bots and for players without one. Choose another."
	errNoAccount    identity.InputError = "No account is called {Name}."
	ErrNameLocked   identity.InputError = "The host has locked this name. Ask them to change it."
)

// account is a player with what is needed to check their password.
type account struct {
	Player
	hash string
}

// findAccounts lists those whose names are like one, the closest spelling first. Only names from format 1 can be several.
func findAccounts(ctx context.Context, q querier, name identity.Name) ([]account, error) {
	return all(ctx, q, func(a *account) []any { return append(a.fields(), &a.hash) }, `
		SELECT `+playerColumns("p.id")+`, password_hash FROM players p
		WHERE (name IS NOT NULL AND likeness = ?1 OR name_key = ?2) AND name_key IS NOT NULL ORDER BY name_key <> ?2, id`, name.Likeness(), name.Key())
}

// AccountNamed finds an account by any spelling of its name.
func (s *Store) AccountNamed(ctx context.Context, name identity.Name) (Player, error) {
	found, err := findAccounts(ctx, s.read, name)
	if len(found) == 0 {
		return Player{}, cmp.Or(err, ErrNotFound)
	}
	return found[0].Player, err
}

// ActiveAccount is AccountNamed for a name as it was typed. Any that is not that of an account in good standing is a mistake.
func (s *Store) ActiveAccount(ctx context.Context, typed string) (Player, error) {
	name, err := identity.ParseName(typed)
	if err != nil {
		return Player{}, err
	}
	account, err := s.AccountNamed(ctx, name)
	if errors.Is(err, ErrNotFound) || account.Suspended {
		return Player{}, errNoAccount.With(name.String())
	}
	return account, err
}

// PlayersNamed lists everyone who has a name, in any spelling, the oldest first.
func (s *Store) PlayersNamed(ctx context.Context, name identity.Name) ([]Listing, error) {
	return s.listings(ctx, `name IS NOT NULL AND likeness = ? AND gone IS NULL`, name.Likeness())
}

// RivalsNamed lists those with a name whom a player has played.
func (s *Store) RivalsNamed(ctx context.Context, id game.PlayerID, name identity.Name) ([]Listing, error) {
	return s.listings(ctx, `name IS NOT NULL AND likeness = ?2
		AND id IN (SELECT rival_id FROM rivalries WHERE player_id = ?1 AND game = '')`, id, name.Likeness())
}

// checkAccountName refuses a name that no account can have, other than the one with an id.
func (tx *transaction) checkAccountName(name identity.Name, id game.PlayerID) error {
	holders, err := findAccounts(tx.ctx, tx, name)
	switch {
	case err != nil:
		return err
	case len(holders) > 0 && holders[0].ID == id:
		return nil
	case len(holders) > 0:
		return ErrNameTaken
	case name.Reserved():
		return ErrNameReserved
	default:
		return nil
	}
}

// checkGuestName refuses a name that another face has on one of a guest's own devices.
func (tx *transaction) checkGuestName(name identity.Name, id game.PlayerID) error {
	if name.Reserved() {
		return ErrNameReserved
	}
	browsers, err := all(tx.ctx, tx, column[string], `SELECT browser FROM faces WHERE player_id = ?`, id)
	hasName := func(browser string) bool {
		return len(tx.faces(browser, `p.likeness = ?2 AND p.id <> ?3`, name.Likeness(), id)) > 0
	}
	if slices.ContainsFunc(browsers, hasName) {
		return ErrNameHere
	}
	return err
}

// setName reserves the name only for an account.
func (tx *transaction) setName(id game.PlayerID, name identity.Name) {
	tx.exec(`UPDATE players SET name = ?, name_key = iif(password_hash IS NULL, NULL, ?), likeness = ? WHERE id = ?`,
		name.String(), name.Key(), name.Likeness(), id)
}

// Rename changes a player's name.
func (s *Store) Rename(ctx context.Context, id game.PlayerID, name identity.Name) error {
	return s.transact(ctx, func(tx *transaction) error {
		p := tx.lookUp(id)
		if p.NameLocked {
			return ErrNameLocked
		}
		return tx.rename(p, name)
	})
}

// rename also changes it in each family that used the old name, and has nobody with the new one.
func (tx *transaction) rename(p Player, name identity.Name) error {
	check := tx.checkGuestName
	if p.Account {
		check = tx.checkAccountName
	}
	if err := check(name, p.ID); err != nil {
		return err
	}
	tx.setName(p.ID, name)
	tx.dress(p.ID, p.Badge, nil)
	tx.exec(`UPDATE OR IGNORE members SET name = ?, likeness = ? WHERE player_id = ? AND name = ?
		AND (SELECT kind FROM groups WHERE id = group_id) = 'family'`, name.String(), name.Likeness(), p.ID, p.Name)
	return nil
}

// fillLikenesses completes the names that format 1 stored, and those that a migration has given.
func (s *Store) fillLikenesses(ctx context.Context) error {
	type row struct {
		id        game.PlayerID
		name, key string
	}
	rows, err := all(ctx, s.read, func(r *row) []any { return []any{&r.id, &r.name, &r.key} },
		`SELECT id, name, coalesce(name_key, '') FROM players WHERE name IS NOT NULL AND likeness IS NULL`)
	if len(rows) == 0 {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		for _, r := range rows {
			name, _ := identity.ParseName(r.name) // one that is no longer valid is compared as it is
			tx.exec(`UPDATE players SET likeness = ? WHERE id = ?`, cmp.Or(identity.LikenessOf(r.key), name.Likeness(), identity.LikenessOfText(r.name)), r.id)
		}
		return nil
	})
}
