package table

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"slapjack/game"
)

// versionLeap is added to a table's version at each start. It is more than a table can
// have risen unsaved, so open pages never take a restored table for a stale one.
const versionLeap = 1_000_000

func (l *Lobby) restore(ctx context.Context, c Config) error {
	saved, journals, err := c.Store.LoadTables(ctx)
	if err != nil {
		return fmt.Errorf("loading live tables: %w", err)
	}
	records := map[Code]*record{}
	for _, data := range saved {
		r := &record{}
		if err := json.Unmarshal(data, r); err != nil {
			return fmt.Errorf("reading a live table: %w", err)
		}
		records[r.Code] = r
	}
	for _, data := range journals {
		var journal []progress
		if err := json.Unmarshal(data, &journal); err != nil {
			return fmt.Errorf("reading the journal of moves: %w", err)
		}
		for _, p := range journal {
			// An entry that does not continue the log is older than the table's own row.
			if r := records[p.Code]; r != nil && r.GameID == p.GameID && len(r.Tape.Log) == p.Offset {
				r.Tape.Log = append(r.Tape.Log, p.Moves...)
				r.Tape.Clock, r.Version = max(r.Tape.Clock, p.Clock), max(r.Version, p.Version)
			}
		}
	}
	for _, r := range records {
		i := slices.IndexFunc(c.Games, func(rules *game.Rules) bool { return rules.ID == r.Tape.Game })
		if i < 0 {
			return fmt.Errorf("a live table plays %q, which this program does not have", r.Tape.Game)
		}
		l.revive(c.Games[i], r)
	}
	if len(saved)+len(journals) == 0 {
		return nil
	}
	// The leap is stored before anyone sees it, or a second crash would repeat versions.
	if err := l.saver.flush(ctx, true); err != nil {
		return err
	}
	for _, t := range l.all() {
		_ = t.do(func() error { // a table that closed itself has no bots
			if t.Result == nil {
				t.cueBots(t.Tape.Clock)
			}
			return nil
		})
	}
	return nil
}

func (l *Lobby) revive(rules *game.Rules, r *record) {
	t := &Table{lobby: l, rules: rules, record: *r, lastUsed: time.Now(), ended: time.Now()}
	t.mu.Lock()
	defer t.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			t.crash(cause)
		}
	}()
	t.Version += versionLeap
	t.clock, t.moves = clock{before: t.Tape.Clock}, t.Tape.Log.Len()
	l.tables[r.Code] = t
	for _, s := range t.Seats {
		if !s.isBot() {
			t.device(s.Browser)
			l.index(t, s.Browser)
		}
	}
	t.saveWhole()

	var err error
	if t.state, err = rules.Replay(t.Tape, nil); err != nil {
		l.log.Warn("a live game cannot go on and is recorded as stopped", "game", rules.ID, "error", err)
		t.state = rules.New(t.Tape.Options, l.newSeed())
		if t.Result == nil {
			t.halt("The game was stopped because its rules were updated.")
		}
	} else if result, over := t.state.Result(); over && t.Result == nil {
		t.finish(result)
	}
}
