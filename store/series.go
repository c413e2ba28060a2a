package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Series is backups in one directory that are named slapjack-NAME-TIME.db. It touches no other file.
type Series struct{ Dir, Name string }

func (s Series) path(made time.Time) string {
	return filepath.Join(s.Dir, s.prefix()+made.Format(stampLayout)+".db")
}

func (s Series) prefix() string { return "slapjack-" + s.Name + "-" }

// times has when each was made, oldest first. One that is dated in the future was made by a wrong
// clock, or is being read by one. It is left out, so it is neither counted nor removed.
func (s Series) times() (all []time.Time) {
	entries, _ := os.ReadDir(s.Dir) // what cannot be listed cannot be written to either, which Add reports
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), s.prefix())
		made, err := time.Parse(stampLayout+".db", rest)
		if ours && err == nil && entry.Type().IsRegular() && !made.After(time.Now()) {
			all = append(all, made)
		}
	}
	return all
}

// Latest is when the last one was made, or the zero time.
func (s Series) Latest() time.Time {
	return slices.MaxFunc(append(s.times(), time.Time{}), time.Time.Compare)
}

// Add backs up the database in a directory and checks the copy. Only then does the copy get its
// name, and are all but the last few removed.
func (s Series) Add(ctx context.Context, from string, keep int) (file string, err error) {
	earlier := s.times()
	file = s.path(time.Now().UTC())
	unchecked, err := filepath.Abs(filepath.Join(s.Dir, s.prefix()+"unchecked.db"))
	if err != nil {
		return "", err
	}
	_ = os.Remove(unchecked) // there is one only after a crash
	if err := Backup(ctx, from, unchecked); err != nil {
		return "", err
	}
	err = verify(ctx, unchecked)
	if err == nil {
		err = os.Rename(unchecked, file)
	}
	if err != nil {
		return "", errors.Join(err, os.Remove(unchecked))
	}
	for _, made := range earlier[:max(0, len(earlier)+1-keep)] {
		if s.path(made) != file {
			err = errors.Join(err, os.Remove(s.path(made)))
		}
	}
	return file, err
}

// CopyDays is how long the copies that upgrades and restores leave in the data directory are kept.
const CopyDays = 30

var copyName = regexp.MustCompile(`^slapjack-(?:format\d+|replaced)-([\d.-]+)\.db(?:-wal|-shm)?$`)

// ExpireCopies removes those that are older, since they still hold the players who have been deleted.
func (s *Store) ExpireCopies() error {
	dir := s.Dir()
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		match := copyName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		made, notOurs := time.Parse(stampLayout, match[1])
		if notOurs == nil && time.Since(made) > CopyDays*24*time.Hour {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
