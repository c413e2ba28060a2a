package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// MostDevices is how many browsers can pick all of one family's faces.
const MostDevices = 100

const errTooManyDevices identity.InputError = "This family has {Most} devices, which is the limit. An organiser can remove one."

// Device is a browser that has a group's faces outside its rooms.
type Device struct {
	Browser string
	// Added is when it became one of a family's, and zero for a device that has only some faces on loan.
	Added time.Time
	// Players has the members who are lent to it, or who sit there.
	Players []game.PlayerID
}

// ID names the device on a page, where its Browser must not be seen.
func (d Device) ID() string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(d.Browser))) }

// Devices lists a group's, with a family's own first, in the order of coming.
func (s *Store) Devices(ctx context.Context, id game.GroupID) ([]Device, error) {
	return all(ctx, s.read, func(d *Device) []any { return []any{&d.Browser, fromMillis{&d.Added}, fromJSON{&d.Players}} }, `
		SELECT d.browser, max(added_at) AS added, (
			SELECT json_group_array(player_id) FROM members WHERE group_id = ?1 AND player_id IN (
				SELECT player_id FROM chairs WHERE browser = d.browser UNION SELECT player_id FROM loans WHERE browser = d.browser))
		FROM (SELECT browser, added_at FROM group_devices WHERE group_id = ?1 UNION SELECT browser, NULL FROM loans WHERE group_id = ?1 AND room = '') d
		GROUP BY d.browser ORDER BY added NULLS LAST`, id)
}

// IsDevice tells whether a browser is one of a family's.
func (s *Store) IsDevice(ctx context.Context, id game.GroupID, browser string) (bool, error) {
	return one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM group_devices WHERE browser = ? AND group_id = ?)`, browser, id)
}

// AddDevice lets a browser pick any of a family's faces.
func (s *Store) AddDevice(ctx context.Context, id game.GroupID, browser string) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.addDevice(id, browser)
		if tx.holds(`SELECT count(*) FROM group_devices WHERE group_id = ? HAVING count(*) > ?`, id, MostDevices) {
			return errTooManyDevices.With(MostDevices)
		}
		return nil
	})
}

func (tx *transaction) addDevice(id game.GroupID, browser string) {
	tx.exec(`INSERT OR IGNORE INTO group_devices VALUES (?, ?, ?)`, browser, id, time.Now().UnixMilli())
}

// RemoveDevice takes from a browser all the faces that it has through a group.
func (s *Store) RemoveDevice(ctx context.Context, id game.GroupID, browser string) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM group_devices WHERE browser = ? AND group_id = ?`, browser, id)
		tx.exec(`DELETE FROM loans WHERE browser = ? AND group_id = ?`, browser, id)
		tx.exec(`DELETE FROM chairs WHERE browser = ?1 AND player_id NOT IN (SELECT player_id FROM pickable WHERE browser = ?1)`, browser)
		return nil
	})
}

// ChangeKey ends a family's link. Its devices stay.
func (s *Store) ChangeKey(ctx context.Context, id game.GroupID) error {
	return s.exec(ctx, `UPDATE groups SET key = ? WHERE id = ?`, rand.Text(), id)
}
