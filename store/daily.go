package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"slapjack/game"
)

// Day is a date in the server's time zone: 2026-03-01.
type Day string

// Today is the day of the daily challenge.
func Today() Day { return Day(time.Now().Format(time.DateOnly)) }

// Time is the day's start, or the zero time if it is no date.
func (d Day) Time() time.Time {
	t, _ := time.ParseInLocation(time.DateOnly, string(d), time.Local)
	return t
}

// Plus is a later day, or an earlier one. It goes by noon, since some days have no midnight.
func (d Day) Plus(days int) Day {
	return Day(d.Time().Add(12*time.Hour).AddDate(0, 0, days).Format(time.DateOnly))
}

// DailySeed returns a day's seed for a game. It is drawn at random, when the day first needs one.
func (s *Store) DailySeed(ctx context.Context, day Day, g game.ID) (game.Seed, error) {
	find := func() ([]byte, error) {
		return one(ctx, s.read, column[[]byte], `SELECT seed FROM daily_seeds WHERE day = ?`, day)
	}
	secret, err := find()
	if errors.Is(err, ErrNotFound) {
		fresh := game.NewSeed()
		if err = s.exec(ctx, `INSERT OR IGNORE INTO daily_seeds VALUES (?, ?)`, day, fresh[:]); err == nil {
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
	}, `SELECT `+playerColumns("p.id")+`, day, t.game, started_at, code, t.public_id, g.id IS NOT NULL, progress,
			coalesce(points, (SELECT score ->> '$.measures.`+string(game.DailyPoints)+`' FROM seats WHERE game_id = g.id AND seat = 1)),
			coalesce(g.length_ms, took_ms) * 1000000
		FROM daily_tries t JOIN players p ON p.id = t.player_id LEFT JOIN games g ON g.public_id = t.public_id WHERE `+where, args...)
}

// Try returns the zero Try if the player has not begun one.
func (s *Store) Try(ctx context.Context, day Day, g game.ID, player game.PlayerID) (Try, error) {
	found, err := findTries(ctx, s.read, `day = ? AND t.game = ? AND player_id = ?`, day, g, player)
	return append(found, Try{})[0], err
}

// Tries lists everyone's on a day.
func (s *Store) Tries(ctx context.Context, day Day) ([]Try, error) {
	return findTries(ctx, s.read, `day = ?`, day)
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
			days, last = days+1, t.Day
		}
	}
	return days
}

// Sealed tells whether a game's moves would give away a challenge that is still being played.
func (g Game) Sealed() bool { return Day(g.Options.Day) >= Today() }
