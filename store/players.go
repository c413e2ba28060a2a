package store

import (
	"context"
	"errors"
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

const playerColumns = `coalesce(p.name, ''), p.password_hash IS NOT NULL, p.gone IS 'deleted'`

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

// Chair is a place at a browser: 0 for its first player, 1 for a second at the same keyboard.
type Chair int

// Chairs holds who sits at a browser. An empty chair has the zero Player.
type Chairs [2]Player

// Chairs returns who sits at a browser.
func (s *Store) Chairs(ctx context.Context, browser string) (Chairs, error) {
	return chairsAt(ctx, s.read, browser)
}

func chairsAt(ctx context.Context, q querier, browser string) (Chairs, error) {
	type row struct {
		chair Chair
		Player
	}
	rows, err := all(ctx, q, func(r *row) []any { return append(r.fields(), &r.chair) },
		`SELECT p.id, `+playerColumns+`, c.chair FROM chairs c JOIN players p ON p.id = c.player_id WHERE c.browser = ?`, browser)
	var chairs Chairs
	for _, r := range rows {
		chairs[r.chair] = r.Player
	}
	return chairs, err
}

// FillChairs returns who sits at a browser, after putting a nameless guest in each of the
// first n chairs that is empty. It writes nothing if none is.
func (s *Store) FillChairs(ctx context.Context, browser string, n int) (Chairs, error) {
	chairs, err := s.Chairs(ctx, browser)
	if err != nil || chairs[0].ID != 0 && chairs[n-1].ID != 0 {
		return chairs, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		if chairs, err = chairsAt(ctx, tx, browser); err != nil {
			return err
		}
		for chair := range Chair(n) {
			if chairs[chair].ID == 0 {
				chairs[chair].ID = tx.seatNamelessGuest(browser, chair)
			}
		}
		return nil
	})
	return chairs, err
}

// seatNamelessGuest prefers a guest who gave up a chair earlier, and so has their wins back.
func (tx *transaction) seatNamelessGuest(browser string, chair Chair) game.PlayerID {
	id, err := one(tx.ctx, tx, column[game.PlayerID], `
		SELECT id FROM players WHERE browser = ?1 AND name IS NULL
		AND id NOT IN (SELECT player_id FROM chairs WHERE browser = ?1) ORDER BY id LIMIT 1`, browser)
	if errors.Is(err, ErrNotFound) {
		id, err = tx.addGuest(browser), nil
	}
	tx.err = errors.Join(tx.err, err)
	tx.sit(browser, chair, id)
	return id
}

func (tx *transaction) addGuest(browser string) game.PlayerID {
	return game.PlayerID(tx.exec(`INSERT INTO players (browser, created_at) VALUES (?, ?)`, browser, time.Now().UnixMilli()))
}

func (tx *transaction) sit(browser string, chair Chair, id game.PlayerID) {
	tx.exec(`INSERT OR REPLACE INTO chairs (browser, chair, player_id, sat_at) VALUES (?, ?, ?, ?)`, browser, chair, id, time.Now().UnixMilli())
}

// Wins returns a player's lifetime wins at a game.
func (s *Store) Wins(ctx context.Context, id game.PlayerID, g game.ID) (int, error) {
	return one(ctx, s.read, column[int], `SELECT coalesce(sum(wins), 0) FROM tallies WHERE player_id = ? AND game = ?`, id, g)
}
