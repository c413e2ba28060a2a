package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/queue"
)

// SaveRoom stores a live room, or with no state removes it, together with any standings and the faces that it has lent.
func (s *Store) SaveRoom(ctx context.Context, r game.SavedRoom) error {
	return s.transactAs(ctx, queue.ForPlay, func(tx *transaction) error {
		if r.State == nil {
			tx.exec(`DELETE FROM live_rooms WHERE code = ?`, r.Code)
		} else {
			tx.exec(`INSERT INTO live_rooms VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state`, r.Code, r.State)
		}
		if r.Group != 0 {
			tx.saveLoans(r)
		}
		if r.Evening != nil {
			return tx.saveEvening(*r.Evening)
		}
		return nil
	})
}

func (tx *transaction) saveLoans(r game.SavedRoom) {
	if r.LoansLast {
		tx.exec(`UPDATE OR REPLACE loans SET room = '' WHERE room = ?`, r.Code)
		return
	}
	const lent = `SELECT value ->> 'Browser' AS browser, value ->> 'Player' AS player_id FROM json_each(?2) WHERE type = 'object'`
	loans := tx.json(r.Loans)
	ended, err := all(tx.ctx, tx, column[string], `SELECT browser FROM loans WHERE room = ?1 AND (browser, player_id) NOT IN (`+lent+`)`, r.Code, loans)
	tx.err = errors.Join(tx.err, err)
	tx.exec(`DELETE FROM loans WHERE room = ?1 AND (browser, player_id) NOT IN (`+lent+`)`, r.Code, loans)
	for _, browser := range ended {
		tx.exec(`DELETE FROM chairs WHERE browser = ?1 AND player_id NOT IN (SELECT player_id FROM pickable WHERE browser = ?1)`, browser)
	}
	tx.exec(`INSERT OR IGNORE INTO loans SELECT browser, player_id, group_id, ?1 FROM (`+lent+`) JOIN members USING (player_id)
		WHERE group_id = ?3`, r.Code, loans, r.Group)
}

// saveEvening dates an evening by the last time that a game was added to it.
func (tx *transaction) saveEvening(e game.Evening) error {
	games, lines := 0, e.Standings
	for _, line := range lines {
		games += line.Games
	}
	tx.exec(`INSERT INTO evenings (public_id, ended_at, group_id) VALUES (?1, ?2, (SELECT id FROM groups WHERE id = ?4)) ON CONFLICT DO UPDATE SET ended_at = ?2
		WHERE ?3 > (SELECT sum(games) FROM standings WHERE evening_id = id)`, e.ID, time.Now().UnixMilli(), games, e.Group)
	id, err := one(tx.ctx, tx, column[int64], `SELECT id FROM evenings WHERE public_id = ?`, e.ID)
	for _, host := range e.Hosts {
		if !slices.ContainsFunc(lines, func(line game.Standing) bool { return line.Player == host }) {
			lines = append(lines, game.Standing{Player: host})
		}
	}
	tx.exec(`DELETE FROM standings WHERE evening_id = ?`, id)
	for i, l := range lines {
		tx.exec(`INSERT INTO standings SELECT ?, ?, p.id, iif(p.id IS NULL, '', ?), ?, ?, ?, ?, ?, ?
			FROM (SELECT 1) LEFT JOIN players p ON p.id = ? AND p.gone IS NULL`,
			id, i, l.Name, slices.Contains(e.Hosts, l.Player), l.Place, l.Points, l.Games, l.Wins, l.Titles, l.Player)
	}
	return err
}

// leaveEvenings takes a player's name from all standings, and removes those that have no one left.
func (tx *transaction) leaveEvenings(id game.PlayerID) {
	tx.exec(`DELETE FROM evenings WHERE id IN (SELECT evening_id FROM standings WHERE player_id = ?1)
		AND NOT EXISTS (SELECT 1 FROM standings WHERE evening_id = id AND player_id <> ?1)`, id)
	tx.exec(`UPDATE standings SET player_id = NULL, name = '' WHERE player_id = ?`, id)
}

// LoadRooms returns what SaveRoom has kept of live rooms.
func (s *Store) LoadRooms(ctx context.Context) ([][]byte, error) {
	return all(ctx, s.read, column[[]byte], `SELECT state FROM live_rooms`)
}

// Scores returns those of a finished game, or none if no such game is stored.
func (s *Store) Scores(ctx context.Context, gameID string) ([]game.Score, error) {
	return all(ctx, s.read, func(score *game.Score) []any { return []any{fromJSON{score}} },
		`SELECT score FROM seats WHERE game_id = (SELECT id FROM games WHERE public_id = ?) ORDER BY seat`, gameID)
}

// Evening returns the standings with a public id.
func (s *Store) Evening(ctx context.Context, id string) (game.Evening, error) {
	evenings, err := s.findEvenings(ctx, `SELECT id FROM evenings WHERE public_id = ?`, id)
	if len(evenings) == 0 {
		return game.Evening{}, cmp.Or(err, ErrNotFound)
	}
	return evenings[0], err
}

// Evenings returns up to limit of those that a player played in or hosted, newest first.
func (s *Store) Evenings(ctx context.Context, player game.PlayerID, limit int) ([]game.Evening, error) {
	return s.findEvenings(ctx, `SELECT evening_id FROM standings WHERE player_id = ? ORDER BY evening_id DESC LIMIT ?`, player, limit)
}

func (s *Store) findEvenings(ctx context.Context, ids string, args ...any) (evenings []game.Evening, err error) {
	type row struct {
		game.Evening
		game.Standing
		hosted bool
	}
	rows, err := all(ctx, s.read, func(r *row) []any {
		return []any{&r.ID, fromMillis{&r.Ended}, &r.Group, &r.Player, &r.Name, &r.hosted, &r.Place, &r.Points, &r.Games, &r.Wins, &r.Titles}
	}, `SELECT public_id, ended_at, coalesce(group_id, 0), coalesce(player_id, 0), name, hosted, place, points, games, wins, titles
		FROM evenings JOIN standings ON evening_id = id WHERE id IN (`+ids+`) ORDER BY id DESC, line`, args...)
	for _, r := range rows {
		if len(evenings) == 0 || evenings[len(evenings)-1].ID != r.ID {
			evenings = append(evenings, r.Evening)
		}
		e := &evenings[len(evenings)-1]
		if r.hosted && r.Player != 0 {
			e.Hosts = append(e.Hosts, r.Player)
		}
		if r.Place > 0 {
			e.Standings = append(e.Standings, r.Standing)
		}
	}
	return evenings, err
}
