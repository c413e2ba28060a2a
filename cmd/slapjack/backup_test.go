package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"slapjack/store"
)

func dataDir(t *testing.T) string {
	dir := t.TempDir()
	db, err := store.Open(t.Context(), dir)
	must(t, err)
	must(t, db.Close())
	return dir
}

func matching(t *testing.T, dir, pattern string) []string {
	names, err := filepath.Glob(filepath.Join(dir, pattern))
	must(t, err)
	return names
}

func TestOneBackupIsMadeADayHoweverOftenTheServerStarts(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		dir := dataDir(t)
		for _, run := range []struct {
			time time.Duration
			want int
		}{{time.Hour, 1}, {time.Hour, 1}, {2 * 24 * time.Hour, 3}, {9 * 24 * time.Hour, 7}} {
			ctx, cancel := context.WithTimeout(t.Context(), run.time)
			backUpDaily(ctx, store.Series{Dir: dir, Name: "daily"}, 7, slog.New(slog.DiscardHandler))
			if cancel(); len(matching(t, dir, "slapjack-daily-*")) != run.want {
				t.Fatalf("want %d backups: %q", run.want, matching(t, dir, "*"))
			}
		}
		if age := time.Since(store.Series{Dir: dir, Name: "daily"}.Latest()); age > 24*time.Hour {
			t.Errorf("the newest is %v old", age)
		}
	})
}

func TestKeepRotatesOnlyItsOwnFiles(t *testing.T) {
	t.Parallel()
	data, shelf := dataDir(t), t.TempDir()
	others := []string{"slapjack-backup-mine.db", "slapjack-daily-20200101-000000.000.db", "slapjack-backup-20200101-000000.000.db.gz"}
	for _, name := range append(others, "slapjack-backup-20200101-000000.000.db") {
		must(t, os.WriteFile(filepath.Join(shelf, name), nil, 0o600))
	}
	for range 3 {
		succeeds(t, "backup", shelf, "--keep", "2", "--data", data)
	}
	made := matching(t, shelf, "slapjack-backup-2*.db")
	if len(made) != 2 || len(matching(t, shelf, "*")) != len(others)+2 {
		t.Fatalf("%q", matching(t, shelf, "*"))
	}
	succeeds(t, "restore", made[0], "--data", t.TempDir())

	must(t, os.WriteFile(filepath.Join(data, store.FileName), []byte("damaged, and long enough to be read"), 0o600))
	if status, out := command(t, "", "backup", shelf, "--keep", "1", "--data", data); status != 1 || len(matching(t, shelf, "*")) != len(others)+2 {
		t.Errorf("a failed backup: %d, %s, %q", status, out, matching(t, shelf, "*"))
	}
}
