package store

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"slapjack/game"
)

// Health is how the database stands.
type Health struct {
	// Size is the database's with its write-ahead log, and Free what its disk has left, in bytes.
	Size, Free      int64
	Accounts, Games int
	LastDailyBackup time.Time
	SetAside        int
	LatestSetAside  []SetAside
}

// SetAside is something that could not be stored or read.
type SetAside struct {
	Kind  game.Kind
	Cause string
	At    time.Time
}

// DailyBackups is the series that a server keeps beside its database.
func (s *Store) DailyBackups() Series { return Series{Dir: filepath.Dir(s.path), Name: "daily"} }

// Health looks at the database and its disk.
func (s *Store) Health(ctx context.Context) (Health, error) {
	h, err := one(ctx, s.read, func(h *Health) []any { return []any{&h.Accounts, &h.Games, &h.SetAside} },
		`SELECT (SELECT count(password_hash) FROM players), (SELECT count(*) FROM games), (SELECT count(*) FROM set_aside)`)
	if err != nil {
		return h, err
	}
	for _, file := range []string{s.path, s.path + "-wal"} {
		if info, err := os.Stat(file); err == nil {
			h.Size += info.Size()
		}
	}
	h.LastDailyBackup = s.DailyBackups().Latest()
	if h.Free, err = freeSpace(filepath.Dir(s.path)); err != nil {
		return h, err
	}
	h.LatestSetAside, err = all(ctx, s.read, func(a *SetAside) []any { return []any{&a.Kind, &a.Cause, fromMillis{&a.At}} },
		`SELECT kind, cause, set_at FROM set_aside ORDER BY set_at DESC LIMIT 10`)
	return h, err
}

// ErrLending is returned while another backup is lent.
var ErrLending = errors.New("a backup is being read")

// LendBackup makes and checks a backup that lasts only while it is used.
func (s *Store) LendBackup(ctx context.Context, use func(io.Reader) error) error {
	if !s.lending.TryLock() {
		return ErrLending
	}
	defer s.lending.Unlock()
	path := s.path + ".lent"
	_ = os.Remove(path) // there is one only after a crash
	defer os.Remove(path)
	if err := copyDatabase(ctx, s.path, path); err != nil {
		return err
	}
	if err := verify(ctx, path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file)
}
