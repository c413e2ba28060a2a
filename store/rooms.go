package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/queue"
)

// SaveRoom stores a live room, or with no state removes it, together with any standings.
func (s *Store) SaveRoom(ctx context.Context, code string, state []byte, evening *game.Evening) error {
	return s.transactAs(ctx, queue.ForPlay, func(tx *transaction) error {
		if state == nil {
			tx.exec(`DELETE FROM live_rooms WHERE code = ?`, code)
		} else {
			tx.exec(`INSERT INTO live_rooms VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state`, code, state)
		}
		if evening != nil {
			return tx.saveEvening(*evening)
		}
		return nil
	})
}

// saveEvening dates an evening by the last time that a game was added to it.
func (tx *transaction) saveEvening(e game.Evening) error {
	games, lines := 0, e.Standings
	for _, line := range lines {
		games += line.Games
	}
	tx.exec(`INSERT INTO evenings (public_id, ended_at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET ended_at = ?2
		WHERE ?3 > (SELECT sum(games) FROM standings WHERE evening_id = id)`, e.ID, time.Now().UnixMilli(), games)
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
		return []any{&r.ID, fromMillis{&r.Ended}, &r.Player, &r.Name, &r.hosted, &r.Place, &r.Points, &r.Games, &r.Wins, &r.Titles}
	}, `SELECT public_id, ended_at, coalesce(player_id, 0), name, hosted, place, points, games, wins, titles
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
