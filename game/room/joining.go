package room

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/match"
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
}

func (r *Room) barred(browser table.Browser, player game.PlayerID) bool {
	return slices.ContainsFunc(r.Bars, func(b bar) bool {
		return r.Clock < b.Until && (b.Player == player || slices.Contains(b.Devices, browser))
	})
}

// Join puts a person on the roster. Someone who is on it already keeps the name that they have,
// so that a second tap changes nothing and a name that the host gave stays.
func (r *Room) Join(p Person, name Name) error {
	return r.do(func() error {
		m, holder := r.known(p), r.called(name)
		switch {
		case m != nil && m.listed():
		case r.Ended:
			return ErrEnded
		case r.barred(p.Browser, p.Player.ID):
			return ErrRemoved
		case r.Locked && m == nil:
			return ErrLocked
		case holder != nil:
			return ErrNameTaken
		case len(r.all((*member).listed)) >= MostMembers:
			return ErrFull
		}
		m = r.admit(p)
		if !m.listed() {
			m.Name, m.Screen = name, false
		}
		m.Left = false
		return nil
	})
}

// as runs f for the member at a browser.
func (r *Room) as(browser table.Browser, f func(*member) error) error {
	return r.do(func() error {
		m := r.at(browser)
		if m == nil {
			return ErrNotMember
		}
		m.seen = r.Clock
		r.used()
		return f(m)
	})
}

// Rest has a member sit out from the next game, or come back.
func (r *Room) Rest(browser table.Browser, resting bool) error {
	return r.as(browser, func(m *member) error {
		m.Resting = resting
		if resting && r.Arena != nil {
			r.withdraw(r.gameOf(m))
		}
		return nil
	})
}

// UsePads says whether a member's device is only pads while their table is on a shared screen.
func (r *Room) UsePads(browser table.Browser, pads bool) error {
	return r.as(browser, func(m *member) error {
		m.Pads = pads
		return nil
	})
}

// Leave takes a member out of the room, and out of any game. Their points stay.
func (r *Room) Leave(browser table.Browser) error {
	return r.as(browser, func(m *member) error {
		r.sendHome(m)
		return nil
	})
}

func (r *Room) sendHome(m *member) {
	hadGame := r.unseat(m)
	if !hadGame && m.Evening.Games == 0 {
		r.drop(m)
	}
	m.Left = true
	r.passOn(m)
	r.touch()
}

// passOn makes a host of someone who is here, when the only one goes.
func (r *Room) passOn(m *member) {
	heir := r.find(func(o *member) bool { return o != m && o.listed() && !o.Left && !o.away })
	if m.Host && heir != nil && len(r.all(func(o *member) bool { return o.Host && o != m })) == 0 {
		m.Host, heir.Host = false, true
	}
}

// unseat tells whether the member had a game to leave.
func (r *Room) unseat(m *member) bool {
	g := r.gameOf(m)
	if g != nil && g.table != nil {
		match.Expel(g.table, m.Player.ID)
	}
	return g != nil
}
