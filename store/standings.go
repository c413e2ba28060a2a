package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"slapjack/game"
)

// Placed is a member's line in a group's standings.
type Placed struct {
	Member
	Place, Wins, Games int
}

// Standings ranks a group's members by games won, then by fewer games played. Equals share a place, and stay in their given order.
func (s *Store) Standings(ctx context.Context, id game.GroupID, members []Member, period Period, g game.ID) ([]Placed, error) {
	totals, err := all(ctx, s.read, func(p *Placed) []any { return []any{&p.ID, &p.Wins, &p.Games} }, `
		SELECT player_id, sum(wins), sum(games) FROM group_totals WHERE group_id = ? AND period = ? AND ? IN ('', game) GROUP BY player_id`, id, period, g)
	byPlayer := map[game.PlayerID]Placed{}
	for _, t := range totals {
		byPlayer[t.ID] = t
	}
	lines := make([]Placed, len(members))
	for i, m := range members {
		lines[i] = byPlayer[m.ID]
		lines[i].Member = m
	}
	better := func(a, b Placed) int { return cmp.Or(b.Wins-a.Wins, a.Games-b.Games) }
	slices.SortStableFunc(lines, better)
	for i := range lines {
		lines[i].Place = i + 1
		if i > 0 && better(lines[i-1], lines[i]) == 0 {
			lines[i].Place = lines[i-1].Place
		}
	}
	return lines, err
}

// Pair is a player and a rival.
type Pair struct{ Player, Rival game.PlayerID }

// Crosstable has the lifetime record of some players against some rivals, as in head to head.
func (s *Store) Crosstable(ctx context.Context, players, rivals []game.PlayerID, g game.ID) (map[Pair]Score, error) {
	type row struct {
		Pair
		Score
	}
	// Naming every kind of opponent lets SQLite go straight to each pair.
	rows, err := all(ctx, s.read, func(r *row) []any { return append(r.fields(), &r.Player, &r.Rival) }, `
		SELECT sum(r.wins), sum(r.losses), sum(r.draws), sum(r.played), r.player_id, rival_id
		FROM tallies t CROSS JOIN json_each(?2) rival CROSS JOIN rivalries r
		WHERE t.player_id IN (SELECT value FROM json_each(?1)) AND t.game = ?3
		AND (r.player_id, r.game, r.opponent, r.rival_id) = (t.player_id, t.game, t.opponent, rival.value)
		GROUP BY r.player_id, rival_id`, idList(players), idList(rivals), g)
	records := map[Pair]Score{}
	for _, r := range rows {
		records[r.Pair] = r.Score
	}
	return records, err
}

// GroupGames returns up to limit of the games that count for a group, newest first.
func (s *Store) GroupGames(ctx context.Context, id game.GroupID, g game.ID, limit int) ([]Game, error) {
	if g == AllGames {
		return findGames(ctx, s.read, `SELECT DISTINCT game_id FROM group_seats WHERE group_id = ? ORDER BY game_id DESC LIMIT ?`, id, limit)
	}
	return findGames(ctx, s.read, `SELECT DISTINCT game_id FROM group_seats WHERE group_id = ? AND game = ? ORDER BY game_id DESC LIMIT ?`, id, g, limit)
}

// Record is the best value that anyone in a group has, and who has it.
type Record struct {
	Holder game.PlayerID
	Value  int
	// GameID is the public id of the game in which it was set, if that is known.
	GameID string
}

func (r *Record) fields() []any { return []any{&r.Holder, &r.Value, &r.GameID} }

// FastestSlap is in milliseconds, in the games of one kind that count for a group. Without one, it returns ErrNotFound.
func (s *Store) FastestSlap(ctx context.Context, id game.GroupID, g game.ID) (Record, error) {
	return one(ctx, s.read, (*Record).fields, `
		SELECT player_id, fastest, public_id FROM group_seats s CROSS JOIN games ON id = game_id
		WHERE group_id = ? AND s.game = ? AND fastest IS NOT NULL ORDER BY fastest, game_id LIMIT 1`, id, g)
}

// LongestStreak is the most wins in a row that a shared member has had against people, or ErrNotFound.
func (s *Store) LongestStreak(ctx context.Context, id game.GroupID, g game.ID) (Record, error) {
	return one(ctx, s.read, (*Record).fields, `
		SELECT player_id, best_streak, '' FROM members CROSS JOIN tallies USING (player_id)
		WHERE group_id = ? AND shared AND game = ? AND opponent IN (?, ?) AND best_streak > 1 ORDER BY best_streak DESC, player_id LIMIT 1`, id, g, game.Here, game.Online)
}

// BestFigure is the best that a shared member has done at a figure that is Lowest or Highest, or ErrNotFound.
func (s *Store) BestFigure(ctx context.Context, id game.GroupID, g game.ID, f game.Figure) (Record, error) {
	return one(ctx, s.read, (*Record).fields, `
		SELECT player_id, iif(?4, lowest, highest) AS best, '' FROM members CROSS JOIN measures USING (player_id)
		WHERE group_id = ?1 AND shared AND game = ?2 AND measure = ?3 AND best > 0 ORDER BY iif(?4, best, -best), player_id LIMIT 1`,
		id, g, f.Measure, f.Summary == game.Lowest)
}

// GroupEvenings returns up to limit of a group's game nights or lessons, newest first.
func (s *Store) GroupEvenings(ctx context.Context, id game.GroupID, limit int) ([]game.Evening, error) {
	return s.findEvenings(ctx, `SELECT id FROM evenings WHERE group_id = ? ORDER BY id DESC LIMIT ?`, id, limit)
}

// Part is what a report needs of one member's seat in one game.
type Part struct {
	Player game.PlayerID `json:"-"`
	// Key tells one game from another. Evening is that of the room it was played in, if any.
	Key     int64   `json:"-"`
	Game    game.ID `json:"-"`
	Evening string  `json:"-"`

	Outcome   game.Outcome    `json:"outcome"`
	Reactions []time.Duration `json:"reactions"`
	Slaps     game.Slaps      `json:"slaps"`
}

// Parts lists the members' seats in the games that count for a group, and in all others that were played in its rooms.
// Given an evening, it lists only that one's.
func (s *Store) Parts(ctx context.Context, id game.GroupID, evening string) ([]Part, error) {
	return all(ctx, s.read, func(p *Part) []any { return []any{&p.Player, &p.Key, &p.Game, &p.Evening, fromJSON{p}} }, `
		SELECT player_id, g.id, g.game, coalesce(evening, ''), score FROM games g CROSS JOIN seats ON game_id = g.id
		WHERE +player_id IN (SELECT player_id FROM members WHERE group_id = ?1) AND g.id IN (
			SELECT game_id FROM group_seats WHERE group_id = ?1 AND ?2 = ''
			UNION SELECT games.id FROM evenings e JOIN games ON evening = e.public_id WHERE group_id = ?1 AND ?2 IN ('', e.public_id))`, id, evening)
}
