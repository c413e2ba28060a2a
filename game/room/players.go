package room

import (
	"slices"
	"strings"

	"slapjack/game"
	"slapjack/game/table"
)

// Refresh tells a player's rooms the news of them.
func (h *Hall) Refresh(news table.News) {
	for _, r := range h.RoomsOf(news.Player.ID) {
		r.tell(func() {
			for _, m := range r.all(func(m *member) bool { return m.Player.ID == news.Player.ID && m.heard <= news.Serial }) {
				r.refresh(m, news)
			}
			for i, b := range r.Bars {
				if b.Player == news.Player.ID && (news.Player.Deleted || news.Suspended) {
					r.Bars[i].Member = nil
					r.touch()
				}
			}
		})
	}
}

func (r *Room) refresh(m *member, news table.News) {
	before := *m
	m.heard = news.Serial
	if !m.Lent {
		m.Devices = news.Devices(m.Devices)
	}
	m.Player = news.At(m.Devices...)
	private := news.Private && news.Player.Account
	if !r.Ended {
		m.Private = private
	}
	barred := news.Player.Deleted || news.Suspended
	m.Hidden = m.listed() && (barred || private && !m.Private)
	if news.Player.Deleted {
		m.Name = Name{}
	}
	if barred && !m.Left {
		r.sendHome(m)
	}
	if m.Player != before.Player || m.Hidden != before.Hidden || m.Private != before.Private || !slices.Equal(m.Devices, before.Devices) {
		r.touch()
	}
}

// Inherit gives a player the places of another, whose games they have taken over.
func (h *Hall) Inherit(from game.PlayerID, heir table.Player) {
	for _, r := range h.RoomsOf(from) {
		r.tell(func() { r.inherit(heir, func(m *member) bool { return m.Player.ID == from }) })
	}
}

// Follow gives an account that has signed in at a browser the places of a guest there who has its name, or none.
func (h *Hall) Follow(browser table.Browser, account table.Player) {
	for _, r := range h.Of(browser) {
		r.tell(func() {
			r.inherit(account, func(m *member) bool {
				same := m.Player.Name == "" || strings.EqualFold(m.Player.Name, account.Name)
				return same && m.at(browser) && !m.Player.Account && !m.Lent
			})
		})
	}
}

func (r *Room) inherit(heir table.Player, which func(*member) bool) {
	for _, m := range r.all(which) {
		if !m.listed() || r.ofPlayer(heir.ID) == nil {
			m.Player = heir
			r.touch()
		}
	}
}

// Rename is the site's host changing what a player is called in all their rooms, where the name is free.
func (h *Hall) Rename(id game.PlayerID, to Name) {
	for _, r := range h.RoomsOf(id) {
		r.tell(func() {
			m := r.ofPlayer(id)
			if m != nil && m.listed() && r.rename(m, to) == nil {
				r.touch()
			}
		})
	}
}

// Dismiss sends home a player who has left the room's group, or no longer lends it their face.
func (r *Room) Dismiss(id game.PlayerID) {
	r.tell(func() {
		for _, m := range r.all(func(m *member) bool { return m.Player.ID == id && m.Lent && !m.Left }) {
			r.sendHome(m)
			r.touch()
		}
	})
	r.AwaitSave()
}
