package main

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"

	"slapjack/game"
	"slapjack/store"
)

// restorer replaces the database of a running server. The site is closed and opened again, while
// new connections wait at the gate.
type restorer struct {
	mu        sync.Mutex
	closeSite func()
	// restoring is the last that a host asked for.
	restoring *restoration
}

type restoration struct {
	file    string
	host    game.PlayerID
	failure error
}

// await is told of each site as it opens.
func (r *restorer) await(closeSite func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closeSite = closeSite
}

// Restore implements handlers.Machine. Of two at once, the first is done.
func (r *restorer) Restore(file string, host game.PlayerID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closeSite == nil {
		return
	}
	r.restoring = &restoration{file: file, host: host}
	r.closeSite()
	r.closeSite = nil
}

// RestoreFailure implements handlers.Machine.
func (r *restorer) RestoreFailure() error {
	last := r.last()
	if last != nil {
		return last.failure
	}
	return nil
}

func (r *restorer) last() *restoration {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.restoring
}

// restore runs while the site is closed.
func (r *restorer) restore(ctx context.Context, dir string, log *slog.Logger) {
	asked := r.last()
	kept, err := store.Restore(ctx, dir, asked.file)
	asked.failure = err
	if err != nil {
		log.Error("a backup could not be restored", "file", asked.file, "error", err)
	} else {
		log.Info("a host has restored a backup", "file", asked.file, "replaced", kept)
	}
}

// settle ends what was live in a database that has just been restored, and records the deed there.
func (r *restorer) settle(ctx context.Context, db *store.Store) error {
	asked := r.last()
	restored := asked != nil && asked.failure == nil
	if !restored {
		return nil
	}
	if err := db.EndLiveGames(ctx); err != nil {
		return err
	}
	return db.As(asked.host).Log(ctx, store.RestoredBackup, filepath.Base(asked.file))
}
