package store

import (
	"cmp"
	"context"
	"crypto/rand"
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

// Organisers lists a group's.
func (s *Store) Organisers(ctx context.Context, id game.GroupID) ([]Player, error) {
	return all(ctx, s.read, (*Player).fields, `SELECT `+playerColumns("p.id")+` FROM organisers JOIN players p ON p.id = player_id WHERE group_id = ?`, id)
}

// InGroup tells whether a browser may play as one of a group's members, or is one of its devices.
func (s *Store) InGroup(ctx context.Context, browser string, id game.GroupID) (bool, error) {
	return one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM group_devices WHERE browser = ?1 AND group_id = ?2)
		OR EXISTS (SELECT 1 FROM members WHERE group_id = ?2 AND player_id IN (SELECT player_id FROM pickable WHERE browser = ?1))`, browser, id)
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
}

// ErrKept is returned for a room whose standings belong to a group already.
const ErrKept identity.InputError = "This room has been kept as a family already."

// MakeGroup makes a family or a class.
func (s *Store) MakeGroup(ctx context.Context, n NewGroup) (Group, error) {
	g := Group{PublicID: rand.Text(), Key: rand.Text(), Kind: n.Kind, Name: n.Name}
	err := s.transact(ctx, func(tx *transaction) error {
		now := time.Now().UnixMilli()
		g.ID = game.GroupID(tx.exec(`INSERT INTO groups (public_id, key, kind, name, created_at) VALUES (?, ?, ?, ?, ?)`, g.PublicID, g.Key, g.Kind, g.Name, now))
		tx.exec(`INSERT INTO organisers VALUES (?, ?)`, g.ID, n.Organiser)
		if g.Kind == Family {
			tx.exec(`INSERT INTO group_devices VALUES (?, ?, ?)`, n.Browser, g.ID, now)
		}
		kept, err := one(ctx, tx, column[bool], `SELECT EXISTS (SELECT 1 FROM evenings WHERE public_id = ? AND group_id IS NOT NULL)`, n.Evening)
		if kept || err != nil {
			return cmp.Or(err, error(ErrKept))
		}
		tx.exec(`UPDATE evenings SET group_id = ? WHERE public_id = ?`, g.ID, n.Evening)
		return tx.addMembers(g, n.Members)
	})
	return g, err
}
