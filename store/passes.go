package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"slapjack/game"
)

// PassDays is how long a one-time link can wait to be used.
const PassDays = 14

// Pass is what a one-time link gives a browser. With a Group, it lends a member's face. Without
// one, it signs an account in, or makes a guest one of the browser's own.
type Pass struct {
	Player
	Group game.GroupID
}

// SignsIn tells whether the link does what a password would.
func (p Pass) SignsIn() bool { return p.Account && p.Group == 0 }

// HandOver returns the key of a link that puts a guest on another device.
func (s *Store) HandOver(ctx context.Context, id game.PlayerID) (key string, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		if tx.lookUp(id).Account {
			return ErrNotPickable
		}
		key = tx.issuePass(id, 0)
		return nil
	})
	return key, err
}

// issuePass returns a link's key. It ends the player's last link of that kind, and a new password ends it.
func (tx *transaction) issuePass(id game.PlayerID, group game.GroupID) string {
	key, expires := rand.Text(), time.Now().Add(PassDays*24*time.Hour)
	tx.exec(`DELETE FROM passes WHERE player_id = ? AND group_id IS nullif(?, 0)`, id, group)
	tx.exec(`INSERT INTO passes VALUES (?, ?, nullif(?, 0), ?)`, passHash(key), id, group, expires.UnixMilli())
	return key
}

func passHash(key string) []byte {
	sum := sha256.Sum256([]byte(key))
	return sum[:]
}

// Pass finds the one with a key, unless it is used or has expired.
func (s *Store) Pass(ctx context.Context, key string) (Pass, error) {
	return findPass(ctx, s.read, key)
}

func findPass(ctx context.Context, q querier, key string) (Pass, error) {
	return one(ctx, q, func(p *Pass) []any { return append(p.fields(), &p.Group) }, `
		SELECT `+playerColumns("p.id")+`, coalesce(group_id, 0) FROM passes JOIN players p ON p.id = player_id
		WHERE hash = ? AND expires_at > ?`, passHash(key), time.Now().UnixMilli())
}

// UsePass puts a link's player in one of a browser's chairs, and uses the link up.
func (s *Store) UsePass(ctx context.Context, browser string, chair Chair, key string) error {
	return s.transact(ctx, func(tx *transaction) error {
		p, err := findPass(ctx, tx, key)
		if err != nil {
			return err
		}
		tx.exec(`DELETE FROM passes WHERE hash = ?`, passHash(key))
		switch {
		case p.SignsIn():
			return tx.signIn(browser, chair, p.ID)
		case p.Suspended:
			return ErrSuspended
		case p.Group != 0:
			tx.exec(`INSERT OR IGNORE INTO loans VALUES (?, ?, ?, '')`, browser, p.ID, p.Group)
		default:
			tx.exec(`INSERT OR IGNORE INTO faces VALUES (?, ?, NULL)`, browser, p.ID)
		}
		tx.sit(browser, chair, p.ID)
		return nil
	})
}
