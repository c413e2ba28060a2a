package store

import (
	"context"
	"errors"
	"path/filepath"
)

// quickToRewrite is the size of database that can be rewritten before a result has waited long.
const quickToRewrite = 32 << 20

var (
	errStillRead = errors.New("the write-ahead log is still being read")
	errNoRoom    = errors.New("the disk has no room to rewrite the database")
)

// Scrub takes what is left of deleted players out of the database's files, if any were deleted.
//
// SQLite zeroes what it deletes, so emptying the write-ahead log removes nearly all of it. A row that
// once moved between pages may have left a copy, which only rewriting the file removes. That holds
// up every writer, so a large database is rewritten only when the site is idle.
func (s *Store) Scrub(ctx context.Context, idle bool) error {
	deletions, err := one(ctx, s.read, column[int], `SELECT unscrubbed FROM site`)
	if deletions == 0 {
		return err
	}
	if !idle && s.size() > quickToRewrite {
		return s.emptyLog(ctx)
	}
	if err := errors.Join(s.rewrite(ctx), s.emptyLog(ctx)); err != nil {
		return err
	}
	return s.exec(ctx, `UPDATE site SET unscrubbed = max(0, unscrubbed - ?)`, deletions)
}

func (s *Store) rewrite(ctx context.Context) error {
	free, err := freeSpace(filepath.Dir(s.path))
	if err != nil {
		return err
	}
	if free < 3*s.size() {
		return errNoRoom
	}
	db := connect(s.path, "_pragma=busy_timeout(3000)&_pragma=synchronous(FULL)")
	defer db.Close()
	_, err = db.ExecContext(ctx, `VACUUM`)
	return err
}

func (s *Store) emptyLog(ctx context.Context) error {
	db := connect(s.path, "_pragma=busy_timeout(500)&_pragma=synchronous(FULL)")
	defer db.Close()
	var busy, frames, copied int
	err := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &copied)
	if err == nil && busy != 0 {
		return errStillRead
	}
	return err
}
