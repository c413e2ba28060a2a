package tables

import (
	"bytes"
	"runtime"
	"sync"
	"time"
	"weak"

	"slapjack/game/table"
	"slapjack/views/locale"
	"slapjack/views/ui/felt"
)

const (
	// mostReaders bounds what is kept for a table at which people keep coming and going.
	mostReaders = 64
	// freshFor bounds how far behind the clocks can be in the drawing that watchers share.
	freshFor = 200 * time.Millisecond
)

// reader is whom a table is drawn for. All who have no seat are one reader, without a browser.
type reader struct {
	browser  table.Browser
	lens     felt.Lens
	language *locale.Language
}

// drawings has one table as each of its readers last saw it.
type drawings struct {
	mu  sync.Mutex
	all []*drawing
}

type drawing struct {
	felt.Drawing
	reader reader
	drawn  time.Time
}

// drawingsOf returns a table's drawings, which are kept for as long as it is in memory.
func (r *Routes) drawingsOf(t *table.Table) *drawings {
	key := weak.Make(t)
	kept, found := r.drawings.Load(key)
	if !found {
		kept, _ = r.drawings.LoadOrStore(key, &drawings{})
		runtime.AddCleanup(t, r.drawings.Delete, any(key))
	}
	return kept.(*drawings)
}

// update writes what a reader lacks of a table since a version, and returns the version that they then have.
// Watchers make do with a drawing that has just been made, if its version is at least wanted.
func (r *Routes) update(w *bytes.Buffer, t *table.Table, who reader, wanted, since int64) (int64, error) {
	kept := r.drawingsOf(t)
	if who.browser == "" {
		version, fresh := kept.writeIfFresh(w, who, wanted, since)
		if fresh {
			return version, nil
		}
	}
	snapshot, err := t.Look(who.browser)
	if err != nil {
		return 0, err
	}
	shown := r.Games.Live(snapshot).Through(who.lens)
	ctx := r.Site.FragmentContext(who.language, felt.Fragment(shown))

	kept.mu.Lock()
	defer kept.mu.Unlock()
	d := kept.of(who)
	if err := d.Draw(ctx, shown, kept.peersOf(d)); err != nil {
		return 0, err
	}
	d.drawn = time.Now()
	d.Write(w, since)
	return d.Version, nil
}

func (kept *drawings) writeIfFresh(w *bytes.Buffer, who reader, wanted, since int64) (version int64, fresh bool) {
	kept.mu.Lock()
	defer kept.mu.Unlock()
	d := kept.of(who)
	if d.Version < wanted || time.Since(d.drawn) > freshFor {
		return 0, false
	}
	d.Write(w, since)
	return d.Version, true
}

func (kept *drawings) of(who reader) *drawing {
	for _, d := range kept.all {
		if d.reader == who {
			return d
		}
	}
	if len(kept.all) == mostReaders {
		kept.all = nil
	}
	d := &drawing{reader: who}
	kept.all = append(kept.all, d)
	return d
}

func (kept *drawings) peersOf(d *drawing) (peers []*felt.Drawing) {
	for _, other := range kept.all {
		if other != d && other.reader.language == d.reader.language {
			peers = append(peers, &other.Drawing)
		}
	}
	return peers
}
