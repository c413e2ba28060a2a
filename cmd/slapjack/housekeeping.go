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
		if err := db.ExpireCopies(); err != nil {
			log.Warn("an old copy of the database could not be removed", "error", err)
		}
	}
}

// scrub finishes what a deletion could not do at once, and what a crash interrupted.
func scrub(ctx context.Context, db *store.Store, lobby *table.Lobby, log *slog.Logger) {
	for wait := time.Duration(0); slept(ctx, wait); wait = time.Minute {
		if err := db.Scrub(ctx, lobby.Stats().Tables == 0); err != nil && ctx.Err() == nil {
			log.Warn("traces of deleted players are still in the database's files; this is tried again in a minute", "error", err)
		}
	}
}

// mend gives results that were set aside another try, and shrinks a write-ahead log that has grown.
func mend(ctx context.Context, db *store.Store, log *slog.Logger) {
	for wait := time.Duration(0); slept(ctx, wait); wait = 5 * time.Second {
		// What cannot be done now is tried again, and the saver reports a database that is failing.
		stored, _ := db.RetrySetAside(ctx)
		if stored > 0 {
			log.Info("results that were set aside are now stored", "results", stored)
		}
		_ = db.TrimLog(ctx)
	}
}

// backUpDaily goes by the age of the last backup, so that restarts neither skip a day nor crowd out older ones.
func backUpDaily(ctx context.Context, daily store.Series, keep int, log *slog.Logger) {
	for wait := time.Minute; keep > 0 && slept(ctx, wait); wait = time.Hour {
		if time.Since(daily.Latest()) < 24*time.Hour {
			continue
		}
		file, err := daily.Add(ctx, daily.Dir, keep)
		if err == nil {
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
		peak = max(peak, tables)
		if peak >= crowd && tables <= peak/4 {
			// Pooled buffers outlive one collection.
			debug.FreeOSMemory()
			debug.FreeOSMemory()
			peak = tables
		}
	}
}
