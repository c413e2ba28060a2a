package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"
)

func (s *Store) migrate(ctx context.Context, schema fs.FS) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.write, schema)
	if err != nil {
		return err
	}
	// Only the owner may read password hashes and seeds. SQLite gives its side files this mode too.
	file, err := os.OpenFile(s.path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	version, err := checkSchema(ctx, s.read.DB, schema)
	if err == nil {
		err = s.checkForDamage(ctx)
	}
	if err != nil || version == latestVersion(schema) {
		return err
	}
	if version > 0 {
		if err := s.backupBeforeMigration(ctx, version); err != nil {
			return err
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}
	return nil
}

func latestVersion(schema fs.FS) int64 {
	// Embedded files always read, and goose has refused any that is not numbered.
	files, _ := fs.ReadDir(schema, ".")
	version, _ := goose.NumericComponent(files[len(files)-1].Name())
	return version
}

// checkSchema returns the schema's version, 0 for an empty database. It only reads.
func checkSchema(ctx context.Context, db *sql.DB, schema fs.FS) (int64, error) {
	var tables, ours, version int64
	err := db.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM sqlite_schema`).Scan(&tables, &ours)
	if err == nil && ours > 0 {
		err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	switch {
	case isDamage(err), err == nil && tables > 0 && ours == 0:
		return 0, ErrDamaged
	case version > latestVersion(schema):
		return 0, fmt.Errorf("%w (format %d; this one reads up to %d)", ErrTooNew, version, latestVersion(schema))
	}
	return version, err
}

// damageCheckTime keeps a large database from delaying the start. Restore checks all of one.
const damageCheckTime = time.Second

func (s *Store) checkForDamage(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, damageCheckTime)
	defer cancel()
	err := checkPages(limited, s.read.DB, `PRAGMA quick_check(1)`)
	if !errors.Is(err, ErrDamaged) && limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

func checkPages(ctx context.Context, db querier, pragma string) error {
	verdict, err := one(ctx, db, column[string], pragma)
	if isDamage(err) || err == nil && verdict != "ok" {
		return ErrDamaged
	}
	return err
}
