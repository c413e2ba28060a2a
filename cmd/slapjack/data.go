package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"

	"slapjack/store"
)

const (
	lockName = "slapjack.lock"
	// nearbyData is used if it is in the current directory.
	nearbyData = "slapjack-data"
)

// chooseDataDir gives the same wherever the program is started from, unless it is given one or finds one there.
func chooseDataDir(given string) string {
	switch {
	case given != "":
		return given
	case isDir(nearbyData):
		return nearbyData
	default:
		return userDataDir()
	}
}

func userDataDir() string { return filepath.Join(xdg.DataHome, "slapjack") }

var errInUse = errors.New("another slapjack server")

// lockData keeps a second server, or a restore, away from a data directory that is in use.
// The system releases the lock however the process ends.
func lockData(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, lockName))
	locked := false
	err = os.MkdirAll(dir, 0o700)
	if err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, unwritable(dir, err)
	case !locked:
		return nil, fmt.Errorf("%w is using %s; stop it first, or choose another directory with --data", errInUse, dir)
	default:
		return func() { _ = lock.Unlock() }, nil // ending the process would release it too
	}
}

// unwritable blames a file of ours if one is at fault, and otherwise the directory.
func unwritable(dir string, err error) error {
	for _, name := range []string{lockName, store.FileName, store.FileName + "-wal", store.FileName + "-shm"} {
		path := filepath.Join(dir, name)
		if _, statErr := os.Stat(path); statErr != nil {
			continue
		}
		file, openErr := os.OpenFile(path, os.O_RDWR, 0)
		if errors.Is(openErr, os.ErrPermission) {
			return fmt.Errorf("this user may not write %s; give it to the user who runs slapjack with chown, or run as its owner", path)
		} else if openErr == nil {
			_ = file.Close() // nothing was written
		}
	}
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
	_, err := os.Stat(filepath.Join(dir, store.FileName))
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no database in %s; name the server's data directory with --data", dir)
	}
	return nil
}
