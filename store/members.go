package store

import (
	"context"

	"slapjack/game"
	"slapjack/store/identity"
)

// Member is a player in a group. Its Name is what the group calls them.
type Member struct {
	Player
	// FullName is for the group's organisers alone.
	FullName string
	// Made is a player whom the group made. Shared is false for an account that has not agreed to be picked on its devices.
	Made, Shared bool
}

// Members lists a group's, in alphabetical order.
func (s *Store) Members(ctx context.Context, id game.GroupID) ([]Member, error) {
	members, err := membersOf(ctx, s.read, id)
	identity.Sort(members, func(m Member) string { return m.Name })
	return members, err
}

func membersOf(ctx context.Context, q querier, id game.GroupID) ([]Member, error) {
	return all(ctx, q, func(m *Member) []any { return append(m.fields(), &m.Name, &m.FullName, &m.Made, &m.Shared) }, `
		SELECT `+playerColumns("p.id")+`, m.name, full_name, made, shared FROM members m JOIN players p ON p.id = player_id WHERE group_id = ?`, id)
}

// NewMember is someone to add to a group. Without a Player, one is made.
type NewMember struct {
	Player   game.PlayerID
	Name     identity.Name
	FullName string
	// Unshared is for an account that has not agreed to be picked on the group's devices.
	Unshared bool
}

// ErrNameInGroup is returned for a name that a member has.
const ErrNameInGroup identity.InputError = "Someone here is called {Name} already. Add an initial."

func (tx *transaction) addMembers(g Group, added []NewMember) error {
	members, err := membersOf(tx.ctx, tx, g.ID)
	if err != nil {
		return err
	}
	var badges []game.Badge
	for _, m := range members {
		badges = append(badges, m.Badge)
	}
	for _, m := range added {
		taken, err := one(tx.ctx, tx, column[bool], `SELECT EXISTS (SELECT 1 FROM members WHERE group_id = ? AND likeness = ?)`, g.ID, m.Name.Likeness())
		if err != nil {
			return err
		}
		if taken {
			return ErrNameInGroup.With(m.Name.String())
		}
		made := m.Player == 0
		if made {
			m.Player = tx.addPlayer()
		}
		p := tx.lookUp(m.Player)
		if p.Deleted {
			continue
		}
		if p.Name == "" {
			tx.setName(p.ID, m.Name)
		}
		badges = append(badges, tx.dress(p.ID, p.Badge, badges))
		tx.exec(`INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
			g.ID, p.ID, m.Name.String(), m.Name.Likeness(), m.FullName, made, !m.Unshared)
	}
	return nil
}
