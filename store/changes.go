package store

import (
	"context"
	"time"

	"slapjack/game"
)

// NoticedWithin is how stale the server's idea of who may move can be. A command that signs
// someone out waits this long before it says that it has.
const NoticedWithin = time.Second

// Change numbers the changes to players, by any process, in order.
type Change int64

// ChangedSince lists the players who have been changed, signed in or out, or taken from
// a browser after a change, and returns the latest change.
func (s *Store) ChangedSince(ctx context.Context, last Change) ([]game.PlayerID, Change, error) {
	latest := last
	ids, err := all(ctx, s.read, func(id *game.PlayerID) []any { return []any{id, &latest} },
		`SELECT player_id, id FROM player_changes WHERE id > ? ORDER BY id`, last)
	return ids, latest, err
}

// LatestChange is where to start following changes from.
func (s *Store) LatestChange(ctx context.Context) (Change, error) {
	return one(ctx, s.read, column[Change], `SELECT coalesce(max(id), 0) FROM player_changes`)
}

// Whereabouts is a player, the browsers where they are signed in, and all that may play as them.
type Whereabouts struct {
	Player
	SignedIn, Pickers []string
}

// Whereabouts looks up some players. One who is no more comes back as deleted.
func (s *Store) Whereabouts(ctx context.Context, ids []game.PlayerID) ([]Whereabouts, error) {
	// SQLite would read all of the view pickable for each player, so its parts are spelled out.
	return all(ctx, s.read, func(w *Whereabouts) []any { return append(w.fields(), fromJSON{&w.SignedIn}, fromJSON{&w.Pickers}) }, `
		SELECT `+playerColumns("wanted.value")+`,
			(SELECT json_group_array(browser) FROM chairs WHERE player_id = p.id AND signed_in),
			(SELECT json_group_array(browser) FROM (
				SELECT browser FROM faces WHERE player_id = p.id
				UNION SELECT browser FROM loans WHERE player_id = p.id
				UNION SELECT browser FROM members JOIN group_devices USING (group_id) WHERE player_id = p.id AND shared
			) WHERE NOT p.suspended)
		FROM json_each(?) wanted LEFT JOIN players p ON p.id = wanted.value`, idList(ids))
}
