package store

import (
	"context"
	"errors"
	"io"
)

// ErrLending is returned while another backup is lent.
var ErrLending = errors.New("a backup is being read")

// LendBackup checks the database as it is at one moment, and passes use a function that writes that
// as a file. No copy is made on the way, so it works on a full disk.
func (s *Store) LendBackup(ctx context.Context, use func(write func(io.Writer) error) error) error {
	if !s.lending.TryLock() {
		return ErrLending
	}
	defer s.lending.Unlock()
	// A connection of its own leaves the readers' pool to the pages.
	db := connect(s.path, readOnly)
	defer db.Close()
	moment, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer moment.Rollback() //nolint:errcheck // it only read
	if err := checkPages(ctx, moment, `PRAGMA integrity_check(1)`); err != nil {
		return err
	}
	return use(func(w io.Writer) error { return writePages(ctx, moment, w) })
}

func writePages(ctx context.Context, q querier, w io.Writer) error {
	rows, err := q.QueryContext(ctx, `SELECT data FROM sqlite_dbpage ORDER BY pgno`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for first := true; rows.Next(); first = false {
		var page []byte
		if err := rows.Scan(&page); err != nil {
			return err
		}
		if first {
			// These two bytes of the header say that the file has no write-ahead log, like any other backup.
			copy(page[18:], []byte{1, 1})
		}
		if _, err := w.Write(page); err != nil {
			return err
		}
	}
	return rows.Err()
}
