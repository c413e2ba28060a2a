package table

import (
	"maps"
	"slices"

	"slapjack/game"
)

// occupants is who a table can be found by. Either list may have repeats.
type occupants struct {
	browsers []Browser
	players  []game.PlayerID
}

// index has each key's tables, oldest first.
type index[K comparable] map[K][]*Table

func (x index[K]) remove(key K, t *Table) {
	if x[key] = slices.DeleteFunc(x[key], func(o *Table) bool { return o == t }); len(x[key]) == 0 {
		delete(x, key)
	}
}

func (x index[K]) move(t *Table, from, to []K) {
	for _, key := range from {
		if !slices.Contains(to, key) {
			x.remove(key, t)
		}
	}
	for _, key := range to {
		if !slices.Contains(from, key) && !slices.Contains(x[key], t) {
			x[key] = append(x[key], t)
		}
	}
}

// reindex is called with the table's lock held.
func (l *Lobby) reindex(t *Table, now occupants) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byBrowser.move(t, t.indexed.browsers, now.browsers)
	l.byPlayer.move(t, t.indexed.players, now.players)
	t.indexed = now
}

// Tables lists the tables at which a browser has a seat, or had one last, oldest first.
func (l *Lobby) Tables(browser Browser) []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Clone(l.byBrowser[browser])
}

// Sits tells whether a table is among a browser's Tables.
func (l *Lobby) Sits(browser Browser, t *Table) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Contains(l.byBrowser[browser], t)
}

func (l *Lobby) tablesOf(id game.PlayerID) []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Clone(l.byPlayer[id])
}

// Seated tells whether a player has a seat at any table.
func (l *Lobby) Seated(id game.PlayerID) bool { return len(l.tablesOf(id)) > 0 }

// Players lists everyone who has a seat.
func (l *Lobby) Players() []game.PlayerID {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Keys(l.byPlayer))
}
