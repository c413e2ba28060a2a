package room

import (
	"maps"
	"slices"

	"slapjack/game"
	"slapjack/game/table"
)

// occupants is who a room can be found by.
type occupants struct {
	browsers, hosts []table.Browser
	players         []game.PlayerID
	groups          []game.GroupID
}

func (r *Room) occupants() (o occupants) {
	if r.closed {
		return o
	}
	if r.Opener != "" && !r.Ended {
		o.hosts = append(o.hosts, r.Opener)
	}
	for _, m := range r.Members {
		o.browsers = append(o.browsers, m.Devices...)
		o.players = append(o.players, m.Player.ID)
		if m.Host && !m.Left && !r.Ended {
			o.hosts = append(o.hosts, m.Devices...)
		}
	}
	for _, b := range r.Bars {
		o.players = append(o.players, b.Player)
	}
	if r.Group() != 0 && !r.Ended {
		o.groups = append(o.groups, r.Group())
	}
	return o
}

func (h *Hall) reindex(r *Room, now occupants) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.move(r, now)
}

// move is called with the hall's lock held.
func (h *Hall) move(r *Room, now occupants) {
	h.byBrowser.Move(r, r.indexed.browsers, now.browsers)
	h.byHost.Move(r, r.indexed.hosts, now.hosts)
	h.byPlayer.Move(r, r.indexed.players, now.players)
	h.byGroup.Move(r, r.indexed.groups, now.groups)
	r.indexed = now
}

// where lists the rooms in which one of a browser's members passes a test.
func (h *Hall) where(browser table.Browser, test func(*Room, *member) bool) []*Room {
	h.mu.Lock()
	rooms := slices.Clone(h.byBrowser[browser])
	h.mu.Unlock()
	return slices.DeleteFunc(rooms, func(r *Room) (fails bool) {
		r.locked(func() {
			fails = r.closed || r.find(func(m *member) bool { return m.at(browser) && test(r, m) }) == nil
		})
		return fails
	})
}

// Of lists the rooms that a browser is in, and whose evening is not over.
func (h *Hall) Of(browser table.Browser) []*Room {
	return h.where(browser, func(r *Room, m *member) bool { return !m.Left && !r.Ended })
}

// SentFrom finds the room that sent a browser to a table.
func (h *Hall) SentFrom(browser table.Browser, to table.Code) (table.Code, bool) {
	rooms := h.where(browser, func(_ *Room, m *member) bool { return slices.Contains(m.Tables, to) })
	if len(rooms) == 0 {
		return "", false
	}
	return rooms[0].Code(), true
}

// Players lists everyone who is in a room.
func (h *Hall) Players() []game.PlayerID {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.byPlayer))
}

// RoomsOf lists the rooms in which a player has a line.
func (h *Hall) RoomsOf(id game.PlayerID) []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.byPlayer[id])
}

// OfGroup finds a group's room, while its evening is not over. A group has one at a time.
func (h *Hall) OfGroup(id game.GroupID) (*Room, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.byGroup[id]) == 0 {
		return nil, false
	}
	return h.byGroup[id][0], true
}
