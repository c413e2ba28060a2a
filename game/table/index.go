package table

import (
	"maps"
	"slices"

	"slapjack/game"
)

// Index has the values that each key finds, oldest first.
type Index[K, V comparable] map[K][]V

// Remove has a key no longer find a value.
func (x Index[K, V]) Remove(key K, v V) {
	x[key] = slices.DeleteFunc(x[key], func(other V) bool { return other == v })
	if len(x[key]) == 0 {
		delete(x, key)
	}
}

// Move changes the keys that find a value. Either list may have repeats.
func (x Index[K, V]) Move(v V, from, to []K) {
	for _, key := range from {
		if !slices.Contains(to, key) {
			x.Remove(key, v)
		}
	}
	for _, key := range to {
		if !slices.Contains(from, key) && !slices.Contains(x[key], v) {
			x[key] = append(x[key], v)
		}
	}
}

// occupants is who a table can be found by.
type occupants struct {
	browsers []Browser
	players  []game.PlayerID
}

func (r *record) occupants() (o occupants) {
	for _, s := range r.Seats {
		if s.IsPerson() {
			o.browsers = append(append(o.browsers, s.Browser), s.Devices...)
			o.players = append(o.players, s.Player.ID)
		}
		if s.Next != nil {
			o.players = append(o.players, s.Next.ID)
		}
	}
	return o
}

// reindex is called with the table's lock held.
func (l *Lobby) reindex(t *Table, now occupants) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byBrowser.Move(t, t.indexed.browsers, now.browsers)
	l.byPlayer.Move(t, t.indexed.players, now.players)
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

// TablesOf lists the tables at which a player has a seat, or is to have one.
func (l *Lobby) TablesOf(id game.PlayerID) []*Table {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Clone(l.byPlayer[id])
}

// Seated tells whether a player has a seat at any table.
func (l *Lobby) Seated(id game.PlayerID) bool { return len(l.TablesOf(id)) > 0 }

// Players lists everyone who has a seat.
func (l *Lobby) Players() []game.PlayerID {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Keys(l.byPlayer))
}
