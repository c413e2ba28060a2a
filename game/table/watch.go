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
	w := &Watch{table: t, browser: from.Browser, tab: from.Tab, changed: changed, heard: t.lobby.now()}
	return w, t.do(func() error {
		t.watches = append(t.watches, w)
		t.eachSeatOf(w.browser, t.noteSaw)
		changed()
		return nil
	})
}

// Silent tells whether the stream should be ended, so that its tab opens another if it is
// still there. Writes to a phone that has lost its network go on succeeding for many minutes.
func (w *Watch) Silent() (silent bool) {
	w.table.locked(func() { silent = w.silent() })
	return silent
}

func (w *Watch) silent() bool {
	return w.tab != "" && w.table.lobby.now().Sub(w.heard) >= LongestSilence
}

// Close ends the watch.
func (w *Watch) Close() {
	t := w.table
	t.tell(func() {
		grace := streamGrace
		if w.silent() {
			grace = requestGrace
		} else {
			t.eachSeatOf(w.browser, t.noteSaw) // only a live line can hang up
		}
		t.watches = slices.DeleteFunc(t.watches, func(o *Watch) bool { return o == w })
		t.eachSeatOf(w.browser, func(s *seat) { s.presence.until = t.lobby.now().Add(grace) })
	})
}

// Glimpse tells the table's version, and whether a browser has a seat. All who have none see the same.
func (t *Table) Glimpse(browser Browser) (version int64, seated bool, err error) {
	err = t.read(func() error {
		version, seated = t.Version, t.seats(browser)
		return nil
	})
	return version, seated, err
}

func (w *Watch) belongsTo(from Sender) bool {
	return from.Tab != "" && w.tab == from.Tab && w.browser == from.Browser
}

func (t *Table) heardFrom(from Sender) {
	for _, w := range t.watches {
		if w.belongsTo(from) {
			w.heard = t.lastUsed
		}
	}
}

func (t *Table) publish() { t.publishExcept(Sender{}) }

func (t *Table) publishExcept(answered Sender) {
	if !t.changed {
		return
	}
	t.changed = false
	t.Version++
	for _, w := range t.watches {
		if !w.belongsTo(answered) {
			w.changed()
		}
	}
}
