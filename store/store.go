// Package store holds all SQL: sessions, players, live tables, finished games and backups.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"slapjack/game/queue"
	"slapjack/migrations"
	"slapjack/store/identity"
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
	path, id   string
	isNew      bool
	write      *sql.DB
	read       *readers
	statements statements
	writer     *queue.Queue
	hasher     identity.Hasher
	lending    sync.Mutex
	site       siteSettings
	// practice has the notes that can be merged, by topic.
	practice map[string]mergeFunc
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
	_, missing := os.Stat(path)
	s := &Store{
		isNew: missing != nil,
		path:  path, writer: queue.New(1), hasher: identity.AtOnce, practice: map[string]mergeFunc{},
		// Without an immediate lock, a transaction that reads before it writes fails at once
		// when another process is writing, instead of waiting its turn.
		write: connect(path, "_txlock=immediate&_pragma=busy_timeout(3000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)&_pragma=secure_delete(ON)"),
		read:  &readers{DB: connect(path, readOnly)},
	}
	s.write.SetMaxOpenConns(1)
	s.read.SetMaxOpenConns(4)
	s.read.SetMaxIdleConns(4)
	err = s.migrate(ctx, schema)
	if err == nil {
		err = s.fillLikenesses(ctx)
	}
	if err == nil {
		s.id, err = one(ctx, s.read, column[string], `SELECT id FROM site`)
	}
	if err == nil {
		err = s.loadSite(ctx)
	}
	if err != nil {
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

// IsUnwritable tells whether an error means that the database is locked, read-only or full.
func IsUnwritable(err error) bool {
	codes := []int{sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN}
	return errors.Is(err, errBusy) || slices.ContainsFunc(codes, func(code int) bool { return hasCode(err, code) })
}

func hasCode(err error, code int) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	return ok && e.Code()&0xff == code // the higher bits only add detail
}

func isDamage(err error) bool {
	return hasCode(err, sqlite3.SQLITE_CORRUPT) || hasCode(err, sqlite3.SQLITE_NOTADB)
}

// HashWith has passwords wait their turn with other heavy work. Call it before the store is shared.
func (s *Store) HashWith(h identity.Hasher) { s.hasher = h }

// ID tells this database from others. It is no secret.
func (s *Store) ID() string { return s.id }

// Dir is the data directory.
func (s *Store) Dir() string { return filepath.Dir(s.path) }

// IsNew tells whether opening the store made its database.
func (s *Store) IsNew() bool { return s.isNew }

// Close closes the database.
func (s *Store) Close() error {
	return errors.Join(s.read.Close(), s.write.Close())
}

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error {
	var n int
	return s.read.QueryRowContext(ctx, `SELECT count(*) FROM goose_db_version`).Scan(&n)
}
