package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// GroupKind is Family or Class.
type GroupKind string

// The kinds.
const (
	Family GroupKind = "family"
	Class  GroupKind = "class"
)

// Group is a family or a class.
type Group struct {
	ID game.GroupID
	// PublicID is in the group's address. Key makes a device one of a family's.
	PublicID, Key string
	Kind          GroupKind
	Name          string
	// Games lists those that its rooms offer, and is empty for all.
	Games    []game.ID
	Archived bool
}

// Offers tells whether the group's rooms may play a game.
func (g Group) Offers(id game.ID) bool { return len(g.Games) == 0 || slices.Contains(g.Games, id) }

const groupColumns = `g.id, g.public_id, g.key, g.kind, g.name, g.games, g.archived`

func (g *Group) fields() []any {
	return []any{&g.ID, &g.PublicID, &g.Key, &g.Kind, &g.Name, fromJSON{&g.Games}, &g.Archived}
}

// Group finds one by its id.
func (s *Store) Group(ctx context.Context, id game.GroupID) (Group, error) {
	return one(ctx, s.read, (*Group).fields, `SELECT `+groupColumns+` FROM groups g WHERE id = ?`, id)
}

// GroupAt finds one by the id in its address.
func (s *Store) GroupAt(ctx context.Context, publicID string) (Group, error) {
	return one(ctx, s.read, (*Group).fields, `SELECT `+groupColumns+` FROM groups g WHERE public_id = ?`, publicID)
}

// membersAt lists the members through whom the browser ?1 is inside a group. A face that one group has
// lent opens that group alone, and none of the player's others.
const membersAt = `(SELECT group_id, player_id FROM members JOIN faces USING (player_id) WHERE browser = ?1
	UNION SELECT group_id, player_id FROM loans WHERE browser = ?1
	UNION SELECT group_id, player_id FROM group_devices JOIN members USING (group_id) WHERE browser = ?1 AND shared)`

// MembersAt lists the members of a group through whom a browser is inside it.
func (s *Store) MembersAt(ctx context.Context, browser string, id game.GroupID) ([]game.PlayerID, error) {
	return all(ctx, s.read, column[game.PlayerID], `SELECT player_id FROM `+membersAt+` JOIN players p ON p.id = player_id
		WHERE group_id = ?2 AND NOT suspended`, browser, id)
}

// InGroup tells whether a browser has any of MembersAt, or is one of the group's devices.
func (s *Store) InGroup(ctx context.Context, browser string, id game.GroupID) (bool, error) {
	return one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM group_devices WHERE browser = ?1 AND group_id = ?2)
		OR EXISTS (SELECT 1 FROM `+membersAt+` WHERE group_id = ?2)`, browser, id)
}

// MayKeep tells whether an account at a browser may put a guest into a new family. One who is in a group
// already must be the browser's own, or in a family that the account organises.
func (s *Store) MayKeep(ctx context.Context, browser string, organiser, guest game.PlayerID) (bool, error) {
	return one(ctx, s.read, column[bool], `SELECT NOT EXISTS (SELECT 1 FROM members WHERE player_id = ?3)
		OR EXISTS (SELECT 1 FROM faces WHERE browser = ?1 AND player_id = ?3)
		OR EXISTS (SELECT 1 FROM members m JOIN organisers o USING (group_id) JOIN groups g ON g.id = group_id
			WHERE o.player_id = ?2 AND m.player_id = ?3 AND g.kind = ?4)`, browser, organiser, guest, Family)
}

// NewGroup is what a group is made from.
type NewGroup struct {
	Kind GroupKind
	Name string
	// Organiser is an account. Browser, where they are, becomes one of a family's devices.
	Organiser game.PlayerID
	Browser   string
	Members   []NewMember
	// Evening is the ID of the standings of a room that is kept as the group, if one is.
	Evening string
	// PublicID is random unless it is given. A group that has it already is not made again.
	PublicID string
}

// ErrKept is returned for a room whose standings belong to a group already.
const ErrKept identity.InputError = "This room has been kept as a family already."

// MakeGroup makes a family or a class.
func (s *Store) MakeGroup(ctx context.Context, n NewGroup) (Group, error) {
	g := Group{PublicID: cmp.Or(n.PublicID, rand.Text()), Key: rand.Text(), Kind: n.Kind, Name: n.Name}
	err := s.changeMembers(ctx, func(tx *transaction) error {
		g.ID = game.GroupID(tx.exec(`INSERT INTO groups (public_id, key, kind, name, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
			g.PublicID, g.Key, g.Kind, g.Name, time.Now().UnixMilli()))
		if g.ID == 0 {
			return nil
		}
		if tx.holds(`SELECT 1 FROM evenings WHERE public_id = ? AND group_id IS NOT NULL`, n.Evening) {
			return ErrKept
		}
		tx.exec(`UPDATE evenings SET group_id = ? WHERE public_id = ?`, g.ID, n.Evening)
		if g.Kind == Family {
			tx.addDevice(g.ID, n.Browser)
		}
		if err := tx.addOrganiser(g.ID, n.Organiser); err != nil {
			return err
		}
		return tx.addMembers(g, n.Members)
	})
	if err != nil {
		return Group{}, err
	}
	return s.GroupAt(context.WithoutCancel(ctx), g.PublicID)
}

