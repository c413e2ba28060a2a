package store

import (
	"context"
	"errors"
	"os"
)

// walLimit is twice the size at which SQLite folds its write-ahead log into the database.
const walLimit = 8 << 20

// TrimLog shrinks the write-ahead log if it has grown, as it does during a long read such as a
// backup. While that read lasts it changes nothing.
func (s *Store) TrimLog(ctx context.Context) error {
	info, err := os.Stat(s.path + "-wal")
	if errors.Is(err, os.ErrNotExist) || err == nil && info.Size() <= walLimit {
		return nil
	} else if err != nil {
		return err
	}
	db := connect(s.path, "_pragma=busy_timeout(20)&_pragma=synchronous(FULL)")
	defer db.Close()
	// The copying is the long part, and holds up no writer.
	var busy, frames, copied int
	if err := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &frames, &copied); err != nil || copied < frames {
		return err
	}
	_, err = db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}
