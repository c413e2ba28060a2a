package tables

import (
	"bytes"
	"math"
	"sync"
	"time"

	"slapjack/game/table"
	"slapjack/views/locale"
	"slapjack/views/ui/felt"
)

const (
	// mostReaders bounds what is kept for a table at which people keep coming and going.
	mostReaders = 64
	// freshFor bounds how far behind the clocks can be in a drawing that is pushed.
	freshFor = 200 * time.Millisecond
)

// reader is whom a table is drawn for. All who have no seat are one reader, without a browser.
type reader struct {
	browser  table.Browser
	lens     felt.Lens
	language *locale.Language
}

// drawings has one table as each of its readers last saw it. Its lock is taken before the table's,
// and may be held while Look waits for a result to be stored, which all who want it are waiting for too.
type drawings struct {
	mu  sync.Mutex
	all []*drawing
}

type drawing struct {
	felt.Drawing
	reader reader
	drawn  time.Time
}

// afresh is a wanted version that no drawing has.
const afresh = math.MaxInt64

// update writes what a reader lacks of a table since a version, and returns the version that they then have.
// A drawing that has just been made will do, if its version is at least the one that is wanted.
func (r *Routes) update(w *bytes.Buffer, t *table.Table, who reader, since, wanted int64) (int64, error) {
	kept := table.Attached[drawings](t)
	kept.mu.Lock()
	defer kept.mu.Unlock()
	d := kept.of(who)
	if d.Version < wanted || time.Since(d.drawn) > freshFor {
		snapshot, err := t.Look(who.browser)
		if err != nil {
			return 0, err
		}
		fragment := felt.Fragment(r.Games.Live(snapshot).Through(who.lens))
		if err := d.Draw(r.Site.FragmentContext(who.language, fragment), fragment, snapshot.Version, kept.peersOf(d)); err != nil {
			return 0, err
		}
		d.drawn = time.Now()
	}
	d.Update(w, since)
	return d.Version, nil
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
