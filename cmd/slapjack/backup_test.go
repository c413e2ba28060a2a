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
			cancel()
			if len(matching(t, dir, "slapjack-daily-*")) != run.want {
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

func TestABackupDatedInTheFutureCostsNoRealOne(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		dir := dataDir(t)
		must(t, os.WriteFile(filepath.Join(dir, "slapjack-daily-20990101-000000.000.db"), nil, 0o600))
		ctx, cancel := context.WithTimeout(t.Context(), 60*time.Hour)
		defer cancel()
		backUpDaily(ctx, store.Series{Dir: dir, Name: "daily"}, 3, slog.New(slog.DiscardHandler))
		for _, day := range []string{"20000101", "20000102", "20000103", "20990101"} {
			if len(matching(t, dir, "slapjack-daily-"+day+"-*")) != 1 {
				t.Fatalf("not one of %s: %q", day, matching(t, dir, "*"))
			}
		}
	})
}

func TestTheCopiesOfUpgradesAndRestoresExpire(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		dir := dataDir(t)
		for _, name := range []string{
			"slapjack-format5-20000101-000000.000.db", "slapjack-replaced-20000101-000000.000.db", "slapjack-replaced-20000101-000000.000.db-wal",
			"slapjack-format5-mine.db", "slapjack-backup-20000101-000000.000.db", "slapjack-replaced-20000101-000000.000.db.keep",
		} {
			must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		}
		db, err := store.Open(t.Context(), dir)
		must(t, err)
		defer db.Close()
		for _, run := range []struct {
			time time.Duration
			left int
		}{{29 * 24 * time.Hour, 6}, {26 * time.Hour, 3}} {
			ctx, cancel := context.WithTimeout(t.Context(), run.time)
			sweep(ctx, db, slog.New(slog.DiscardHandler))
			cancel()
			if left := matching(t, dir, "slapjack-*"); len(left) != run.left {
				t.Fatalf("want %d: %q", run.left, left)
			}
		}
	})
}
