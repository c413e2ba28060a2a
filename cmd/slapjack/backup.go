package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"slapjack/store"
)

type backupCommand struct {
	File string `arg:"" help:"The file to create, or with --keep, the directory to put one in."`
	Keep *int   `placeholder:"N" help:"Name the backup by the time, and remove all but the last N that were made this way."`
}

func (c *backupCommand) Run(ctx context.Context, t terminal) error {
	if err := requireDatabase(t.data); err != nil {
		return err
	}
	if c.Keep != nil {
		return c.rotate(ctx, t)
	}
	err := store.Backup(ctx, t.data, c.File)
	switch {
	case err != nil && isDir(c.File):
		return fmt.Errorf("%s is a directory; name a new file, such as %s, or add --keep 7", c.File, filepath.Join(c.File, "backup.db"))
	case errors.Is(err, os.ErrNotExist):
		return fmt.Errorf("%s cannot be made: its directory does not exist", c.File)
	case errors.Is(err, os.ErrExist):
		return fmt.Errorf("%s exists already; choose another name", c.File)
	case err != nil:
		return fmt.Errorf("no backup was made: %w", err)
	}
	t.printf("Backed up to %s\n", c.File)
	return nil
}

func (c *backupCommand) rotate(ctx context.Context, t terminal) error {
	switch {
	case *c.Keep < 1:
		return errors.New("--keep must be at least 1")
	case !isDir(c.File):
		return fmt.Errorf("%s is not a directory, which --keep needs", c.File)
	}
	file, err := store.Series{Dir: c.File, Name: "backup"}.Add(ctx, t.data, *c.Keep)
	if file == "" {
		return fmt.Errorf("no backup was made: %w", err)
	}
	t.printf("Backed up to %s\n", file)
	return err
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
	unread, _ := errors.AsType[*fs.PathError](err)
	aboutFile := unread != nil && filepath.Base(unread.Path) == filepath.Base(c.File)
	switch {
	case isDir(c.File):
		return fmt.Errorf("%s is a directory; name the backup file in it", c.File)
	case aboutFile && errors.Is(err, os.ErrNotExist):
		return fmt.Errorf("%s was not restored: there is no such file", c.File)
	case aboutFile && errors.Is(err, os.ErrPermission):
		return fmt.Errorf("%s was not restored: this user may not read it; change its owner with chown, or restore as root", c.File)
	case err != nil:
		return fmt.Errorf("%s was not restored: %w", c.File, err)
	}
	t.printf("Restored %s\n", c.File)
	if kept != "" {
		t.printf("The database that it replaced is now %s\n", kept)
	}
	return nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
