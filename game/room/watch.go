package room

import (
	"slices"
	"time"

	"slapjack/game/table"
	"slapjack/game/table/match"
)

// resultShown is how long a shared screen stays on a game that is over.
const resultShown = 6 * time.Second

// screen is what the room's shared screens show.
type screen struct {
	open     int
	seen     time.Duration
	on       bool
	featured *pairing
	// until is when the featured game goes off, once it is over.
	until time.Duration
}

// feature stays on one game until its result has been seen, and then takes that of the best-placed player.
func (r *Room) feature() {
	s := &r.screen
	// A screen that has gone to the organiser's page for a moment is still the screen.
	if s.open > 0 || r.find(func(m *member) bool { return m.Screen && m.streamed && !m.away }) != nil {
		s.seen = r.Clock
	}
	on := s.seen > 0 && r.Clock-s.seen < awayAfter
	if on != s.on {
		s.on, r.changed = on, true
	}
	before := s.featured
	// One that still waits for a player gives way to one that has begun.
	anyBegun := slices.ContainsFunc(r.Games, func(g *pairing) bool { return g.report.Begun && !g.onOffer() })
	worthShowing := func(g *pairing) bool {
		return g.report.Begun || !anyBegun || !slices.ContainsFunc(g.report.Seats, func(a match.Attendance) bool { return !a.Here })
	}
	if slices.Contains(r.Games, s.featured) && worthShowing(s.featured) {
		s.until = r.Clock + resultShown
		return
	}
	podium := r.Ended || r.Arena != nil && r.Arena.Over
	if s.featured != nil && !podium && r.Clock < s.until && decided(s.featured.report.Result) {
		return
	}
	s.featured = nil
	if len(r.Games) > 0 {
		for _, p := range r.standings() {
			g := r.gameOf(r.byID(p.ID))
			if g != nil && g.table != nil && worthShowing(g) && (r.Arena == nil || !g.onOffer()) {
				s.featured, s.until = g, r.Clock+resultShown
				break
			}
		}
	}
	r.changed = r.changed || s.featured != before
}

// Watch is one open stream.
type Watch struct {
	room    *Room
	browser table.Browser
	screen  bool
	opened  time.Time
	changed func()
}

// Watch counts a browser, or a shared screen, as present until Close. It calls changed at once and
// after each change. The room is locked meanwhile, so changed must not wait for anything.
func (r *Room) Watch(browser table.Browser, screen bool, changed func()) (*Watch, error) {
	w := &Watch{room: r, browser: browser, screen: screen, opened: r.hall.lobby.Now(), changed: changed}
	return w, r.change(func() error {
		r.watches = append(r.watches, w)
		w.count(1)
		r.notePresence()
		changed()
		return nil
	})
}

func (w *Watch) count(by int) {
	if w.screen {
		w.room.screen.open += by
	}
}

// Silent tells whether the stream should be ended. Opening another is how a page shows that it is still there.
func (w *Watch) Silent() bool { return w.room.hall.lobby.Now().Sub(w.opened) >= table.LongestSilence }

// Close ends the watch.
func (w *Watch) Close() {
	w.room.locked(func() {
		w.room.watches = slices.DeleteFunc(w.room.watches, func(o *Watch) bool { return o == w })
		w.count(-1)
	})
}

func (r *Room) publish() {
	if !r.changed {
		return
	}
	r.changed = false
	r.version++
	for _, w := range r.watches {
		w.changed()
	}
}
