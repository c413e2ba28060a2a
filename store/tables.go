package store

import (
	"context"
	"maps"
	"slices"

	"slapjack/game"
	"slapjack/game/queue"
)

// SaveBatch stores results and live tables together, so that after a crash no table goes
// on with a game whose result is stored. It goes ahead of every other writer. If one result or
// table is at fault, the error is a *game.Rejection that names it.
func (s *Store) SaveBatch(ctx context.Context, b game.Batch) error {
	return s.transactAs(ctx, queue.ForPlay, func(tx *transaction) error {
		for _, r := range b.Results {
			honours := tx.addResult(r)
			if tx.err != nil {
				return tx.rejection(game.ResultKind, r.ID)
			}
			if b.Honours != nil && slices.ContainsFunc(honours, earned) {
				b.Honours[r.ID] = honours
			}
		}
		for code, state := range b.Tables {
			if slow, byDays := b.Slow[code]; byDays {
				tx.saveSlowTable(code, slow, state)
			} else {
				tx.saveTable(code, state)
			}
			if tx.err != nil {
				return tx.rejection(game.TableKind, code)
			}
		}
		if len(b.Slow) > 0 {
			tx.saveUptime(b.Uptime)
		}
		if len(b.Tables) > 0 {
			tx.exec(`DELETE FROM set_aside WHERE kind = 'table' AND key IN (SELECT value FROM json_each(?))`, tx.json(slices.Collect(maps.Keys(b.Tables))))
		}
		for _, a := range b.SetAside {
			tx.setAside(a)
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

func (tx *transaction) saveTable(code string, state []byte) {
	if state == nil {
		tx.exec(`DELETE FROM live_tables WHERE code = ?`, code)
	} else {
		tx.exec(`INSERT INTO live_tables (code, state) VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state`, code, state)
	}
}

// LoadTables returns what SaveBatch has kept of live tables. Those that were set aside are
// among them, so each start tries them again.
func (s *Store) LoadTables(ctx context.Context) (tables, journals [][]byte, err error) {
	tables, err = all(ctx, s.read, column[[]byte], `SELECT data FROM set_aside WHERE kind = 'table' UNION ALL SELECT state FROM live_tables`)
	if err == nil {
		journals, err = all(ctx, s.read, column[[]byte], `SELECT entries FROM live_journal ORDER BY id`)
	}
	if isDamage(err) {
		err = ErrDamaged
	}
	return tables, journals, err
}
