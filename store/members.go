package store

import (
	"context"
	"slices"

	"slapjack/game"
	"slapjack/store/identity"
)

// MostMembers is the size of a full family or class.
const MostMembers = 300

// Member is a player in a group. Its Name is what the group calls them.
type Member struct {
	Player
	// FullName is for the group's organisers alone.
	FullName string
	// Made is a player whom the group made. Shared is false for an account that has not agreed to be picked on its devices.
	Made, Shared bool
	// Own is a player whom the group made, and who has no password, no device of their own and no other group. The group may delete them.
	Own bool
}

// Members lists a group's, in alphabetical order.
func (s *Store) Members(ctx context.Context, id game.GroupID) ([]Member, error) {
	members, err := membersOf(ctx, s.read, id)
	identity.Sort(members, func(m Member) string { return m.Name })
	return members, err
}

func membersOf(ctx context.Context, q querier, id game.GroupID) ([]Member, error) {
	return all(ctx, q, func(m *Member) []any { return append(m.fields(), &m.Name, &m.FullName, &m.Made, &m.Shared, &m.Own) }, `
		SELECT `+playerColumns("p.id")+`, m.name, full_name, made, shared,
			made AND password_hash IS NULL AND NOT EXISTS (SELECT 1 FROM faces WHERE player_id = p.id)
				AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = p.id AND group_id <> ?1)
		FROM members m JOIN players p ON p.id = player_id WHERE group_id = ?1`, id)
}

func (tx *transaction) member(group game.GroupID, id game.PlayerID) (Member, error) {
	members, err := membersOf(tx.ctx, tx, group)
	i := slices.IndexFunc(members, func(m Member) bool { return m.ID == id })
	switch {
	case err != nil:
		return Member{}, err
	case i < 0:
		return Member{}, ErrNotFound
	default:
		return members[i], nil
	}
}

// NewMember is someone to add to a group. Without a Player, one is made.
type NewMember struct {
	Player game.PlayerID
	// A class is given the FullName, and works out the Name.
	Name     identity.Name
	FullName string
	// Unshared is for an account that has not agreed to be picked on the group's devices.
	Unshared bool
}

// Why someone cannot be added to a group.
const (
	ErrNameInGroup    identity.InputError = "Someone here is called {Name} already. Add an initial."
	ErrTooManyMembers identity.InputError = "A family or a class can have at most {Most} people."
)

// AddMembers adds all of some people to a group, or none.
func (s *Store) AddMembers(ctx context.Context, g Group, added []NewMember) error {
	return s.changeMembers(ctx, func(tx *transaction) error { return tx.addMembers(g, added) })
}

// Enrol is AddMembers for accounts, whom only a host can put into a class.
func (h Hosting) Enrol(ctx context.Context, g Group, added []NewMember) error {
	return h.store.changeMembers(ctx, func(tx *transaction) error {
		for _, m := range added {
			if err := h.change(tx, Entry{Deed: Enrolled, Player: m.Player}, func(Player) error { return nil }); err != nil {
				return err
			}
		}
		return tx.addMembers(g, added)
	})
}

