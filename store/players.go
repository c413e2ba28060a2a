package store

import (
	"cmp"
	"context"
	"time"

	"slapjack/game"
	"slapjack/store/identity"
)

// Player is a guest, an account, a bot, or someone who is gone.
type Player struct {
	ID game.PlayerID
	// Name is empty for anyone who has none.
	Name    string
	Account bool
	Deleted bool
	// Host may run the site. Private has asked to be kept off public pages.
	Host, NameLocked, Suspended, Private bool
}

// Unlisted tells whether public pages leave the player out.
func (p Player) Unlisted() bool { return p.Private || p.Suspended }

// listable is the opposite of Unlisted, in SQL.
const listable = `NOT (private OR suspended)`

// playerColumns selects a Player by its id and the row p, which a deleted player may no longer have.
func playerColumns(id string) string {
	return id + `, coalesce(p.name, ''), p.password_hash IS NOT NULL, p.gone IS 'deleted' OR p.id IS NULL AND ` + id + ` > 0,
		p.host IS TRUE, p.name_locked IS TRUE, p.suspended IS TRUE, p.private IS TRUE`
}

func (p *Player) fields() []any {
	return []any{&p.ID, &p.Name, &p.Account, &p.Deleted, &p.Host, &p.NameLocked, &p.Suspended, &p.Private}
}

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
	return playerByID(ctx, s.read, id)
}

func playerByID(ctx context.Context, q querier, id game.PlayerID) (Player, error) {
	return one(ctx, q, (*Player).fields, `SELECT `+playerColumns("?1")+` FROM (SELECT 1) LEFT JOIN players p ON p.id = ?1`, id)
}

// SetPrivate keeps a player off public pages, or lets them be shown again.
func (s *Store) SetPrivate(ctx context.Context, id game.PlayerID, private bool) error {
	return s.exec(ctx, `UPDATE players SET private = ? WHERE id = ?`, private, id)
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
	// KnownAs is their name, or for a guest who has none, the last that they had in a room.
	KnownAs string
}

const knownAs = `coalesce(p.name, (SELECT name FROM standings WHERE player_id = p.id AND name <> '' ORDER BY evening_id DESC), '')`

// listings lists the players that a condition picks, from an offset. A limit of -1 is none.
func (s *Store) listings(ctx context.Context, offset, limit int, where string, args ...any) ([]Listing, error) {
	return all(ctx, s.read, func(l *Listing) []any { return append(l.fields(), &l.Games, fromMillis{&l.Created}, &l.KnownAs) }, `
		SELECT `+playerColumns("p.id")+`, (SELECT coalesce(sum(played), 0) FROM tallies WHERE player_id = p.id AND game = ''), created_at, `+knownAs+`
		FROM players p WHERE `+where+` ORDER BY name IS NULL, name_key, id LIMIT ? OFFSET ?`, append(args, limit, offset)...)
}

// NamedPlayers lists every account and named guest.
func (s *Store) NamedPlayers(ctx context.Context) ([]Listing, error) {
	return s.listings(ctx, 0, -1, `name IS NOT NULL`)
}

// SearchPlayers lists some of those who have a text in their name, however it is spelt, or had it in a room.
func (s *Store) SearchPlayers(ctx context.Context, text string, offset, limit int) ([]Listing, error) {
	return s.listings(ctx, offset, limit, `name IS NOT NULL AND instr(likeness, ?)
		OR id IN (SELECT player_id FROM standings WHERE name <> '' AND instr(lower(name), lower(trim(?))))`, identity.LikenessOfText(text), text)
}

// Listing finds a player who is not gone.
func (s *Store) Listing(ctx context.Context, id game.PlayerID) (Listing, error) {
	found, err := s.listings(ctx, 0, 1, `gone IS NULL AND id = ?`, id)
	if len(found) == 0 {
		return Listing{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], err
}

// Guests lists the guests who belong to a browser, seated or not.
func (s *Store) Guests(ctx context.Context, browser string) ([]Listing, error) {
	return s.listings(ctx, 0, -1, `browser = ?`, browser)
}
