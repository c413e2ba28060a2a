package main

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"slapjack/game/table"
	"slapjack/store"
)

// slept waits, and reports false if the server stops first.
func slept(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// sweep runs hourly, after a short wait that keeps it out of the way of the start.
func sweep(ctx context.Context, db *store.Store, log *slog.Logger) {
	for wait := 5 * time.Second; slept(ctx, wait); wait = time.Hour {
		if err := db.Sweep(ctx); err != nil && ctx.Err() == nil {
			log.Warn("expired sessions could not be cleared away", "error", err)
		}
	}
}

// mend gives results that were set aside another try, and shrinks a write-ahead log that has grown.
func mend(ctx context.Context, db *store.Store, log *slog.Logger) {
	for wait := time.Duration(0); slept(ctx, wait); wait = 5 * time.Second {
		// What cannot be done now is tried again, and the saver reports a database that is failing.
		if stored, _ := db.RetrySetAside(ctx); stored > 0 {
			log.Info("results that were set aside are now stored", "results", stored)
		}
		_ = db.TrimLog(ctx)
	}
}

// backUpDaily goes by the age of the last backup, so that restarts neither skip a day nor crowd out older ones.
func backUpDaily(ctx context.Context, daily store.Series, keep int, log *slog.Logger) {
	for wait := time.Minute; keep > 0 && slept(ctx, wait); wait = time.Hour {
		if last := daily.Latest(); time.Since(last).Abs() < 24*time.Hour {
			continue
		}
		if file, err := daily.Add(ctx, daily.Dir, keep); err == nil {
			log.Info("the daily backup is made and checked", "file", file)
		} else if ctx.Err() == nil {
			log.Error("the daily backup failed, and is tried again in an hour", "error", err)
		}
	}
}

// returnMemory gives memory back to the system once a crowd has left. An idle Go program
// takes many minutes to do that by itself.
func returnMemory(ctx context.Context, lobby *table.Lobby) {
	const crowd = 100
	for peak := 0; slept(ctx, 5*time.Second); {
		tables := lobby.Stats().Tables
		if peak = max(peak, tables); peak >= crowd && tables <= peak/4 {
			// Pooled buffers outlive one collection.
			debug.FreeOSMemory()
			debug.FreeOSMemory()
			peak = tables
		}
	}
}