func (tx *transaction) addMembers(g Group, added []NewMember) error {
	members, err := membersOf(tx.ctx, tx, g.ID)
	if err != nil {
		return err
	}
	var badges []game.Badge
	present := map[game.PlayerID]bool{}
	for _, m := range members {
		badges = append(badges, m.Badge)
		present[m.ID] = true
	}
	added = slices.DeleteFunc(slices.Clone(added), func(m NewMember) bool {
		again := m.Player != 0 && present[m.Player]
		present[m.Player] = true
		return again
	})
	if len(members)+len(added) > MostMembers {
		return ErrTooManyMembers.With(MostMembers)
	}
	if g.Kind == Class {
		if err := tx.nameInClass(g.ID, members, added); err != nil {
			return err
		}
	}
	for _, m := range added {
		if tx.holds(`SELECT 1 FROM members WHERE group_id = ? AND likeness = ?`, g.ID, m.Name.Likeness()) {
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
		badges = append(badges, tx.dress(p.ID, unlike(badges, p), badges))
		tx.exec(`INSERT INTO members (group_id, player_id, name, likeness, full_name, made, shared) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			g.ID, p.ID, m.Name.String(), m.Name.Likeness(), m.FullName, made, !m.Unshared)
	}
	return nil
}

// unlike is a player's badge. One who has none gets a colour that is rare with their emblem, since a class has more pupils than there are of either.
func unlike(others []game.Badge, p Player) game.Badge {
	badge := p.Filled(others, int(p.ID)-1)
	if p.Colour == 0 && slices.Contains(others, badge) {
		alike := slices.DeleteFunc(slices.Clone(others), func(b game.Badge) bool { return b.Emblem != badge.Emblem })
		return game.Badge{Emblem: badge.Emblem}.Filled(alike, int(p.ID)-1)
	}
	return badge
}

// nameInClass gives new pupils their short names, and lengthens those that no longer tell two pupils apart.
func (tx *transaction) nameInClass(id game.GroupID, members []Member, added []NewMember) error {
	var pupils []identity.Pupil
	for _, m := range members {
		short, _ := identity.ParseName(m.Name) // it was parsed before it was stored
		pupils = append(pupils, identity.Pupil{Full: m.FullName, Short: short, Fixed: m.NameLocked})
	}
	for _, m := range added {
		pupils = append(pupils, identity.Pupil{Full: m.FullName})
	}
	names, err := identity.ShortNames(pupils)
	if err != nil {
		return err
	}
	for i, m := range members {
		if names[i] != pupils[i].Short {
			tx.callMember(id, m, names[i])
		}
	}
	for i := range added {
		added[i].Name = names[len(members)+i]
	}
	return nil
}

// callMember changes the player's own name too, if the group made them and they have no account.
func (tx *transaction) callMember(id game.GroupID, m Member, name identity.Name) {
	tx.exec(`UPDATE members SET name = ?, likeness = ? WHERE group_id = ? AND player_id = ?`, name.String(), name.Likeness(), id, m.ID)
	tx.exec(`UPDATE standings SET name = ? WHERE player_id = ? AND name <> '' AND (SELECT group_id FROM evenings WHERE id = evening_id) = ?`, name.String(), m.ID, id)
	if m.Made && !m.Account {
		tx.setName(m.ID, name)
	}
}

// RenameMember changes what a group calls someone, and their full name.
func (s *Store) RenameMember(ctx context.Context, id game.GroupID, player game.PlayerID, name identity.Name, fullName string) error {
	return s.transact(ctx, func(tx *transaction) error {
		m, err := tx.member(id, player)
		switch {
		case err != nil:
			return err
		case m.NameLocked && m.Name != name.String():
			return ErrNameLocked
		case tx.holds(`SELECT 1 FROM members WHERE group_id = ? AND likeness = ? AND player_id <> ?`, id, name.Likeness(), player):
			return ErrNameInGroup.With(name.String())
		}
		tx.callMember(id, m, name)
		tx.exec(`UPDATE members SET full_name = ? WHERE group_id = ? AND player_id = ?`, fullName, id, player)
		return nil
	})
}

// RemoveMember takes someone out of a group. The player and their games stay.
func (s *Store) RemoveMember(ctx context.Context, id game.GroupID, player game.PlayerID) error {
	return s.changeMembers(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM members WHERE group_id = ? AND player_id = ?`, id, player)
		tx.unseatWhereUnpickable(player)
		return nil
	})
}

// Share is an account's agreeing to be picked on a family's devices, or no longer.
func (s *Store) Share(ctx context.Context, id game.GroupID, account game.PlayerID, shared bool) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`UPDATE members SET shared = ? WHERE group_id = ? AND player_id = ?`, shared, id, account)
		if !shared {
			tx.exec(`DELETE FROM loans WHERE group_id = ? AND player_id = ?`, id, account)
			tx.exec(`DELETE FROM passes WHERE group_id = ? AND player_id = ?`, id, account)
			tx.unseatWhereUnpickable(account)
		}
		return nil
	})
}

func (tx *transaction) unseatWhereUnpickable(id game.PlayerID) {
	tx.exec(`DELETE FROM chairs WHERE player_id = ?1 AND browser NOT IN (SELECT browser FROM pickable WHERE player_id = ?1)`, id)
}
