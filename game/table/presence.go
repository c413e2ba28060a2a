package table

import (
	"hash/maphash"
	"slices"
	"time"

	"slapjack/game"
)

const (
	// ClaimAfter is how long a rival must be gone before the win can be claimed.
	ClaimAfter = 2 * time.Minute
	// requestGrace is how long a request counts as presence, for browsers without a stream.
	requestGrace = 10 * time.Second
	// streamGrace hides the gap that a reload makes between two streams.
	streamGrace = time.Second
	// LongestSilence is how long a tab's stream is trusted without a move from that tab.
	LongestSilence = 45 * time.Second
)

// device is a seated browser's connection to the table.
type device struct {
	browser Browser
	streams int
	// until is when a device without streams stops counting as present.
	until         time.Time
	present, gone bool
	// notice is why its last move was refused, until the game next changes.
	notice  game.Text
	batches recentBatches
}

// recentBatches remembers a device's last batches, so that it can send one again after
// getting no answer.
type recentBatches struct {
	hashes [64]uint64
	next   int
}

var batchSeed = maphash.MakeSeed()

func (r *recentBatches) repeat(id string) bool {
	if id == "" {
		return false
	}
	hash := maphash.String(batchSeed, id)
	if slices.Contains(r.hashes[:], hash) {
		return true
	}
	r.hashes[r.next], r.next = hash, (r.next+1)%len(r.hashes)
	return false
}

// device returns the record of a browser that has a seat.
func (t *Table) device(browser Browser) *device {
	for _, d := range t.devices {
		if d.browser == browser {
			return d
		}
	}
	d := &device{browser: browser, until: time.Now()}
	t.devices = append(t.devices, d)
	return d
}

// see notes a request. It returns nil for a browser without a seat.
func (t *Table) see(browser Browser) *device {
	if !t.seats(browser) {
		return nil
	}
	d := t.device(browser)
	now := time.Now()
	d.until = now.Add(requestGrace)
	if !d.present {
		t.notePresence(now)
	}
	return d
}

func (t *Table) notePresence(now time.Time) {
	t.devices = slices.DeleteFunc(t.devices, func(d *device) bool {
		if t.seats(d.browser) {
			return false
		}
		t.lobby.unindex(t, d.browser)
		return true
	})
	for _, d := range t.devices {
		d.streams = 0
		for _, w := range t.watches {
			if w.browser == d.browser {
				d.streams++
			}
		}
		present := d.streams > 0 || now.Before(d.until)
		gone := !present && now.Sub(d.until) >= ClaimAfter
		if present != d.present || gone != d.gone {
			d.present, d.gone = present, gone
			t.changed = t.changed || t.online()
		}
	}
}

// nextChange tells when the device will count as away, or as gone.
func (d *device) nextChange() (time.Time, bool) {
	if d.present {
		return d.until, d.streams == 0
	}
	return d.until.Add(ClaimAfter), !d.gone
}

// Watch is one open stream.
type Watch struct {
	table   *Table
	browser Browser
	tab     string
	changed func()
	heard   time.Time
}

func (t *Table) heardFrom(from Sender) {
	for _, w := range t.watches {
		if w.belongsTo(from) {
			w.heard = t.lastUsed
		}
	}
}

func (w *Watch) belongsTo(from Sender) bool {
	return from.Tab != "" && w.tab == from.Tab && w.browser == from.Browser
}

// Silent tells whether the stream should be ended, so that its tab opens another if it is
// still there. Writes to a phone that has lost its network go on succeeding for many minutes.
func (w *Watch) Silent() bool {
	w.table.mu.Lock()
	defer w.table.mu.Unlock()
	return w.tab != "" && time.Since(w.heard) >= LongestSilence
}

// Watch counts a browser as connected until Close. It calls changed at once, after each change,
// and when the table closes. The table is locked meanwhile, so changed must not wait for anything.
func (t *Table) Watch(from Sender, changed func()) (*Watch, error) {
	w := &Watch{table: t, browser: from.Browser, tab: from.Tab, changed: changed, heard: time.Now()}
	return w, t.do(func() error {
		t.watches = append(t.watches, w)
		changed()
		return nil
	})
}

// Close ends the watch.
func (w *Watch) Close() {
	t, grace := w.table, streamGrace
	if w.Silent() {
		grace = requestGrace
	}
	_ = t.do(func() error { // a closed table needs no telling
		t.watches = slices.DeleteFunc(t.watches, func(o *Watch) bool { return o == w })
		if t.seats(w.browser) {
			t.device(w.browser).until = time.Now().Add(grace)
		}
		return nil
	})
}
