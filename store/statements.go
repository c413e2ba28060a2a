package store

import (
	"context"
	"database/sql"
	"sync"
)

// statements keeps a pool's statements prepared from one use to the next.
// Parsing them is half the work of storing a result.
type statements struct {
	byQuery sync.Map // of *sql.Stmt
}

func (s *statements) prepare(ctx context.Context, tx *sql.Tx, query string) (*sql.Stmt, error) {
	if kept, ok := s.byQuery.Load(query); ok {
		return tx.StmtContext(ctx, kept.(*sql.Stmt)), nil
	}
	return tx.PrepareContext(ctx, query)
}

// keep prepares a query for later use. It returns nil if that fails, and running the query then gives the error.
// It must not be called during a transaction, because that holds the writer's only connection.
func (s *statements) keep(ctx context.Context, db *sql.DB, query string) *sql.Stmt {
	kept, ok := s.byQuery.Load(query)
	if !ok {
		stmt, err := db.PrepareContext(ctx, query) //nolint:sqlclosecheck // closed with the database
		if err != nil {
			return nil
		}
		kept, _ = s.byQuery.LoadOrStore(query, stmt)
	}
	return kept.(*sql.Stmt)
}

// readers is the pool that reads.
type readers struct {
	*sql.DB
	kept statements
}

func (r *readers) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	stmt := r.kept.keep(ctx, r.DB, query) //nolint:sqlclosecheck // closed with the database
	if stmt != nil {
		return stmt.QueryContext(ctx, args...)
	}
	return r.DB.QueryContext(ctx, query, args...)
}

func (tx *transaction) statement(query string) (stmt *sql.Stmt, err error) {
	stmt = tx.prepared[query]
	if stmt == nil {
		stmt, err = tx.kept.prepare(tx.ctx, tx.Tx, query)
		if err == nil {
			tx.prepared[query] = stmt
		}
	}
	return stmt, err
}

func (tx *transaction) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	stmt, err := tx.statement(query) //nolint:sqlclosecheck // closed with the transaction
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args...)
}
