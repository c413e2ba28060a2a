package store

import (
	"context"
	"time"

	"slapjack/game"
)

// Player is a guest, an account, a bot, or someone who is gone.
type Player struct {
	ID game.PlayerID
	// Name is empty for anyone who has none.
	Name    string
	Account bool
	Deleted bool
}

// playerColumns selects a Player by its id and the row p, which a deleted player may no longer have.
func playerColumns(id string) string {
	return id + `, coalesce(p.name, ''), p.password_hash IS NOT NULL, p.gone IS 'deleted' OR p.id IS NULL AND ` + id + ` > 0`
}

func (p *Player) fields() []any { return []any{&p.ID, &p.Name, &p.Account, &p.Deleted} }

// botIDs stand for bots wherever a seat or a rival is stored.
var botIDs = map[game.Level]game.PlayerID{game.Easy: -1, game.Medium: -2, game.Hard: -3}

// Bot returns the level of a player that is a bot.
func (p Player) Bot() (game.Level, bool) {
	for level, id := range botIDs {
		if id == p.ID {
			return level, true
		}
	}
	return "", false
}

// Player looks a player up by id.
func (s *Store) Player(ctx context.Context, id game.PlayerID) (Player, error) {
	return one(ctx, s.read, (*Player).fields, `SELECT `+playerColumns("?1")+` FROM (SELECT 1) LEFT JOIN players p ON p.id = ?1`, id)
}

// Wins returns a player's lifetime wins at a game.
func (s *Store) Wins(ctx context.Context, id game.PlayerID, g game.ID) (int, error) {
	return one(ctx, s.read, column[int], `SELECT coalesce(sum(wins), 0) FROM tallies WHERE player_id = ? AND game = ?`, id, g)
}

// Listing is a player with the size of their history.
type Listing struct {
	Player
	Games   int
	Created time.Time
}

func (s *Store) listings(ctx context.Context, where string, args ...any) ([]Listing, error) {
	return all(ctx, s.read, func(l *Listing) []any { return append(l.fields(), &l.Games, fromMillis{&l.Created}) }, `
		SELECT `+playerColumns("p.id")+`, (SELECT coalesce(sum(played), 0) FROM tallies WHERE player_id = p.id AND game = ''), created_at
		FROM players p WHERE `+where+` ORDER BY name_key, id`, args...)
}

// NamedPlayers lists every account and named guest.
func (s *Store) NamedPlayers(ctx context.Context) ([]Listing, error) {
	return s.listings(ctx, `name IS NOT NULL`)
}

// Guests lists the guests who belong to a browser, seated or not.
func (s *Store) Guests(ctx context.Context, browser string) ([]Listing, error) {
	return s.listings(ctx, `browser = ?`, browser)
}
