package room

import (
	"slices"

	"slapjack/game"
	"slapjack/game/table"
)

// Refresh tells a player's rooms the news of them.
func (h *Hall) Refresh(news table.News) {
	for _, r := range h.RoomsOf(news.Player.ID) {
		r.tell(func() {
			m := r.ofPlayer(news.Player.ID)
			if m != nil && m.heard <= news.Serial {
				r.refresh(m, news)
			}
		})
	}
}

func (r *Room) refresh(m *member, news table.News) {
	before := *m
	m.heard = news.Serial
	m.Player, m.Devices = news.Player, slices.Clone(news.Devices)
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

// Inherit gives an account the places of a guest whose games it has taken along.
func (h *Hall) Inherit(guest game.PlayerID, account table.Player) {
	for _, r := range h.RoomsOf(guest) {
		r.tell(func() { r.inherit(r.ofPlayer(guest), account) })
	}
}

// Follow gives an account that has signed in at a browser the places of the guest who was there.
func (h *Hall) Follow(browser table.Browser, account table.Player) {
	for _, r := range h.Of(browser) {
		r.tell(func() { r.inherit(r.at(browser), account) })
	}
}

func (r *Room) inherit(m *member, account table.Player) {
	if m != nil && !m.Player.Account && r.ofPlayer(account.ID) == nil {
		m.Player = account
		r.touch()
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
