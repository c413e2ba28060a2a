// Package store holds all SQL: sessions, players, live tables, finished games and backups.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"slapjack/migrations"
)

// FileName is the database's name in the data directory.
const FileName = "slapjack.db"

// Errors that callers turn into answers.
var (
	ErrNotFound = errors.New("not found")
	ErrTooNew   = errors.New("the database was written by a newer slapjack")
	ErrDamaged  = errors.New("the database is damaged, or is not a slapjack database")
)

// Store is one SQLite file, with one connection that writes and a pool that reads.
type Store struct {
	path        string
	write, read *sql.DB
	statements  statements
	hashing     chan struct{}
}

// Open opens the database in a directory, creating and migrating it as needed.
// A database that it refuses is left untouched.
func Open(ctx context.Context, dir string) (*Store, error) { return open(ctx, dir, migrations.Files) }

func open(ctx context.Context, dir string, schema fs.FS) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	s := &Store{
		path: path, hashing: make(chan struct{}, hashesAtOnce),
		// Without an immediate lock, a transaction that reads before it writes fails at once
		// when another process is writing, instead of waiting its turn.
		write: connect(path, "_txlock=immediate&_pragma=busy_timeout(3000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)&_pragma=secure_delete(FAST)"),
		read:  connect(path, readOnly),
	}
	s.write.SetMaxOpenConns(1)
	s.read.SetMaxOpenConns(4)
	s.read.SetMaxIdleConns(4)
	if err := s.migrate(ctx, schema); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

const readOnly = "mode=ro&_pragma=busy_timeout(3000)"

func connect(path, parameters string) *sql.DB {
	// A Windows path needs a slash before its drive letter.
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: parameters}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		panic(err) // only an unregistered driver fails here
	}
	return db
}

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
	version, err := checkSchema(ctx, s.read, schema)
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
	err := checkPages(limited, s.read, `PRAGMA quick_check(1)`)
	if !errors.Is(err, ErrDamaged) && limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

func checkPages(ctx context.Context, db *sql.DB, pragma string) error {
	verdict, err := one(ctx, db, column[string], pragma)
	if isDamage(err) || err == nil && verdict != "ok" {
		return ErrDamaged
	}
	return err
}

// IsUnwritable tells whether an error means that the database is locked, read-only or full.
func IsUnwritable(err error) bool {
	codes := []int{sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN}
	return slices.ContainsFunc(codes, func(code int) bool { return hasCode(err, code) })
}

func hasCode(err error, code int) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	return ok && e.Code()&0xff == code // the higher bits only add detail
}

func isDamage(err error) bool {
	return hasCode(err, sqlite3.SQLITE_CORRUPT) || hasCode(err, sqlite3.SQLITE_NOTADB)
}

// Close closes the database.
func (s *Store) Close() error {
	return errors.Join(s.read.Close(), s.write.Close())
}

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error {
	var n int
	return s.read.QueryRowContext(ctx, `SELECT count(*) FROM goose_db_version`).Scan(&n)
}
