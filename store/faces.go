package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// MostFaces is how many players one browser can hold as its own.
const MostFaces = 200

// Face is a player whom a browser may play as, and their chair there.
type Face struct {
	Player
	Chair Chair
	// Removable is false for a face that the browser would still have through a group.
	Removable bool
}

// Faces lists whom a browser may play as, in alphabetical order. Some may have no name.
func (s *Store) Faces(ctx context.Context, browser string) ([]Face, error) {
	faces, err := findFaces(ctx, s.read, browser, `TRUE`)
	identity.Sort(faces, func(f Face) string { return f.Name })
	return faces, err
}

// findFaces lists those that a condition picks. Its own arguments count from ?2.
func findFaces(ctx context.Context, q querier, browser, where string, args ...any) ([]Face, error) {
	type row struct {
		Face
		signedIn bool
	}
	rows, err := all(ctx, q, func(r *row) []any { return append(r.fields(), &r.Chair, &r.signedIn, &r.Kept, &r.Removable) }, `
		SELECT `+playerColumns("p.id")+`, coalesce(c.chair, -1), c.signed_in IS TRUE,
			p.password_hash IS NULL AND EXISTS (SELECT 1 FROM faces WHERE browser = ?1 AND player_id = p.id),
			NOT EXISTS (SELECT 1 FROM group_devices JOIN members USING (group_id) WHERE browser = ?1 AND player_id = p.id AND shared)
		FROM players p LEFT JOIN chairs c ON c.browser = ?1 AND c.player_id = p.id
		WHERE `+where+` AND p.id IN (SELECT player_id FROM pickable WHERE browser = ?1) AND NOT p.suspended ORDER BY p.id`,
		append([]any{browser}, args...)...)
	faces := make([]Face, len(rows))
	for i, r := range rows {
		r.Picked = r.Account && !r.signedIn
		r.Account = r.Account && r.signedIn
		r.Host = r.Host && r.signedIn
		faces[i] = r.Face
	}
	return faces, err
}

func (tx *transaction) faces(browser, where string, args ...any) []Face {
	faces, err := findFaces(tx.ctx, tx, browser, where, args...)
	tx.err = errors.Join(tx.err, err)
	return faces
}

// FaceNamed finds the face that a name typed at a browser means, or returns the zero Face.
func (s *Store) FaceNamed(ctx context.Context, browser string, name identity.Name) (Face, error) {
	alike, err := findFaces(ctx, s.read, browser, `p.likeness = ?2`, name.Likeness())
	return likeliest(alike), err
}

// likeliest prefers one who is sitting, and then one of the browser's own. A group may have another of the name.
func likeliest(alike []Face) Face {
	for _, test := range []func(Face) bool{
		func(f Face) bool { return f.Chair != NoChair },
		func(f Face) bool { return f.Kept },
		func(Face) bool { return true },
	} {
		i := slices.IndexFunc(alike, test)
		if i >= 0 {
			return alike[i]
		}
	}
	return Face{Chair: NoChair}
}

const errTooManyFaces identity.InputError = "This device has {Most} players, which is the limit. Have it forget one first."

// SeatNamed puts the player whom a typed name means in a chair: the browser's face of that name, else
// the nameless guest who sits there, else someone new. So nobody's games change hands. Only the last two take the badge.
func (s *Store) SeatNamed(ctx context.Context, browser string, chair Chair, name identity.Name, badge game.Badge) error {
	return s.transact(ctx, func(tx *transaction) error {
		_, err := tx.seatNamed(browser, chair, name, badge, likeliest(tx.faces(browser, `p.likeness = ?2`, name.Likeness())).ID)
		return err
	})
}

// seatNamed is told the face that has the name, or 0.
func (tx *transaction) seatNamed(browser string, chair Chair, name identity.Name, badge game.Badge, id game.PlayerID) (game.PlayerID, error) {
	if id != 0 {
		tx.sit(browser, chair, id)
		return id, nil
	}
	var badges []game.Badge
	kept := 0
	for _, f := range tx.faces(browser, `p.name IS NOT NULL`) {
		badges = append(badges, f.Badge)
		if f.Kept {
			kept++
		}
	}
	if kept >= MostFaces {
		return 0, errTooManyFaces.With(MostFaces)
	}
	sitting := tx.chairs(browser)[chair]
	if sitting.ID != 0 && sitting.Name == "" {
		id = sitting.ID
		badge.Emblem = cmp.Or(badge.Emblem, sitting.Emblem)
	} else {
		id = tx.addGuest(browser)
	}
	tx.setName(id, name)
	tx.dress(id, badge, badges)
	tx.sit(browser, chair, id)
	return id, nil
}

// dress gives a player a badge. What it lacks is chosen so as to differ from some others.
func (tx *transaction) dress(id game.PlayerID, badge game.Badge, others []game.Badge) game.Badge {
	badge = badge.Filled(others, int(id)-1)
	tx.exec(`UPDATE players SET emblem = ?, colour = ? WHERE id = ?`, badge.Emblem, badge.Colour, id)
	return badge
}

func (tx *transaction) addPlayer() game.PlayerID {
	return game.PlayerID(tx.exec(`INSERT INTO players (created_at) VALUES (?)`, time.Now().UnixMilli()))
}

func (tx *transaction) addGuest(browser string) game.PlayerID {
	id := tx.addPlayer()
	tx.exec(`INSERT INTO faces VALUES (?, ?, NULL)`, browser, id)
	return id
}

// Forget takes a face from a browser, and signs it out there. The player and their games stay.
func (s *Store) Forget(ctx context.Context, browser string, id game.PlayerID) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.forget(browser, id)
		return nil
	})
}

func (tx *transaction) forget(browser string, id game.PlayerID) {
	tx.exec(`UPDATE players SET left_at = ?3 WHERE id = ?2 AND id IN (SELECT player_id FROM faces WHERE browser = ?1)`, browser, id, time.Now().UnixMilli())
	tx.exec(`DELETE FROM faces WHERE browser = ? AND player_id = ?`, browser, id)
	tx.exec(`DELETE FROM loans WHERE browser = ? AND player_id = ? AND room = ''`, browser, id)
	tx.exec(`DELETE FROM chairs WHERE browser = ? AND player_id = ?`, browser, id)
}

// HasMember tells whether a browser may play as an account or as someone in a group.
func (s *Store) HasMember(ctx context.Context, browser string) (bool, error) {
	return one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM players p
		WHERE id IN (SELECT player_id FROM pickable WHERE browser = ?) AND `+isMember+`)`, browser)
}

// IsMember tells whether a player has an account or is in a group.
func (s *Store) IsMember(ctx context.Context, id game.PlayerID) (bool, error) {
	return one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM players p WHERE id = ? AND `+isMember+`)`, id)
}

// isMember leaves out a group whose organisers are all gone, so that suspending someone also puts out those whom they let in.
const isMember = `NOT suspended AND (password_hash IS NOT NULL OR EXISTS (
	SELECT 1 FROM members m JOIN organisers o USING (group_id) JOIN players organiser ON organiser.id = o.player_id
	WHERE m.player_id = p.id AND NOT organiser.suspended))`
