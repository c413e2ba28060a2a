package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"slapjack/game"
)

// Period is a week or a month in the server's time zone, or AllTime.
type Period string

// AllTime has every game.
const AllTime Period = ""

// WeekOf is the week, from Monday, that a moment is in.
func WeekOf(t time.Time) Period {
	year, week := t.In(Zone()).ISOWeek()
	return Period(fmt.Sprintf("%d-W%02d", year, week))
}

// MonthOf is the month that a moment is in.
func MonthOf(t time.Time) Period { return Period(t.In(Zone()).Format("2006-01")) }

// countingSeats selects the members' seats of the game ?1, for each group that has at least two of them.
// Format 1 let one account take two seats. It is credited with neither.
const countingSeats = `
	SELECT * FROM (
		SELECT group_id, player_id, game, outcome, score, count(*) OVER (PARTITION BY group_id) AS together
		FROM seats CROSS JOIN members USING (player_id) WHERE game_id = ?1 GROUP BY group_id, player_id HAVING count(*) = 1
	) WHERE together >= 2`

// countForGroups adds a game to the totals of the groups that it counts for, unless they have it already.
func (tx *transaction) countForGroups(gameKey int64, ended time.Time) {
	tx.exec(`
		INSERT INTO group_seats SELECT group_id, ?1, player_id, game, ?2, ?3, outcome = 'win',
			(SELECT min(value) / 1000000 FROM json_each(score, '$.reactions'))
		FROM (`+countingSeats+`) WHERE TRUE ON CONFLICT DO NOTHING`, gameKey, WeekOf(ended), MonthOf(ended))
}

// recountForGroups follows a change in who played a game, or in the groups that they are in.
func (tx *transaction) recountForGroups(gameKey int64, ended time.Time) {
	tx.exec(`DELETE FROM group_seats WHERE game_id = ?1 AND (group_id, player_id) NOT IN (SELECT group_id, player_id FROM (`+countingSeats+`))`, gameKey)
	tx.countForGroups(gameKey, ended)
}

// finishRecounts brings the totals up to date after players have joined or left groups, even if whoever asked has gone.
func (s *Store) finishRecounts(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	for {
		waiting, err := one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM recounts)`)
		if !waiting {
			return err
		}
		if err := s.transact(ctx, (*transaction).advanceRecount); err != nil {
			return err
		}
	}
}

// advanceRecount takes on the next few games of one player.
func (tx *transaction) advanceRecount() error {
	player, err := one(tx.ctx, tx, column[game.PlayerID], `SELECT player_id FROM recounts LIMIT 1`)
	if errors.Is(err, ErrNotFound) {
		return nil // another request has finished them
	}
	if err != nil {
		return err
	}
	games, err := all(tx.ctx, tx, func(g *Game) []any { return []any{&g.Key, fromMillis{&g.Ended}} }, `
		SELECT id, ended_at FROM seats INDEXED BY seats_by_player JOIN games ON id = game_id
		WHERE player_id = ?1 AND player_id > 0 AND game_id > (SELECT done_to FROM recounts WHERE player_id = ?1)
		ORDER BY game_id LIMIT ?2`, player, gamesAtOnce)
	for _, g := range games {
		tx.recountForGroups(g.Key, g.Ended)
	}
	if len(games) < gamesAtOnce {
		tx.exec(`DELETE FROM recounts WHERE player_id = ?`, player)
	} else {
		tx.exec(`UPDATE recounts SET done_to = ? WHERE player_id = ?`, games[len(games)-1].Key, player)
	}
	return err
}

// changeMembers is transact for a change in who is in a group. It returns when the totals are right.
func (s *Store) changeMembers(ctx context.Context, change func(*transaction) error) error {
	if err := s.transact(ctx, change); err != nil {
		return err
	}
	return s.finishRecounts(ctx)
}
