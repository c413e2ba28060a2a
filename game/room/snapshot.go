package room

import (
	"cmp"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
)

// Phase is the broad state of a room.
type Phase string

// The phases. A room is Finished after an arena until the next game, and once its evening is over.
const (
	Gathering Phase = "gathering"
	Playing   Phase = "playing"
	Finished  Phase = "finished"
)

// Snapshot is a room as one browser may see it.
type Snapshot struct {
	Code    table.Code
	Version int64
	Phase   Phase
	// Bill is what is being played, or was last.
	Bill Bill
	// Proposed is the game whose rules are being shown, if any. Winners won at a table of the last round.
	Proposed game.ID
	Winners  []Row
	// Members are in order of place: the arena's while there is one, and otherwise the evening's.
	Members []Row
	// Size counts the members, of whom a class shows only some.
	Size int
	// Mine has the rows of those who play at the browser.
	Mine []Row
	// Taken lists the players whom some device has in the room.
	Taken []game.PlayerID
	// Barred has the names of those whose removal a host can still undo.
	Barred []string
	// Group is the family or class that the room was opened for, and Kept the family that it has become.
	Group, Kept game.GroupID
	Class       bool
	// Table is where the browser sits now, and Featured the one for a shared screen.
	Table, Featured table.Code
	Tables          int
	// Left is the time until an arena's end.
	Left time.Duration
	// EveningID is where history has the standings, once a game has counted. Key is for hosts alone.
	EveningID, Key string

	Arena, PlayOff bool
	Locked, Ended  bool
	Language       string
	Guests         bool // its code admits guests to a site that is for members
	Host           bool // the browser may do all that a host does
	StandIn        bool // it may start and stop games, since the host is away
	Screen         bool // it made the room as a shared screen
	HasScreen      bool // some device is showing the room as one
	Removed        bool
}

// Row is what everyone sees of a member.
type Row struct {
	Tally
	ID MemberID
	// Name is empty for someone whose line is kept without it.
	Name   string
	Player game.PlayerID
	game.Badge
	Place int
	// HeadStart is in milliseconds.
	HeadStart int
	// Table is where they are playing.
	Table                                   table.Code
	Host, Away, Resting, Left, OnFire, Pads bool
	// Loose is a face that no device has. Screening is someone whose device is the shared screen.
	Loose, Screening bool
	// Champion has won the arena that the standings are of.
	Champion bool
}

func (r *Room) standings() []Placed {
	if r.Arena != nil {
		return r.arenaStandings()
	}
	return r.eveningStandings()
}

// Knows tells whether a browser is in the room.
func (r *Room) Knows(browser table.Browser) (known bool) {
	r.locked(func() { known = len(r.here(browser)) > 0 })
	return known
}

// Use says whether a browser has just opened the room as the shared screen, or as its own page. Nobody is dealt in at a screen.
func (r *Room) Use(browser table.Browser, asScreen bool) {
	r.tell(func() {
		for _, m := range r.all(func(m *member) bool { return m.home() == browser }) {
			r.noteScreening(m, asScreen)
		}
	})
}

// Visit is Look for a request by the browser, which shows that it is present, at its table too.
func (r *Room) Visit(browser table.Browser) (*Snapshot, error) {
	r.tell(func() {
		r.see(browser)
		r.notePresence()
		for _, m := range r.playersAt(browser) {
			g := r.gameOf(m)
			if g != nil && g.table != nil {
				g.table.Tell(func(at *table.Game) { at.See(browser) })
			}
		}
	})
	r.AwaitSave()
	return r.Look(browser)
}

// Look returns the room as a browser may see it.
func (r *Room) Look(browser table.Browser) (s *Snapshot, err error) {
	err = ErrClosed
	r.locked(func() {
		if !r.closed {
			s, err = r.snapshot(browser), nil
		}
	})
	return s, err
}

