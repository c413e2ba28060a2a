package room

import (
	"slices"
	"time"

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
	// Members are in order of place: the arena's while there is one, and otherwise the evening's.
	Members []Row
	// Me is the browser's own row, if it is on the roster.
	Me *Row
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
	Name, Emblem string
	Place        int
	// HeadStart is in milliseconds.
	HeadStart int
	// Table is where they are playing.
	Table                                   table.Code
	Host, Away, Resting, Left, OnFire, Pads bool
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
	r.locked(func() { known = r.at(browser) != nil })
	return known
}

// Visit is Look for a request by the browser, which shows that it is present, at its table too.
func (r *Room) Visit(browser table.Browser) (*Snapshot, error) {
	r.tell(func() {
		if m := r.at(browser); m != nil {
			m.seen = r.Clock
			r.notePresence()
			if g := r.gameOf(m); g != nil && g.table != nil {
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
		Code: r.Code(), Version: r.version, Phase: Gathering, Bill: r.Bill, Tables: len(r.Games),
		Arena: r.Arena != nil, Locked: r.Locked, Ended: r.Ended, Guests: r.Guests, Language: r.record.Language, HasScreen: r.screen.on,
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
	if g := r.screen.featured; g != nil && g.known {
		s.Featured = g.Table
	}
	if r.find(func(m *member) bool { return m.Evening.Games > 0 }) != nil {
		s.EveningID = r.EveningID
	}
	for _, p := range r.standings() {
		s.Members = append(s.Members, r.row(p))
	}
	m := r.at(browser)
	if m == nil {
		s.Removed = r.barred(browser, 0)
		return s
	}
	s.Host, s.Screen = m.Host, m.Screen
	s.StandIn = m == r.standIn && !m.Host
	if m.Host {
		s.Key = r.Key
	}
	if i := slices.IndexFunc(s.Members, func(row Row) bool { return row.ID == m.ID }); i >= 0 && !m.Left {
		s.Me, s.Table = &s.Members[i], s.Members[i].Table
	}
	return s
}

func (r *Room) row(p Placed) Row {
	m := r.byID(p.ID)
	row := Row{
		Tally: m.Evening, ID: m.ID, Name: m.Text, Emblem: m.Emblem, Place: p.Place, HeadStart: m.HeadStart,
		Host: m.Host, Away: m.away, Resting: m.Resting, Left: m.Left, Pads: m.Pads,
	}
	if m.Hidden {
		row.Name, row.Emblem = "", ""
	}
	if r.Arena != nil {
		row.Tally, row.Champion = Tally{}, m.ID == r.Arena.Champion
		if e := r.Arena.Entrants[m.ID]; e != nil {
			row.Tally, row.OnFire = e.Tally, e.OnFire() && !r.Arena.Over
		}
	}
	if g := r.gameOf(m); g != nil && g.known && !g.report.Seats[slices.Index(g.Members, m.ID)].Left {
		row.Table = g.Table
	}
	return row
}
