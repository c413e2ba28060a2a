package store

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// AllGames stands for every game in a filter or a tally.
const AllGames game.ID = ""

// Game is a finished game.
type Game struct {
	// Key orders games by when they finished, for paging. ID is the public one.
	Key      int64
	ID       string
	Game     game.ID
	Opponent game.Opponent
	Ending   game.Ending
	// Why says how it ended.
	Why      phrase.Message
	Assisted bool
	Ended    time.Time
	Length   time.Duration
	Seats    []Seat
	// Options is what the game was played with.
	Options game.Options
}

// Seat is one player's part in a finished game.
type Seat struct {
	Player
	game.Score
	// RatingGain is nil unless the game was rated.
	RatingGain *float64
	// Number is what a nameless player was called at the table, if not by the seat.
	Number int
	// Alias is what they were called in a room.
	Alias string
}

// SeatOf returns a player's seat in the game, or Nobody.
func (g Game) SeatOf(id game.PlayerID) game.Seat {
	for i, s := range g.Seats {
		if s.ID == id {
			return game.Seat(i + 1)
		}
	}
	return game.Nobody
}

func (g Game) seatsOf(id game.PlayerID) (n int) {
	for _, s := range g.Seats {
		if s.ID == id {
			n++
		}
	}
	return n
}

// Filter picks from a player's games. Zero fields pick everything.
type Filter struct {
	Player  game.PlayerID
	Game    game.ID
	Rival   game.PlayerID
	Outcome game.Outcome
	// Before is the Key of the last game on the previous page.
	Before int64
}

// Games returns up to limit of a player's games, newest first.
func (s *Store) Games(ctx context.Context, f Filter, limit int) ([]Game, error) {
	if f.Before == 0 {
		f.Before = math.MaxInt64
	}
	return findGames(ctx, s.read, `
		SELECT game_id FROM seats mine INDEXED BY seats_by_player
		WHERE player_id = ?1 AND player_id > 0 AND game_id < ?2 AND ?3 IN ('', game) AND ?4 IN ('', outcome)
		AND (?5 = 0 OR EXISTS (SELECT 1 FROM seats WHERE game_id = mine.game_id AND player_id = ?5))
		GROUP BY game_id ORDER BY game_id DESC LIMIT ?6`,
		f.Player, f.Before, f.Game, f.Outcome, f.Rival, limit)
}

// EachGame calls use with a player's games, newest first. It reads a page at a time, so that a
// slow download holds no connection.
func (s *Store) EachGame(ctx context.Context, f Filter, use func(Game) error) error {
	for {
		games, err := s.Games(ctx, f, 500)
		if err != nil || len(games) == 0 {
			return err
		}
		for _, g := range games {
			if err := use(g); err != nil {
				return err
			}
			f.Before = g.Key
		}
	}
}

// findGames reads the games whose ids a query selects, newest first.
func findGames(ctx context.Context, q querier, ids string, args ...any) ([]Game, error) {
	type row struct {
		game    Game
		seat    Seat
		length  int64
		options []byte
		// Format 1 has an English reason in place of why.
		why, reason string
	}
	rows, err := all(ctx, q, func(r *row) []any {
		g := &r.game
		return append(r.seat.fields(), fromJSON{&r.seat.Score}, &r.seat.RatingGain, &r.seat.Number, &r.seat.Alias,
			&g.Key, &g.ID, &g.Game, &g.Opponent, &g.Ending, &r.why, &r.reason, &g.Assisted, fromMillis{&g.Ended}, &r.length, &r.options)
	}, `
		SELECT `+playerColumns("s.player_id")+`, s.score, s.rating_gain, s.number, s.alias,
			g.id, g.public_id, g.game, g.opponent, g.ending, g.why, g.reason, g.assisted, g.ended_at, g.length_ms, t.options
		FROM games g JOIN seats s ON s.game_id = g.id LEFT JOIN players p ON p.id = s.player_id
		LEFT JOIN tapes t ON t.game_id = g.id AND s.seat = 1
		WHERE g.id IN (`+ids+`) ORDER BY g.id DESC, s.seat`, args...)

	var games []Game
	for _, r := range rows {
		if len(games) == 0 || games[len(games)-1].Key != r.game.Key {
			r.game.Length = time.Duration(r.length) * time.Millisecond
			r.game.Why = phrase.Parse(r.why).Or(phrase.Literal(r.reason))
			_ = json.Unmarshal(r.options, &r.game.Options) // a result stands without them
			games = append(games, r.game)
		}
		last := &games[len(games)-1]
		last.Seats = append(last.Seats, r.seat)
	}
	return games, err
}

// Replay returns a finished game by its public id, with what is needed to play it again.
func (s *Store) Replay(ctx context.Context, id string) (Game, game.Tape, error) {
	g, err := s.Game(ctx, id)
	if err != nil {
		return Game{}, game.Tape{}, err
	}
	tape, err := s.Tape(ctx, g)
	return g, tape, err
}

// Game finds a finished game by its public id.
func (s *Store) Game(ctx context.Context, id string) (Game, error) {
	games, err := findGames(ctx, s.read, `SELECT id FROM games WHERE public_id = ?`, id)
	if len(games) == 0 {
		return Game{}, cmp.Or(err, ErrNotFound)
	}
	return games[0], err
}

// Tape returns what is needed to play a finished game again.
func (s *Store) Tape(ctx context.Context, g Game) (game.Tape, error) {
	var seed, log []byte
	var clock int64
	tape, err := one(ctx, s.read, func(t *game.Tape) []any { return []any{&t.Version, fromJSON{&t.Options}, &seed, &log, &clock} },
		`SELECT rules_version, options, seed, log, clock_ms FROM tapes WHERE game_id = ?`, g.Key)
	copy(tape.Seed[:], seed)
	tape.Game = g.Game
	tape.Log = log
	tape.Clock = time.Duration(clock) * time.Millisecond
	return tape, err
}
