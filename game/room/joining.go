package room

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/match"
	"slapjack/game/table/seats"
)

const (
	// MostMembers is the size of a full room.
	MostMembers = 64
	// MostSteering is how many more can be in a room only to run it.
	MostSteering = 4
	// BarredFor is how long someone who was removed stays out.
	BarredFor = 15 * time.Minute
)

// bar keeps out someone who was removed.
type bar struct {
	Player  game.PlayerID
	Devices []table.Browser
	Until   time.Duration
	// Member is their line, in case the removal is undone.
	Member *member `json:",omitempty"`
}

func (r *Room) barred(browser table.Browser, player game.PlayerID) bool {
	return slices.ContainsFunc(r.Bars, func(b bar) bool {
		return b.Player == player || slices.Contains(b.Devices, browser)
	})
}

func (r *Room) liftBars() {
	before := len(r.Bars)
	r.Bars = slices.DeleteFunc(r.Bars, func(b bar) bool { return b.Until <= r.Clock })
	if len(r.Bars) < before {
		r.touch()
	}
}

// Join puts a person on the roster, beside any others at their device. Someone who is on it already
// keeps the name that they have, so that a second tap changes nothing and a name that was given to them stays.
func (r *Room) Join(p Person, name Name) error {
	return r.do(func() error {
		if err := r.refusal(p, name); err != nil {
			return err
		}
		m := r.ofPlayer(p.Player.ID)
		if m == nil {
			m = r.enrol(p, name)
		} else if m.Left || !m.at(p.Browser) {
			r.moveTo(m, p)
		}
		for _, other := range r.here(p.Browser) {
			other.Screen, other.screening = false, false
		}
		m.Left = false
		r.see(p.Browser)
		r.used()
		return nil
	})
}

// WouldRefuse is the error that Join would return to a new player.
func (r *Room) WouldRefuse(browser table.Browser, name Name) error {
	return r.change(func() error { return r.refusal(Person{Browser: browser}, name) })
}

func (r *Room) refusal(p Person, name Name) error {
	m := r.ofPlayer(p.Player.ID)
	switch {
	case m != nil && m.at(p.Browser) && !m.Left:
		return nil
	case r.Ended:
		return ErrEnded
	case r.barred(p.Browser, p.Player.ID):
		return ErrRemoved
	case m != nil && !m.Left && len(m.Devices) > 0 && !p.Player.Account:
		return ErrFaceTaken
	case len(r.playersAt(p.Browser)) >= seats.MostAtOneDevice:
		return ErrDeviceFull
	case m != nil:
		return nil
	case r.Locked && !r.hostAt(p.Browser):
		return ErrLocked
	case r.called(name) != nil:
		return ErrNameTaken
	case len(r.all((*member).listed)) >= MostMembers:
		return ErrFull
	default:
		return nil
	}
}

// enrol gives a line to a newcomer, or to someone who has only been steering.
func (r *Room) enrol(p Person, name Name) *member {
	m := r.find(func(m *member) bool { return m.Player.ID == p.Player.ID && m.home() == p.Browser && !p.Lent })
	if m == nil {
		m = r.admit(p)
	}
	m.Name, m.Player = name, p.Player
	return m
}

// moveTo has a member go on at another device, or with the zero Person, at none.
func (r *Room) moveTo(m *member, p Person) {
	m.Devices, m.Lent = nil, p.Lent
	if p.Browser != "" {
		m.Devices, m.Player = []table.Browser{p.Browser}, p.Player
	}
	g := r.gameOf(m)
	if g != nil && g.table != nil {
		match.Move(g.table, m.Player.ID, m.Devices)
	}
}

// Everyone stands for all the members at a browser.
const Everyone game.PlayerID = 0

// as runs f for one of the members at a browser, or for Everyone there.
func (r *Room) as(browser table.Browser, who game.PlayerID, f func(*member)) error {
	return r.do(func() error {
		here := r.here(browser)
		players := r.playersAt(browser)
		meant := slices.DeleteFunc(here, func(m *member) bool {
			if who == Everyone {
				return m.listed() && !m.Left && !slices.Contains(players, m)
			}
			return m.Player.ID != who || !m.listed()
		})
		if len(meant) == 0 {
			return ErrNotMember
		}
		r.see(browser)
		r.used()
		for _, m := range meant {
			f(m)
		}
		return nil
	})
}

// Rest has members sit out from the next game, or come back.
func (r *Room) Rest(browser table.Browser, who game.PlayerID, resting bool) error {
	return r.as(browser, who, func(m *member) { r.rest(m, resting) })
}

func (r *Room) rest(m *member, resting bool) {
	m.Resting = resting
	if resting && r.Arena != nil {
		r.withdraw(r.gameOf(m))
	}
}

// UsePads says whether a device is only pads while its table is on a shared screen.
func (r *Room) UsePads(browser table.Browser, pads bool) error {
	return r.as(browser, Everyone, func(m *member) { m.Pads = pads })
}

// Leave takes members out of the room, and out of any game. Their points stay.
func (r *Room) Leave(browser table.Browser, who game.PlayerID) error {
	return r.as(browser, who, r.sendHome)
}

func (r *Room) sendHome(m *member) {
	hadGame := r.unseat(m)
	if !hadGame && m.Evening.Games == 0 {
		r.drop(m)
	}
	m.Left = true
	r.passOn(m)
	if m.Lent {
		m.Devices = nil
	}
	r.touch()
}

// passOn makes a host of someone who is here, when the only one goes. A pupil never becomes one.
func (r *Room) passOn(m *member) {
	if !m.Host || r.Class || r.find(func(o *member) bool { return o.Host && o != m }) != nil {
		return
	}
	present := r.all(func(o *member) bool { return o != m && o.listed() && !o.Left && !o.away })
	if len(present) == 0 {
		return
	}
	beside := slices.IndexFunc(present, func(o *member) bool { return o.home() == m.home() })
	m.Host = false
	present[max(0, beside)].Host = true
}

// unseat tells whether the member had a game to leave.
func (r *Room) unseat(m *member) bool {
	g := r.gameOf(m)
	if g != nil && g.table != nil {
		match.Expel(g.table, m.Player.ID, m.Hidden || !slices.Contains(r.Members, m))
	}
	return g != nil
}
