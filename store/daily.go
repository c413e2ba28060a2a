package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"slapjack/game"
)

// DailySeed returns a day's seed for a game. It is drawn at random, when the day first needs one.
func (s *Store) DailySeed(ctx context.Context, day Day, g game.ID) (game.Seed, error) {
	find := func() ([]byte, error) {
		return one(ctx, s.read, column[[]byte], `SELECT seed FROM daily_seeds WHERE day = ?`, day)
	}
	secret, err := find()
	if errors.Is(err, ErrNotFound) {
		fresh := game.NewSeed()
		err = s.exec(ctx, `INSERT OR IGNORE INTO daily_seeds VALUES (?, ?)`, day, fresh[:])
		if err == nil {
			secret, err = find()
		}
	}
	return sha256.Sum256(append(secret, g...)), err
}

// Try is a player's one go at a day's challenge in one game.
type Try struct {
	Day     Day
	Game    game.ID
	Player  Player
	Started time.Time
	// Code and GameID are those of a try at a table. Played says that its game is stored.
	Code, GameID string
	Played       bool
	// Progress counts the plies of a puzzle.
	Progress int
	// Points is nil unless the try has ended with some, and Took breaks ties.
	Points *int
	Took   time.Duration
}

// Begun is false of the zero Try.
func (t Try) Begun() bool { return t.Day != "" }

// Over tells whether the try has been used.
func (t Try) Over() bool { return t.Played || t.Points != nil }

func findTries(ctx context.Context, q querier, where string, args ...any) ([]Try, error) {
	return all(ctx, q, func(t *Try) []any {
		return append(t.Player.fields(), &t.Day, &t.Game, fromMillis{&t.Started}, &t.Code, &t.GameID, &t.Played, &t.Progress, &t.Points, &t.Took)
	}, `SELECT `+playerColumns("p.id")+`, day, t.game, started_at, code, t.public_id, g.id IS NOT NULL, progress, points, took_ms * 1000000
		FROM daily_tries t JOIN players p ON p.id = t.player_id LEFT JOIN games g ON g.public_id = t.public_id WHERE `+where, args...)
}

// Try returns the zero Try if the player has not begun one.
func (s *Store) Try(ctx context.Context, day Day, g game.ID, player game.PlayerID) (Try, error) {
	found, err := findTries(ctx, s.read, `day = ? AND t.game = ? AND player_id = ?`, day, g, player)
	return append(found, Try{})[0], err
}

// Contest is how the tries of one day and game are ranked. Of equals, the quicker is ahead.
type Contest struct {
	Day  Day
	Game game.ID
	// Fewest says that fewer points are better. Puzzle says that a try without points has no place.
	Fewest, Puzzle bool
}

// Places tells whether a try has earned a place.
func (c Contest) Places(t Try) bool { return t.Points != nil && (!c.Puzzle || *t.Points > 0) }

// score is an SQL expression that is lowest for the best try. Each of the two has an index.
func (c Contest) score() string {
	if c.Fewest {
		return "points"
	}
	return "-points"
}

// BestTries lists up to limit of those that have earned a place, best first.
func (s *Store) BestTries(ctx context.Context, c Contest, limit int) ([]Try, error) {
	tries, err := findTries(ctx, s.read, `day = ? AND t.game = ? AND points IS NOT NULL ORDER BY `+c.score()+`, took_ms, started_at, player_id LIMIT ?`, c.Day, c.Game, limit)
	return slices.DeleteFunc(tries, func(t Try) bool { return !c.Places(t) }), err
}

// PlaceOf is the place of a try that has earned one, from 1.
func (s *Store) PlaceOf(ctx context.Context, c Contest, t Try) (int, error) {
	score := *t.Points
	if !c.Fewest {
		score = -score
	}
	return one(ctx, s.read, column[int], `
		SELECT count(*) FROM daily_tries WHERE day = ?1 AND game = ?2 AND points IS NOT NULL
		AND `+c.score()+` <= ?3 AND (`+c.score()+`, took_ms, started_at, player_id) <= (?3, ?4, ?5, ?6)`,
		c.Day, c.Game, score, t.Took.Milliseconds(), t.Started.UnixMilli(), t.Player.ID)
}

// finishTry gives the try that a game belongs to its points and its time.
func (tx *transaction) finishTry(r game.Record) {
	var points *int
	if earned, ok := r.Result.Scores[0].Measures[game.DailyPoints]; ok {
		points = &earned
	}
	tx.exec(`UPDATE daily_tries SET points = ?, took_ms = ? WHERE public_id = ?`, points, r.Length.Milliseconds(), r.ID)
}

// takeOverTries gives an account today's tries of the guest whose chair it takes, and of a nameless guest in the
// first chair. So nobody looks at a challenge as a guest, and then signs in for a second try. The account's own try stands.
func (tx *transaction) takeOverTries(before Chairs, chair Chair, account game.PlayerID) {
	for place, p := range before {
		if p.Kept && (Chair(place) == chair || place == 0 && p.Name == "") {
			tx.exec(`UPDATE OR IGNORE daily_tries SET player_id = ? WHERE player_id = ? AND day = ?
				AND player_id NOT IN (SELECT player_id FROM members)`, account, p.ID, Today())
		}
	}
}

// TriesOf lists all of a player's, the latest first.
func (s *Store) TriesOf(ctx context.Context, player game.PlayerID) ([]Try, error) {
	return findTries(ctx, s.read, `player_id = ? ORDER BY day DESC`, player)
}

// BeginTry stores a try, in place of one at a table that came to nothing, and returns the player's.
func (s *Store) BeginTry(ctx context.Context, t Try) (Try, error) {
	err := s.exec(ctx, `INSERT INTO daily_tries (day, game, player_id, code, public_id, started_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET code = ?4, public_id = ?5, started_at = ?6
		WHERE code <> '' AND NOT EXISTS (SELECT 1 FROM games WHERE games.public_id = daily_tries.public_id)`,
		t.Day, t.Game, t.Player.ID, t.Code, t.GameID, time.Now().UnixMilli())
	if err != nil {
		return t, err
	}
	return s.Try(ctx, t.Day, t.Game, t.Player.ID)
}

// SaveTry stores how far a puzzle has come, unless it is over.
func (s *Store) SaveTry(ctx context.Context, t Try) error {
	return s.exec(ctx, `UPDATE daily_tries SET progress = ?, points = ?, took_ms = ? - started_at WHERE day = ? AND game = ? AND player_id = ? AND points IS NULL`,
		t.Progress, t.Points, time.Now().UnixMilli(), t.Day, t.Game, t.Player.ID)
}

// Streak counts the days in a row on which a player has finished a try, up to today or yesterday.
func Streak(latestFirst []Try) (days int) {
	last := Today().Plus(1)
	for _, t := range latestFirst {
		if t.Over() && (t.Day == last.Plus(-1) || days == 0 && t.Day == last.Plus(-2)) {
			days++
			last = t.Day
		}
	}
	return days
}

// Sealed tells whether a game's moves would give away a challenge that is still being played.
func (g Game) Sealed() bool { return Day(g.Options.Day) >= Today() }
