package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// Listing is a player with the size of their history.
type Listing struct {
	Player
	Games   int
	Created time.Time
}

// listings lists the players that a condition picks, in alphabetical order.
func (s *Store) listings(ctx context.Context, where string, args ...any) ([]Listing, error) {
	found, err := all(ctx, s.read, func(l *Listing) []any { return append(l.fields(), &l.Games, fromMillis{&l.Created}) }, `
		SELECT `+playerColumns("p.id")+`, (SELECT coalesce(sum(played), 0) FROM tallies WHERE player_id = p.id AND game = ''), created_at
		FROM players p WHERE `+where+` ORDER BY id`, args...)
	identity.Sort(found, func(l Listing) string { return l.Name })
	return found, err
}

// NamedPlayers lists every account and named guest.
func (s *Store) NamedPlayers(ctx context.Context) ([]Listing, error) {
	return s.listings(ctx, `name IS NOT NULL AND gone IS NULL`)
}

// SearchPlayers lists some of those who have a text in their name, or had it in a room.
// SQLite knows no alphabet but ASCII, so the names are matched and sorted here.
func (s *Store) SearchPlayers(ctx context.Context, text string, offset, limit int) ([]Listing, error) {
	type candidate struct {
		id      game.PlayerID
		name    string
		inRooms []string
	}
	found, err := all(ctx, s.read, func(c *candidate) []any { return []any{&c.id, &c.name, fromJSON{&c.inRooms}} }, `
		SELECT id, name, (SELECT json_group_array(DISTINCT name) FROM standings WHERE player_id = p.id)
		FROM players p WHERE name IS NOT NULL AND gone IS NULL ORDER BY id`)
	if err != nil {
		return nil, err
	}
	matches := identity.Containing(text)
	found = slices.DeleteFunc(found, func(c candidate) bool { return !matches(c.name) && !slices.ContainsFunc(c.inRooms, matches) })
	identity.Sort(found, func(c candidate) string { return c.name })
	found = found[min(offset, len(found)):]
	var page []game.PlayerID
	for _, c := range found[:min(limit, len(found))] {
		page = append(page, c.id)
	}
	return s.listings(ctx, `id IN (SELECT value FROM json_each(?))`, idList(page))
}

// Listing finds a player who is not gone.
func (s *Store) Listing(ctx context.Context, id game.PlayerID) (Listing, error) {
	found, err := s.listings(ctx, `gone IS NULL AND id = ?`, id)
	if len(found) == 0 {
		return Listing{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], err
}

// Played lists those of a browser's faces who have games.
func (s *Store) Played(ctx context.Context, browser string) ([]Listing, error) {
	return s.listings(ctx, `id IN (SELECT player_id FROM pickable WHERE browser = ?) AND NOT suspended
		AND EXISTS (SELECT 1 FROM tallies WHERE player_id = p.id)`, browser)
}
