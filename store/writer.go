package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"slapjack/game/queue"
)

// longestWait is how long a write waits to begin, in the queue and for SQLite's lock together.
// Writes are short, so it runs out only when another program has locked the database.
const longestWait = 4 * time.Second

var errBusy = errors.New("the database is busy")

// begin waits for the one connection that writes. Unless it fails, the caller must end the
// transaction and then leave s.writer.
func (s *Store) begin(ctx context.Context, p queue.Priority) (*sql.Tx, error) {
	patience, cancel := context.WithTimeoutCause(ctx, longestWait, errBusy)
	defer cancel()
	if err := s.writer.Enter(patience, p); err != nil {
		return nil, err
	}

	// SQLite's own wait for its lock cannot be interrupted, so another goroutine sits it out.
	type attempt struct {
		tx  *sql.Tx
		err error
	}
	begun := make(chan attempt)
	go func() {
		tx, err := s.write.BeginTx(ctx, nil)
		select {
		case begun <- attempt{tx, err}:
		case <-patience.Done():
			if err == nil {
				_ = tx.Rollback() // it has written nothing
			}
			s.writer.Leave()
		}
	}()
	select {
	case a := <-begun:
		if a.err != nil {
			s.writer.Leave()
		}
		return a.tx, a.err
	case <-patience.Done():
		return nil, context.Cause(patience)
	}
}
