package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"slapjack/game"
)

// rejection blames one result or table for the transaction's failure, unless the database
// would have refused anything.
func (tx *transaction) rejection(kind game.Kind, key string) error {
	err := tx.err
	if IsUnwritable(err) || isDamage(err) || tx.ctx.Err() != nil {
		return nil //nolint:nilerr // tx.err stays, and fails the transaction
	}
	tx.err = nil
	return &game.Rejection{Kind: kind, Key: key, Err: err}
}

func (tx *transaction) setAside(a game.Aside) {
	if a.Key == "" {
		a.Key = tx.keyOf(a)
	}
	tx.exec(`INSERT INTO set_aside VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET data = ?3, cause = ?4`,
		a.Kind, a.Key, append([]byte{}, a.Data...), a.Cause, time.Now().UnixMilli())
	if a.Kind == game.TableKind {
		tx.exec(`DELETE FROM live_tables WHERE code = ?`, a.Key)
	}
}

// keyOf finds the row that something unreadable came from by its content.
func (tx *transaction) keyOf(a game.Aside) string {
	key, err := one(tx.ctx, tx, column[string], `
		SELECT code FROM live_tables WHERE state = ?1 AND ?2 = 'table' UNION ALL
		SELECT key FROM set_aside WHERE data = ?1 AND kind = ?2`, append([]byte{}, a.Data...), a.Kind)
	if errors.Is(err, ErrNotFound) {
		return fmt.Sprintf("%.8x", sha256.Sum256(a.Data))
	}
	tx.err = errors.Join(tx.err, err)
	return key
}

// CountSetAside counts what is set aside, of every kind.
func (s *Store) CountSetAside(ctx context.Context) (int, error) {
	return one(ctx, s.read, column[int], `SELECT count(*) FROM set_aside`)
}

// retriesAtOnce keeps a pile of hopeless results from taking much of the writer's time.
const retriesAtOnce = 100

// RetrySetAside tries again to store results that were set aside, and counts those that it could.
func (s *Store) RetrySetAside(ctx context.Context) (stored int, err error) {
	keys, err := all(ctx, s.read, column[string], `
		SELECT key FROM (SELECT key, set_at FROM set_aside WHERE kind = 'result' ORDER BY random() LIMIT ?) ORDER BY set_at`, retriesAtOnce)
	for _, key := range keys {
		err := s.transact(ctx, func(tx *transaction) error { return tx.retry(key) })
		switch {
		case err == nil:
			stored++
		case IsUnwritable(err):
			return stored, err
		}
	}
	return stored, err
}

func (tx *transaction) retry(key string) error {
	data, err := one(tx.ctx, tx, column[[]byte], `SELECT data FROM set_aside WHERE kind = 'result' AND key = ?`, key)
	if err != nil {
		return err
	}
	var r game.Record
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	tx.addResult(r)
	tx.exec(`DELETE FROM set_aside WHERE kind = 'result' AND key = ?`, key)
	return nil
}
