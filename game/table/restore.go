package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table/journal"
)

// versionLeap is more than a table's version can have risen without being saved.
const versionLeap = 1_000_000

func (l *Lobby) restore(ctx context.Context) error {
	saved, since, err := l.writer.Load(ctx)
	if err != nil {
		return fmt.Errorf("loading live tables: %w", err)
	}
	if len(saved)+len(since) == 0 && !l.writer.HasAside() {
		return nil
	}
	// A table that was once set aside comes before any newer copy of it.
	for _, data := range saved {
		t, err := l.revive(data, since)
		if err == nil {
			l.tables[t.Code()] = t
		} else if u, ok := errors.AsType[*unplayable](err); ok {
			l.writer.SetAside(game.TableKind, string(u.code), u.saved, err)
		} else {
			l.writer.SetAside(game.TableKind, "", data, err)
		}
	}
	for _, t := range l.tables {
		t.locked(t.resume)
	}
	// The new versions are stored before anyone sees them, or a second crash could repeat them.
	if err := l.writer.Checkpoint(ctx); err != nil {
		return err
	}
	for _, t := range l.All() {
		t.wake()
	}
	return nil
}

// unplayable is a saved table that can be read, but whose game cannot be played again.
type unplayable struct {
	error
	code Code
	// saved has the moves from the journals too, which are about to be dropped.
	saved []byte
}

// revive reads a saved table, and plays its game again.
func (l *Lobby) revive(data []byte, since map[string][]journal.Progress) (*Table, error) {
	r, err := decodeRecord(data)
	if err != nil {
		return nil, err
	}
	format, err := l.formatOf(data)
	if err != nil {
		return nil, err
	}
	for _, p := range since[string(r.Code)] {
		r.continueWith(p)
	}
	rules, state, err := l.replay(r.Tape)
	if err != nil {
		return nil, &unplayable{err, r.Code, r.encode(format)}
	}
	t := l.newTable(rules, format, r)
	t.game.state = state
	return t, nil
}

func (l *Lobby) formatOf(data []byte) (Format, error) {
	for _, read := range l.config.Formats {
		format, err := read(data)
		if format != nil || err != nil {
			return format, err
		}
	}
	return nil, errors.New("it is of no kind that this program has")
}

// replay goes by the version of the rules that the game was dealt with.
func (l *Lobby) replay(tape game.Tape) (rules *game.Rules, state game.State, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its rules failed: %v", cause)
		}
	}()
	i := slices.IndexFunc(l.config.Games, func(rules *game.Rules) bool { return rules.ID == tape.Game })
	if i < 0 {
		return nil, nil, fmt.Errorf("it plays %q, which this program does not have", tape.Game)
	}
	rules = l.config.Games[i]
	state, err = rules.Replay(tape, nil)
	if err == nil {
		state.View(game.Nobody) // so that a game that cannot be shown fails here
	}
	return rules, state, err
}

// resume takes up a revived table where it stood. Nothing falls due until it is next used.
func (t *Table) resume(g *Game) {
	g.upgrade(g.Rules)
	// An open page ignores a version below its own, which after a backup has been restored may be far
	// above the saved one. No version rises as fast as the time does.
	g.Version = max(g.Version+versionLeap, time.Now().UnixMicro())
	g.clock, g.moves = clock{before: g.Tape.Clock}, g.Tape.Log.Len()
	g.LastUsed, g.Ended = g.Now, g.Now
	g.bots.reset(len(g.Seats))
	g.WaitAfresh()
	g.Reseated()
	t.saving.stored = g.mark()
	if g.Result == nil {
		g.stepped(g.Tape.Clock)
	}
	t.lobby.reindex(t, g.occupants())
	t.queueSave()
}