// holds tells whether a query has any row.
func (tx *transaction) holds(query string, args ...any) bool {
	found, err := one(tx.ctx, tx, column[bool], `SELECT EXISTS (`+query+`)`, args...)
	tx.err = errors.Join(tx.err, err)
	return found
}

// GroupsAt lists those whose pages a browser may see, in alphabetical order.
func (s *Store) GroupsAt(ctx context.Context, browser string) ([]Group, error) {
	return s.groups(ctx, `id IN (
		SELECT group_id FROM group_devices WHERE browser = ?1
		UNION SELECT group_id FROM organisers JOIN faces USING (player_id) WHERE browser = ?1 AND signed_in_at IS NOT NULL
		UNION SELECT group_id FROM `+membersAt+` JOIN players p ON p.id = player_id WHERE NOT suspended)`, browser)
}

// GroupsOf lists those that a player is in or organises.
func (s *Store) GroupsOf(ctx context.Context, id game.PlayerID) ([]Group, error) {
	return s.groups(ctx, `id IN (SELECT group_id FROM members WHERE player_id = ?1 UNION SELECT group_id FROM organisers WHERE player_id = ?1)`, id)
}

func (s *Store) groups(ctx context.Context, where string, args ...any) ([]Group, error) {
	groups, err := all(ctx, s.read, (*Group).fields, `SELECT `+groupColumns+` FROM groups g WHERE `+where+` ORDER BY id`, args...)
	identity.Sort(groups, func(g Group) string { return g.Name })
	return groups, err
}

// SetUpGroup changes a group's name, and the games that it offers.
func (s *Store) SetUpGroup(ctx context.Context, g Group) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`UPDATE groups SET name = ?, games = ? WHERE id = ?`, g.Name, tx.json(g.Games), g.ID)
		return nil
	})
}

// Archive puts a class away, or brings it back. Its unused slips stop working.
func (s *Store) Archive(ctx context.Context, id game.GroupID, archived bool) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`UPDATE groups SET archived = ? WHERE id = ?`, archived, id)
		tx.exec(`DELETE FROM passes WHERE group_id = ? AND ?`, id, archived)
		return nil
	})
}

// DeleteGroup removes a group with the members that are its own, and a class with its lessons.
func (s *Store) DeleteGroup(ctx context.Context, g Group) error {
	err := s.transact(ctx, func(tx *transaction) error {
		members, err := membersOf(ctx, tx, g.ID)
		for _, m := range members {
			if m.Own {
				tx.remove(m.ID, "deleted")
			}
		}
		if g.Kind == Class {
			tx.exec(`DELETE FROM evenings WHERE group_id = ?`, g.ID)
		}
		tx.exec(`DELETE FROM groups WHERE id = ?`, g.ID)
		tx.exec(`UPDATE site SET unscrubbed = unscrubbed + 1`)
		return err
	})
	if err != nil {
		return err
	}
	return s.finishChores(context.WithoutCancel(ctx))
}
