package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"slapjack/game"
)

// PassDays is how long the link on a slip can wait to be used.
const PassDays = 14

// issuePass returns the key of a link that signs an account in once. A new password ends it.
func (tx *transaction) issuePass(id game.PlayerID) string {
	key, expires := rand.Text(), time.Now().Add(PassDays*24*time.Hour)
	tx.exec(`UPDATE players SET pass_hash = ?, pass_expires_at = ? WHERE id = ?`, passHash(key), expires.UnixMilli(), id)
	return key
}

func passHash(key string) []byte {
	sum := sha256.Sum256([]byte(key))
	return sum[:]
}

// PassHolder finds the account that a link's key would sign in.
func (s *Store) PassHolder(ctx context.Context, key string) (Player, error) {
	return passHolder(ctx, s.read, key)
}

func passHolder(ctx context.Context, q querier, key string) (Player, error) {
	return one(ctx, q, (*Player).fields, `SELECT `+playerColumns("p.id")+` FROM players p WHERE pass_hash = ? AND pass_expires_at > ?`,
		passHash(key), time.Now().UnixMilli())
}

// SignInByPass is SignIn for the holder of a link, and uses the link up.
func (s *Store) SignInByPass(ctx context.Context, browser string, chair Chair, key string) error {
	return s.transact(ctx, func(tx *transaction) error {
		p, err := passHolder(ctx, tx, key)
		if err != nil {
			return err
		}
		tx.exec(`UPDATE players SET pass_hash = NULL WHERE id = ?`, p.ID)
		return tx.signIn(browser, chair, p.ID)
	})
}
