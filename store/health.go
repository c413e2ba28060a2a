package store

import (
	"context"
	"os"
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
func (s *Store) DailyBackups() Series { return Series{Dir: s.Dir(), Name: "daily"} }

// Health looks at the database and its disk.
func (s *Store) Health(ctx context.Context) (Health, error) {
	h, err := one(ctx, s.read, func(h *Health) []any { return []any{&h.Accounts, &h.Games, &h.SetAside} },
		`SELECT (SELECT count(password_hash) FROM players), (SELECT count(*) FROM games), (SELECT count(*) FROM set_aside)`)
	if err != nil {
		return h, err
	}
	h.Size = s.size()
	h.LastDailyBackup = s.DailyBackups().Latest()
	h.Free, err = freeSpace(s.Dir())
	if err != nil {
		return h, err
	}
	h.LatestSetAside, err = all(ctx, s.read, func(a *SetAside) []any { return []any{&a.Kind, &a.Cause, fromMillis{&a.At}} },
		`SELECT kind, cause, set_at FROM set_aside ORDER BY set_at DESC LIMIT 10`)
	return h, err
}

// size is that of the database with its write-ahead log.
func (s *Store) size() (bytes int64) {
	for _, file := range []string{s.path, s.path + "-wal"} {
		if info, err := os.Stat(file); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
