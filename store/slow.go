package store

import (
	"context"
	"errors"
	"time"

	"slapjack/game"
)

func (tx *transaction) saveSlowTable(code string, t game.SlowTable, state []byte) {
	if state == nil {
		tx.exec(`DELETE FROM slow_tables WHERE code = ?`, code)
	} else {
		tx.exec(`INSERT OR REPLACE INTO slow_tables VALUES (?, ?, ?, ?, ?, ?, ?)`, code, t.Players[0], t.Players[1], t.Turn, t.Over, t.Due.Milliseconds(), state)
	}
}

func (tx *transaction) saveUptime(uptime time.Duration) {
	tx.exec(`UPDATE site SET uptime_ms = max(uptime_ms, ?)`, uptime.Milliseconds())
}

// Uptime is the clock of games by days, as it was last stored.
func (s *Store) Uptime(ctx context.Context) (time.Duration, error) {
	return one(ctx, s.read, column[time.Duration], `SELECT uptime_ms * 1000000 FROM site`)
}

// LoadSlowTable returns what SaveBatch has kept of a game by days, or nil.
func (s *Store) LoadSlowTable(ctx context.Context, code string) ([]byte, error) {
	state, err := one(ctx, s.read, column[[]byte], `SELECT state FROM slow_tables WHERE code = ?`, code)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return state, err
}

// dueAtOnce is how many are listed. They are picked at random, so that unreadable ones cannot block the rest.
const dueAtOnce = 200

// DueSlowTables lists some whose time has come, and stores the uptime if any table goes by it.
func (s *Store) DueSlowTables(ctx context.Context, uptime time.Duration) ([]string, error) {
	some, err := one(ctx, s.read, column[bool], `SELECT EXISTS (SELECT 1 FROM slow_tables)`)
	if !some {
		return nil, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		tx.saveUptime(uptime)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all(ctx, s.read, column[string], `SELECT code FROM slow_tables WHERE due_ms <= ? ORDER BY random() LIMIT ?`, uptime.Milliseconds(), dueAtOnce)
}

// SlowGame is a game by days, as one of its players sees it.
type SlowGame struct {
	Code string
	// Rival is the zero Player while there is none.
	Rival        Player
	MyTurn, Over bool
	// Due is on the uptime.
	Due time.Duration
}

// SlowGames lists a player's, the most pressing first.
func (s *Store) SlowGames(ctx context.Context, id game.PlayerID) ([]SlowGame, error) {
	return all(ctx, s.read, func(g *SlowGame) []any { return append(g.Rival.fields(), &g.Code, &g.MyTurn, &g.Over, &g.Due) }, `
		SELECT `+playerColumns("first_id + second_id - ?1")+`, code, turn_id = ?1, over, due_ms * 1000000
		FROM slow_tables LEFT JOIN players p ON p.id = first_id + second_id - ?1
		WHERE ?1 > 0 AND (first_id = ?1 OR second_id = ?1) ORDER BY over, due_ms`, id)
}
