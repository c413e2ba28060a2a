package store

import (
	"context"

	"slapjack/game"
	"slapjack/store/identity"
)

// How many groups one account can organise, and how many organisers a group can have.
const (
	MostGroups     = 50
	MostOrganisers = 20
)

const (
	errTooManyGroups     identity.InputError = "An account can organise at most {Most} families and classes. Delete one first."
	errTooManyOrganisers identity.InputError = "There can be at most {Most} organisers."
	errLastOrganiser     identity.InputError = "That would leave no organiser. Add another first."
)

// Organisers lists a group's.
func (s *Store) Organisers(ctx context.Context, id game.GroupID) ([]Player, error) {
	return all(ctx, s.read, (*Player).fields, `SELECT `+playerColumns("p.id")+` FROM organisers JOIN players p ON p.id = player_id WHERE group_id = ?`, id)
}

// AddOrganiser lets an account do all that the group's other organisers can.
func (s *Store) AddOrganiser(ctx context.Context, id game.GroupID, account game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error { return tx.addOrganiser(id, account) })
}

func (tx *transaction) addOrganiser(id game.GroupID, account game.PlayerID) error {
	tx.exec(`INSERT OR IGNORE INTO organisers VALUES (?, ?)`, id, account)
	switch {
	case tx.holds(`SELECT count(*) FROM organisers WHERE player_id = ? HAVING count(*) > ?`, account, MostGroups):
		return errTooManyGroups.With(MostGroups)
	case tx.holds(`SELECT count(*) FROM organisers WHERE group_id = ? HAVING count(*) > ?`, id, MostOrganisers):
		return errTooManyOrganisers.With(MostOrganisers)
	default:
		return nil
	}
}

// activeOrganisers selects those of the group g who can sign in.
const activeOrganisers = `SELECT 1 FROM organisers JOIN players p ON p.id = player_id WHERE group_id = g.id AND NOT suspended`

// RemoveOrganiser refuses to leave a group with none who can sign in.
func (s *Store) RemoveOrganiser(ctx context.Context, id game.GroupID, account game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM organisers WHERE group_id = ? AND player_id = ?`, id, account)
		if !tx.holds(`SELECT 1 FROM groups g WHERE id = ? AND EXISTS (`+activeOrganisers+`)`, id) {
			return errLastOrganiser
		}
		return nil
	})
}

// Orphans lists the groups whose organisers have all been deleted or suspended.
func (s *Store) Orphans(ctx context.Context) ([]Group, error) {
	return s.groups(ctx, `NOT EXISTS (`+activeOrganisers+`)`)
}

// Appoint gives one of the Orphans an organiser. A host has no say in any other group.
func (h Hosting) Appoint(ctx context.Context, publicID string, account game.PlayerID) error {
	return h.changeNow(ctx, Entry{Deed: Appointed, Player: account}, func(tx *transaction, _ Player) error {
		id, err := one(ctx, tx, column[game.GroupID], `SELECT id FROM groups g WHERE public_id = ? AND NOT EXISTS (`+activeOrganisers+`)`, publicID)
		if err != nil {
			return err
		}
		return tx.addOrganiser(id, account)
	})
}
