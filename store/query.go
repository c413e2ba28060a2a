package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"time"

	"slapjack/game"
	"slapjack/game/queue"
)

// querier is a pool or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// all runs a query and fills one T from each row, through the pointers that fields gives.
func all[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var list []T
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, rows.Err()
}

// one is all for a query that has one row, or none: ErrNotFound.
func one[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) (T, error) {
	list, err := all(ctx, q, fields, query, args...)
	if err == nil && len(list) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		var none T
		return none, err
	}
	return list[0], nil
}

// column is the fields function of a query with one column.
func column[T any](v *T) []any { return []any{v} }

// transaction keeps its first error and skips all writes after it, so that a run of
// statements needs one check.
type transaction struct {
	*sql.Tx
	ctx      context.Context //nolint:containedctx // lives no longer than the call that made it
	kept     *statements
	prepared map[string]*sql.Stmt
	err      error
}

// exec writes with one statement.
func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(query, args...)
		return nil
	})
}

func (s *Store) transact(ctx context.Context, f func(*transaction) error) error {
	return s.transactAs(ctx, queue.ForPage, f)
}

// transactAs is the one way to write.
func (s *Store) transactAs(ctx context.Context, p queue.Priority, f func(*transaction) error) error {
	begun, err := s.begin(ctx, p)
	if err != nil {
		return err
	}
	defer s.writer.Leave()
	tx := &transaction{Tx: begun, ctx: ctx, kept: &s.statements, prepared: map[string]*sql.Stmt{}}
	defer func() {
		_ = begun.Rollback() // fails harmlessly after a commit
		for query := range tx.prepared {
			s.statements.keep(ctx, s.write, query)
		}
	}()
	if err := f(tx); err != nil || tx.err != nil {
		return cmp.Or(tx.err, err)
	}
	return tx.Commit()
}

// exec runs a statement. It returns the id of the row that it inserted, or 0 if it changed nothing.
func (tx *transaction) exec(query string, args ...any) int64 {
	var stmt *sql.Stmt
	if tx.err == nil {
		stmt, tx.err = tx.statement(query) //nolint:sqlclosecheck // closed with the transaction
	}
	if tx.err != nil {
		return 0
	}
	result, err := stmt.ExecContext(tx.ctx, args...)
	if err != nil {
		tx.err = err
		return 0
	}
	// SQLite always knows both numbers.
	changed, _ := result.RowsAffected()
	if changed == 0 {
		return 0
	}
	id, _ := result.LastInsertId()
	return id
}

// json encodes a value for a TEXT column.
func (tx *transaction) json(v any) string {
	data, err := json.Marshal(v)
	tx.err = errors.Join(tx.err, err)
	return string(data)
}

// fromJSON scans a TEXT column into the value that it points to.
type fromJSON struct{ into any }

func (f fromJSON) Scan(src any) error {
	text, _ := src.(string)
	return json.Unmarshal([]byte(text), f.into)
}

// fromMillis scans Unix milliseconds into a time, which NULL leaves zero.
type fromMillis struct{ into *time.Time }

func (f fromMillis) Scan(src any) error {
	if millis, set := src.(int64); set {
		*f.into = time.UnixMilli(millis).UTC()
	}
	return nil
}

// idList is players as an argument for json_each.
type idList []game.PlayerID

func (l idList) Value() (driver.Value, error) {
	data, err := json.Marshal([]game.PlayerID(l))
	return string(data), err
}