func (r *Room) snapshot(browser table.Browser) *Snapshot {
	s := &Snapshot{
		Code: r.Code(), Version: r.version, Phase: Gathering, Bill: r.Bill, Proposed: r.Proposed, Tables: len(r.Games),
		Arena: r.Arena != nil, Locked: r.Locked, Ended: r.Ended, Guests: r.Guests, Language: r.record.Language, HasScreen: r.screen.on,
		Group: r.Group(), Kept: r.Kept, Class: r.Class, Host: r.hostAt(browser),
	}
	switch {
	case r.playing():
		s.Phase = Playing
	case r.Ended || s.Arena:
		s.Phase = Finished
	}
	if s.Arena && !r.Arena.Over {
		s.Left, s.PlayOff = max(0, r.Arena.Ends-r.Clock), r.Arena.Finalists != nil
	}
	g := r.screen.featured
	if g != nil && g.known {
		s.Featured = g.Table
	}
	if r.scored() {
		s.EveningID = r.EveningID
	}
	mine := r.playersAt(browser)
	for _, p := range r.standings() {
		row := r.row(p)
		s.Members = append(s.Members, row)
		if slices.Contains(r.Winners, row.ID) && s.Phase == Gathering {
			s.Winners = append(s.Winners, row)
		}
		if !row.Left && !row.Loose {
			s.Taken = append(s.Taken, row.Player)
		}
		if slices.Contains(mine, r.byID(p.ID)) {
			s.Mine = append(s.Mine, row)
			s.Table = cmp.Or(s.Table, row.Table)
		}
	}
	s.Size = len(s.Members)
	slices.SortFunc(s.Mine, func(a, b Row) int { return cmp.Compare(a.ID, b.ID) })
	r.showPowers(s, browser)
	if !s.Host {
		s.KeepToTop(s.Mine)
	}
	return s
}

func (r *Room) showPowers(s *Snapshot, browser table.Browser) {
	s.Removed = r.barred(browser, 0)
	s.StandIn = r.standsIn(browser) && !s.Host
	s.Screen = r.find(func(m *member) bool { return m.Screen && m.at(browser) && cmp.Or(r.Opener, browser) == browser }) != nil
	if !s.Host {
		return
	}
	s.Key = r.Key
	for _, b := range r.Bars {
		if b.Member != nil {
			s.Barred = append(s.Barred, b.Member.Text)
		}
	}
}

// Scored is true once there are standings to show, and not just a roster.
func (s *Snapshot) Scored() bool { return s.Arena || s.EveningID != "" }

// ClassTop is how many places of its standings a class shows.
const ClassTop = 5

// InClassTop tells whether a class shows a place to all: one of the top five that has scored, and never the last.
func InClassTop(place, lastPlace, score int) bool {
	return place <= ClassTop && score > 0 && (place < lastPlace || lastPlace == 1)
}

// KeepToTop leaves of a class's standings the top five, never the last place, and some rows that are the reader's own.
func (s *Snapshot) KeepToTop(own []Row) {
	if !s.Class || !s.Scored() || len(s.Members) == 0 {
		return
	}
	last := s.Members[len(s.Members)-1].Place
	s.Members = slices.DeleteFunc(s.Members, func(row Row) bool {
		return !InClassTop(row.Place, last, row.Points) && !slices.Contains(own, row)
	})
}

func (r *Room) row(p Placed) Row {
	m := r.byID(p.ID)
	row := Row{
		Tally: m.Evening, ID: m.ID, Name: m.Text, Player: m.Player.ID, Badge: m.Player.Badge, Place: p.Place, HeadStart: m.HeadStart,
		Host: m.Host, Away: m.away, Resting: m.Resting, Left: m.Left, Pads: m.Pads, Screening: m.screening, Loose: len(m.Devices) == 0 && !r.Ended,
	}
	if m.Hidden {
		row.Name, row.Badge = "", game.Badge{}
	}
	if r.Arena != nil {
		row.Tally, row.Champion = Tally{}, m.ID == r.Arena.Champion
		e := r.Arena.Entrants[m.ID]
		if e != nil {
			row.Tally, row.OnFire = e.Tally, e.OnFire() && !r.Arena.Over
		}
	}
	g := r.gameOf(m)
	if g != nil && g.known && !g.report.Seats[slices.Index(g.Members, m.ID)].Left {
		row.Table = g.Table
	}
	return row
}
