package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"slapjack/store"
)

// lockData keeps a second server, or a restore, away from a data directory that is in use.
// The system releases the lock however the process ends.
func lockData(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, "slapjack.lock"))
	locked := false
	if err = os.MkdirAll(dir, 0o700); err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, unwritable(dir, err)
	case !locked:
		return nil, fmt.Errorf("another slapjack server is using %s; stop it first, or choose another directory with --data", dir)
	default:
		return func() { _ = lock.Unlock() }, nil // ending the process would release it too
	}
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("cannot write to the data directory %s (%w); make it writable, or choose another with --data", dir, err)
}

func openStore(ctx context.Context, dir string) (*store.Store, error) {
	db, err := store.Open(ctx, dir)
	return db, explainStore(dir, err)
}

func explainStore(dir string, err error) error {
	file := filepath.Join(dir, store.FileName)
	switch {
	case errors.Is(err, store.ErrTooNew):
		return fmt.Errorf("%s: %w; run the newer one, or restore an older backup", file, err)
	case errors.Is(err, store.ErrDamaged):
		return fmt.Errorf("%s: %w; bring back a backup with slapjack restore FILE", file, err)
	case errors.Is(err, os.ErrPermission), store.IsUnwritable(err):
		return unwritable(dir, err)
	default:
		return err
	}
}

// requireDatabase keeps a mistyped --data from quietly making an empty database.
func requireDatabase(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, store.FileName)); errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no database in %s; name the server's data directory with --data", dir)
	}
	return nil
}

type backupCommand struct {
	File string `arg:"" help:"The file to create."`
}

func (c *backupCommand) Run(ctx context.Context, t terminal) error {
	if err := requireDatabase(t.data); err != nil {
		return err
	}
	switch err := store.Backup(ctx, t.data, c.File); {
	case errors.Is(err, os.ErrExist):
		return fmt.Errorf("%s exists already; choose another name", c.File)
	case err != nil:
		return fmt.Errorf("no backup was made: %w", err)
	}
	t.printf("Backed up to %s\n", c.File)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"A file made by slapjack backup."`
}

func (c *restoreCommand) Run(ctx context.Context, t terminal) error {
	unlock, err := lockData(t.data)
	if err != nil {
		return err
	}
	defer unlock()
	kept, err := store.Restore(ctx, t.data, c.File)
	if err != nil {
		return fmt.Errorf("%s was not restored: %w", c.File, err)
	}
	t.printf("Restored %s\n", c.File)
	if kept != "" {
		t.printf("The database that it replaced is now %s\n", kept)
	}
	return nil
}
