package store

import (
	"context"

	"slapjack/game"
)

// SaveBatch stores results and live tables together, so that after a crash no table goes
// on with a game whose result is stored.
func (s *Store) SaveBatch(ctx context.Context, b game.Batch) error {
	return s.transact(ctx, func(tx *transaction) error {
		for _, r := range b.Results {
			tx.addResult(r)
		}
		for code, state := range b.Tables {
			if state == nil {
				tx.exec(`DELETE FROM live_tables WHERE code = ?`, code)
			} else {
				tx.exec(`INSERT INTO live_tables (code, state) VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state`, code, state)
			}
		}
		if b.Checkpoint {
			tx.exec(`DELETE FROM live_journal`)
		}
		if b.Journal != nil {
			tx.exec(`INSERT INTO live_journal (entries) VALUES (?)`, b.Journal)
		}
		return nil
	})
}

// LoadTables returns what SaveBatch has kept of live tables.
func (s *Store) LoadTables(ctx context.Context) (tables, journals [][]byte, err error) {
	if tables, err = all(ctx, s.read, column[[]byte], `SELECT state FROM live_tables`); err == nil {
		journals, err = all(ctx, s.read, column[[]byte], `SELECT entries FROM live_journal ORDER BY id`)
	}
	if isDamage(err) {
		err = ErrDamaged
	}
	return tables, journals, err
}
