package store

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// Copy is an earlier database in the data directory, to which a host can go back.
type Copy struct {
	// Name is that of its file.
	Name string
	Made time.Time
	// Replaced marks the database that a restore replaced, as against a daily backup.
	Replaced bool
}

// Copies lists them, newest first.
func (s *Store) Copies() (copies []Copy) {
	for _, series := range []Series{s.DailyBackups(), {Dir: s.Dir(), Name: "replaced"}} {
		for _, made := range series.times() {
			copies = append(copies, Copy{filepath.Base(series.path(made)), made, series != s.DailyBackups()})
		}
	}
	slices.SortFunc(copies, func(a, b Copy) int { return b.Made.Compare(a.Made) })
	return copies
}

// Why a host cannot go back to a copy.
const (
	ErrNotHostThen identity.InputError = "You were not a host when that backup was made, so it would lock you out. Nothing was changed."
	ErrBadCopy     identity.InputError = "That backup is damaged, or comes from a newer version. Nothing was changed."
)

// CheckCopy tells whether a host can go back to a copy, and returns its path.
func (s *Store) CheckCopy(ctx context.Context, c Copy, host game.PlayerID) (string, error) {
	path := filepath.Join(s.Dir(), c.Name)
	if verify(ctx, path) != nil {
		return "", ErrBadCopy
	}
	db := connect(path, readOnly)
	defer db.Close()
	var hosted bool
	// A format from before there were hosts has no such column, and no host.
	if db.QueryRowContext(ctx, `SELECT host AND NOT suspended FROM players WHERE id = ?`, host).Scan(&hosted) != nil || !hosted {
		return "", ErrNotHostThen
	}
	return path, nil
}

// EndLiveGames forgets the tables and rooms of a database that has just been restored. They ended long ago, and an
// old lesson's code would open its class again. Games by days stay. No lobby may be open.
func (s *Store) EndLiveGames(ctx context.Context) error {
	return s.transact(ctx, func(tx *transaction) error {
		tx.exec(`DELETE FROM live_tables`)
		tx.exec(`DELETE FROM live_journal`)
		tx.exec(`DELETE FROM live_rooms`)
		tx.exec(`DELETE FROM loans WHERE room <> ''`)
		tx.exec(`DELETE FROM chairs WHERE (browser, player_id) NOT IN (SELECT browser, player_id FROM pickable)`)
		return nil
	})
}
