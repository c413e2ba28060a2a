package table

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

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
	if len(saved)+len(journals) == 0 {
		return nil
	}
	for _, r := range l.readRecords(saved, journals) {
		if t, err := l.revive(c.Games, *r); err != nil {
			l.setAside(game.TableKind, string(r.Code), encode(r), err)
		} else {
			l.tables[r.Code] = t
			t.locked(t.resume)
		}
	}
	// The leap is stored before anyone sees it, or a second crash would repeat versions.
	if err := l.saver.flush(ctx, true); err != nil {
		return err
	}
	for _, t := range l.All() {
		t.tell(func() {
			if t.Result == nil {
				t.cueBots(t.Tape.Clock)
			}
		})
	}
	return nil
}

func (l *Lobby) readRecords(saved, journals [][]byte) map[Code]*record {
	records := map[Code]*record{}
	for _, data := range saved {
		if r, err := decodeRecord(data); err != nil {
			l.setAside(game.TableKind, "", data, err)
		} else {
			records[r.Code] = r
		}
	}
	for _, data := range journals {
		var journal []progress
		if err := json.Unmarshal(data, &journal); err != nil {
			l.setAside(game.JournalKind, "", data, err)
			continue
		}
		for _, p := range journal {
			if r := records[p.Code]; r != nil {
				r.continueWith(p)
			}
		}
	}
	return records
}

func (l *Lobby) setAside(kind game.Kind, key string, data []byte, cause error) {
	l.log.Error("a saved "+string(kind)+" cannot be read, and is set aside", "key", key, "error", cause)
	l.saver.unreadable = append(l.saver.unreadable, game.Aside{Kind: kind, Key: key, Data: data, Cause: cause.Error()})
}

// revive plays a saved game again, by the version of the rules that it was dealt with.
func (l *Lobby) revive(games []*game.Rules, r record) (t *Table, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its rules failed: %v", cause)
		}
	}()
	i := slices.IndexFunc(games, func(rules *game.Rules) bool { return rules.ID == r.Tape.Game })
	if i < 0 {
		return nil, fmt.Errorf("it plays %q, which this program does not have", r.Tape.Game)
	}
	t = &Table{lobby: l, rules: games[i], record: r}
	if t.state, err = t.rules.Replay(r.Tape, nil); err == nil {
		t.state.View(game.Nobody) // so that a game that cannot be shown fails here
	}
	return t, err
}

func (t *Table) resume() {
	t.upgrade(t.rules)
	t.Version += versionLeap
	t.clock, t.moves = clock{before: t.Tape.Clock}, t.Tape.Log.Len()
	t.lastUsed, t.ended = t.lobby.now(), t.lobby.now()
	t.waitAfresh()
	t.reseated()
	if result, over := t.state.Result(); over && t.Result == nil {
		t.finish(result)
	}
}
