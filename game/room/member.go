package room

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
)

// awayAfter is how long a request counts as presence, for someone with no stream and no seat.
const awayAfter = 15 * time.Second

// MemberID numbers a room's people from 1, in the order of their coming.
type MemberID int

// Person is a player at a browser.
type Person struct {
	Player  table.Player
	Browser table.Browser
	// Lent says that the face is one of the room's group, which the browser has only through the room.
	Lent bool
}

// Name is what a member is called. Two names with one Likeness would be taken for each other.
type Name struct{ Text, Likeness string }

// member is anyone whom the room knows. One without a name only hosts, and is on no list.
type member struct {
	ID MemberID
	Name
	Player  table.Player
	Devices []table.Browser
	// Lent is as in Person.
	Lent bool `json:",omitempty"`
	// HeadStart is in milliseconds.
	HeadStart int  `json:",omitempty"`
	Host      bool `json:",omitempty"`
	// Screen made the room from the device that is its shared screen.
	Screen bool `json:",omitempty"`
	// Pads wants a table's pads alone while the table is on a screen.
	Pads    bool `json:",omitempty"`
	Resting bool `json:",omitempty"`
	// Left has gone home, and is listed only for their points.
	Left bool `json:",omitempty"`
	// Hidden keeps its line without its name: the player was deleted or suspended, or became private after the end.
	Hidden bool `json:",omitempty"`
	// Private is whether the player was, when the evening ended.
	Private bool `json:",omitempty"`
	Evening Tally
	// Tables has the last few that they were sent to, which a sleeping phone may still show.
	Tables []table.Code `json:",omitempty"`

	// heard is the serial number of the latest news of the player.
	heard int64
	seen  time.Duration
	away  bool
	// streamed says that they have had the room open in a page. screening says that their device is the shared screen.
	streamed, screening bool
}

func (m *member) listed() bool { return m.Text != "" || m.Hidden }

// available is true of someone who can be given a seat.
func (m *member) available() bool {
	return m.listed() && !m.Resting && !m.Left && !m.screening && len(m.Devices) > 0
}

// missing is true of someone who is not to be dealt in. A page that has been closed shows sooner than a program that has gone.
func (r *Room) missing(m *member) bool { return m.streamed && m.away || r.Clock-m.seen >= skippedAfter }

func (m *member) at(browser table.Browser) bool { return slices.Contains(m.Devices, browser) }

// home is the device that a member plays at, or empty. An account has its other devices too.
func (m *member) home() table.Browser {
	if len(m.Devices) == 0 {
		return ""
	}
	return m.Devices[0]
}

func (m *member) place() table.Place {
	return table.Place{Sitter: table.Sitter{Browser: m.home(), Player: m.Player}, Alias: m.Text, HeadStart: m.HeadStart, Devices: m.Devices}
}

func (r *Room) find(test func(*member) bool) *member {
	i := slices.IndexFunc(r.Members, test)
	if i >= 0 {
		return r.Members[i]
	}
	return nil
}

func (r *Room) all(test func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(r.Members), func(m *member) bool { return !test(m) })
}

func (r *Room) byID(id MemberID) *member { return r.find(func(m *member) bool { return m.ID == id }) }

// here lists everyone whom a browser can act for.
func (r *Room) here(browser table.Browser) []*member {
	return r.all(func(m *member) bool { return m.at(browser) })
}

// playersAt lists those on the roster who play at a browser. If none does, it is any account that is signed in there.
func (r *Room) playersAt(browser table.Browser) []*member {
	present := r.all(func(m *member) bool { return m.at(browser) && m.listed() && !m.Left })
	atHome := slices.DeleteFunc(slices.Clone(present), func(m *member) bool { return m.home() != browser })
	if len(atHome) > 0 {
		return atHome
	}
	return present
}

func (r *Room) hostAt(browser table.Browser) bool {
	return r.find(func(m *member) bool { return m.Host && m.at(browser) }) != nil
}

// see notes a request by a browser.
func (r *Room) see(browser table.Browser) {
	for _, m := range r.here(browser) {
		m.seen = r.Clock
	}
}

// ofPlayer finds a player's line of the roster.
func (r *Room) ofPlayer(id game.PlayerID) *member {
	return r.find(func(m *member) bool { return m.Player.ID == id && m.listed() })
}

func (r *Room) called(name Name) *member {
	return r.find(func(m *member) bool { return m.Text != "" && !m.Hidden && m.Likeness == name.Likeness })
}

// admit adds a person, as yet without a name.
func (r *Room) admit(p Person) *member {
	r.Admitted++
	m := &member{ID: r.Admitted, Player: p.Player, Devices: []table.Browser{p.Browser}, Lent: p.Lent, seen: r.Clock}
	r.Members = append(r.Members, m)
	r.used()
	return m
}

// drop takes away a member's line, unless the standings are final.
func (r *Room) drop(m *member) {
	if r.Ended && m.listed() {
		return
	}
	r.Members = slices.DeleteFunc(r.Members, func(o *member) bool { return o == m })
	r.used()
}

// notePresence publishes who has gone quiet or come back.
func (r *Room) notePresence() {
	pages, screens := map[table.Browser]bool{}, map[table.Browser]bool{}
	for _, w := range r.watches {
		pages[w.browser] = pages[w.browser] || !w.screen
		screens[w.browser] = screens[w.browser] || w.screen
	}
	for _, m := range r.Members {
		if slices.ContainsFunc(m.Devices, func(b table.Browser) bool { return pages[b] || screens[b] }) {
			m.seen, m.streamed = r.Clock, true
		}
		if pages[m.home()] || screens[m.home()] {
			r.noteScreening(m, !pages[m.home()])
		}
		away := r.Clock-m.seen >= awayAfter
		if away != m.away {
			m.away, r.changed = away, true
		}
	}
	standIn := r.findStandIn()
	if standIn != r.standIn {
		r.standIn, r.changed = standIn, true
	}
}

func (r *Room) noteScreening(m *member, screening bool) {
	r.changed = r.changed || m.screening != screening
	m.screening = screening
}
