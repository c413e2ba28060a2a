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
	Emblem  string
}

// Name is what a member is called. Two names with one Likeness would be taken for each other.
type Name struct{ Text, Likeness string }

// member is anyone whom the room knows. One without a name only hosts, and is on no list.
type member struct {
	ID MemberID
	Name
	Player  table.Player
	Devices []table.Browser
	Emblem  string `json:",omitempty"`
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
	heard   int64
	streams int
	seen    time.Duration
	away    bool
}

func (m *member) listed() bool { return m.Text != "" || m.Hidden }

// available is true of someone who can be given a seat.
func (m *member) available() bool { return m.listed() && !m.Resting && !m.Left && len(m.Devices) > 0 }

func (m *member) place() table.Place {
	return table.Place{
		Sitter: table.Sitter{Browser: m.Devices[0], Player: m.Player, Emblem: m.Emblem},
		Alias:  m.Text, HeadStart: m.HeadStart, Devices: m.Devices,
	}
}

func (r *Room) find(test func(*member) bool) *member {
	if i := slices.IndexFunc(r.Members, test); i >= 0 {
		return r.Members[i]
	}
	return nil
}

func (r *Room) all(test func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(r.Members), func(m *member) bool { return !test(m) })
}

func (r *Room) byID(id MemberID) *member { return r.find(func(m *member) bool { return m.ID == id }) }

func (r *Room) at(browser table.Browser) *member {
	return r.find(func(m *member) bool { return slices.Contains(m.Devices, browser) })
}

func (r *Room) ofPlayer(id game.PlayerID) *member {
	return r.find(func(m *member) bool { return m.Player.ID == id })
}

func (r *Room) called(name Name) *member {
	return r.find(func(m *member) bool { return m.Text != "" && !m.Hidden && m.Likeness == name.Likeness })
}

// admit returns the member that a person is, adding one if need be.
func (r *Room) admit(p Person) *member {
	m := r.known(p)
	if m == nil {
		r.Admitted++
		m = &member{ID: r.Admitted, Player: p.Player, Emblem: p.Emblem}
		r.Members = append(r.Members, m)
	}
	if !slices.Contains(m.Devices, p.Browser) {
		m.Devices = append(m.Devices, p.Browser)
	}
	m.seen = r.Clock
	r.used()
	return m
}

func (r *Room) known(p Person) *member {
	if m := r.at(p.Browser); m != nil {
		return m
	}
	return r.ofPlayer(p.Player.ID)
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
	for _, m := range r.Members {
		if m.streams > 0 {
			m.seen = r.Clock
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
