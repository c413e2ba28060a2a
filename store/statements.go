package store

import (
	"context"
	"database/sql"
	"sync"
)

// statements keeps the writer's statements prepared from one transaction to the next.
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

// keep must be called outside a transaction, which holds the writer's one connection.
func (s *statements) keep(ctx context.Context, writer *sql.DB, query string) {
	if _, ok := s.byQuery.Load(query); ok {
		return
	}
	// If this fails, the next transaction prepares the statement itself.
	if stmt, err := writer.PrepareContext(ctx, query); err == nil { //nolint:sqlclosecheck // closed with the database
		s.byQuery.Store(query, stmt)
	}
}
