package table

import (
	"slices"
	"time"
)

// LongestSilence is how long a tab's stream is trusted without a move from that tab.
const LongestSilence = 45 * time.Second

// Watch is one open stream.
type Watch struct {
	table   *Table
	browser Browser
	tab     string
	changed func()
	heard   time.Time
}

// Watch counts a browser as connected until Close. It calls changed at once, after each change,
// and when the table closes. The table is locked meanwhile, so changed must not wait for anything.
func (t *Table) Watch(from Sender, changed func()) (*Watch, error) {
	w := &Watch{table: t, browser: from.Browser, tab: from.Tab, changed: changed}
	return w, t.Do(func(g *Game) error {
		w.heard = g.Now
		t.watches = append(t.watches, w)
		if w.browser != "" {
			g.openStream(w.browser)
		}
		changed()
		return nil
	})
}

// Silent tells whether the stream should be ended, so that its tab opens another if it is
// still there. Writes to a phone that has lost its network go on succeeding for many minutes.
func (w *Watch) Silent() (silent bool) {
	w.table.locked(func(g *Game) { silent = w.silentAt(g.Now) })
	return silent
}

func (w *Watch) silentAt(now time.Time) bool {
	return w.tab != "" && now.Sub(w.heard) >= LongestSilence
}

// Close ends the watch.
func (w *Watch) Close() {
	t := w.table
	t.Tell(func(g *Game) {
		i := slices.Index(t.watches, w)
		if i >= 0 {
			t.watches = slices.Delete(t.watches, i, i+1)
			g.closeStream(w.browser, !w.silentAt(g.Now))
		}
	})
}

func (w *Watch) belongsTo(from Sender) bool {
	return from.Tab != "" && w.tab == from.Tab && w.browser == from.Browser
}

func (t *Table) heardFrom(from Sender) {
	for _, w := range t.watches {
		if w.belongsTo(from) {
			w.heard = t.game.Now
		}
	}
}

// publish signals any change to the watchers, but for a tab that gets it as its answer.
func (t *Table) publish(answered Sender) {
	if !t.game.changed {
		return
	}
	t.game.changed = false
	t.game.Version++
	for _, w := range t.watches {
		if !w.belongsTo(answered) {
			w.changed()
		}
	}
}
