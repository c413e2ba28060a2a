package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"slapjack/migrations"
)

// Backup writes a consistent copy of the database in dir to a new file. It only reads the
// database, so it is safe while a server runs and never migrates.
func Backup(ctx context.Context, dir, file string) error {
	return copyDatabase(ctx, filepath.Join(dir, FileName), file)
}

func copyDatabase(ctx context.Context, from, to string) (err error) {
	from, err = filepath.Abs(from)
	if err != nil {
		return err
	}
	// SQLite would take a relative "file:y.db" for a URI.
	to, err = filepath.Abs(to)
	if err != nil {
		return err
	}
	if _, err := os.Stat(from); err != nil {
		return err
	}
	// VACUUM INTO accepts an empty file, which lets us set its mode and refuse to overwrite.
	target, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	db := connect(from, readOnly)
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	if isDamage(err) {
		err = ErrDamaged
	}
	err = errors.Join(err, db.Close(), target.Sync(), target.Close())
	if err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

// readable says why a file cannot be read, which SQLite's own error does not. It is not for a
// database that this process has open, whose locks would go when the file is closed.
func readable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}

const stampLayout = "20060102-150405.000"

func stamp() string { return time.Now().UTC().Format(stampLayout) }

func (s *Store) backupBeforeMigration(ctx context.Context, version int64) error {
	file := filepath.Join(s.Dir(), fmt.Sprintf("slapjack-format%d-%s.db", version, stamp()))
	if err := copyDatabase(ctx, s.path, file); err != nil {
		return fmt.Errorf("backing up before migrating: %w", err)
	}
	return nil
}

// Restore makes a backup the database of dir, after checking all of it. The database that
// was there is kept, and its new path returned. Its site's settings stay, if they can be read, since
// older ones might open the site to more people. No server may be using dir.
func Restore(ctx context.Context, dir, file string) (kept string, err error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return "", err
	}
	if err := readable(file); err != nil {
		return "", err
	}
	incoming := path + ".restoring-" + stamp()
	if err := copyDatabase(ctx, file, incoming); err != nil {
		return "", err
	}
	if err := verify(ctx, incoming); err != nil {
		return "", errors.Join(err, os.Remove(incoming))
	}
	if _, err := os.Stat(path); err == nil {
		kept = filepath.Join(filepath.Dir(path), "slapjack-replaced-"+stamp()+".db")
	}
	settings := chosenIn(ctx, path)
	// The old file may be damaged, so it is moved as it is, with its write-ahead log.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if kept == "" {
			err = os.Remove(path + suffix)
		} else {
			err = os.Rename(path+suffix, kept+suffix)
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return kept, err
		}
	}
	if err := os.Rename(incoming, path); err != nil || settings == nil {
		return kept, err
	}
	// From here on, stopping would leave the backup's own settings.
	ctx = context.WithoutCancel(ctx)
	restored, err := Open(ctx, dir)
	if err != nil {
		return kept, err
	}
	return kept, errors.Join(restored.saveSite(ctx, *settings), restored.Close())
}

// chosenIn returns the settings that hosts have stored in a database, or nil.
func chosenIn(ctx context.Context, path string) *SiteSettings {
	db := connect(path, readOnly)
	defer db.Close()
	var settings SiteSettings
	if db.QueryRowContext(ctx, `SELECT settings FROM site WHERE settings <> '{}'`).Scan(fromJSON{&settings}) != nil {
		return nil
	}
	return &settings
}

func verify(ctx context.Context, path string) error {
	db := connect(path, readOnly)
	defer db.Close()
	version, err := checkSchema(ctx, db, migrations.Files)
	if err != nil {
		return err
	}
	if version == 0 {
		return ErrDamaged
	}
	return checkPages(ctx, db, `PRAGMA integrity_check(1)`)
}
