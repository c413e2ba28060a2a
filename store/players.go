package store

import (
	"context"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Player is a guest, an account, a bot, or someone who is gone.
type Player struct {
	ID game.PlayerID
	// Name is empty for anyone who has none.
	Name string
	game.Badge
	// Number is what a player without a name is called by.
	Number  int
	Account bool
	Deleted bool
	// Host may run the site. Private is kept off public pages.
	Host, NameLocked, Suspended, Private bool
	// Kept and Picked are set only for the players at a browser. A guest who is Kept is that browser's
	// own, to rename, hand on or delete. Picked is an account that is not signed in there, so its Account and Host are false.
	Kept, Picked bool
	// Hidden stands in for someone whose name the reader may not see.
	Hidden bool
}

// Called is what a player, a bot or someone who is gone is called. It is zero for one who has no name.
func (p Player) Called() phrase.Message {
	level, bot := p.Bot()
	switch {
	case bot:
		return game.BotName(level, 1)
	case p.Deleted:
		return game.DeletedName
	case p.Hidden:
		return game.PrivateName
	default:
		return phrase.Literal(p.Name)
	}
}

// Unlisted tells whether public pages leave the player out.
func (p Player) Unlisted() bool { return p.Private || p.Suspended }

// listable is the opposite of Unlisted, in SQL.
const listable = `NOT (private OR suspended)`

// playerColumns selects a Player by its id and the row p, which a deleted player may no longer have.
func playerColumns(id string) string {
	return id + `, coalesce(p.name, ''), p.password_hash IS NOT NULL, p.gone IS 'deleted' OR p.id IS NULL AND ` + id + ` > 0,
		p.host IS TRUE, p.name_locked IS TRUE, p.suspended IS TRUE, p.private IS TRUE,
		coalesce(p.emblem, ''), coalesce(p.colour, 0), coalesce(p.number, 1)`
}

func (p *Player) fields() []any {
	return []any{&p.ID, &p.Name, &p.Account, &p.Deleted, &p.Host, &p.NameLocked, &p.Suspended, &p.Private, &p.Emblem, &p.Colour, &p.Number}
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
	return s.exec(ctx, `UPDATE players SET private = ?1, private_since = iif(?1, ?2, NULL) WHERE id = ?3 AND private <> ?1`, private, time.Now().UnixMilli(), id)
}

// SetBadge changes a player's emblem and colour, or whichever of them is set.
func (s *Store) SetBadge(ctx context.Context, id game.PlayerID, b game.Badge) error {
	return s.exec(ctx, `UPDATE players SET emblem = iif(?1 = '', emblem, ?1), colour = iif(?2 = 0, colour, ?2) WHERE id = ?3`, b.Emblem, b.Colour, id)
}

// Wins returns a player's lifetime wins at a game.
func (s *Store) Wins(ctx context.Context, id game.PlayerID, g game.ID) (int, error) {
	return one(ctx, s.read, column[int], `SELECT coalesce(sum(wins), 0) FROM tallies WHERE player_id = ? AND game = ?`, id, g)
}
