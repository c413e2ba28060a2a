package room

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"slapjack/game/table"
	"slapjack/game/table/match"
)

// HostWait is how long every host must be away before a member can start and stop games.
const HostWait = time.Minute

// findStandIn picks the first member who is present, while no host is.
func (r *Room) findStandIn() *member {
	if r.find(func(m *member) bool { return m.Host && !m.Left && r.Clock-m.seen < HostWait }) != nil {
		return nil
	}
	if m := r.standIn; m != nil && !m.away && !m.Left && slices.Contains(r.Members, m) {
		return m
	}
	return r.find(func(m *member) bool { return m.listed() && !m.Left && !m.away })
}

func (r *Room) asHost(browser table.Browser, f func() error) error {
	return r.asHostOr(browser, false, f)
}

func (r *Room) asHostOr(browser table.Browser, standIn bool, f func() error) error {
	return r.do(func() error {
		m := r.at(browser)
		if m != nil {
			m.seen = r.Clock
			r.notePresence()
		}
		if m == nil || !m.Host && (!standIn || m != r.standIn) {
			return ErrNotHost
		}
		r.used()
		return f()
	})
}

// manage is the host's doing something to the member with a name.
func (r *Room) manage(browser table.Browser, name Name, f func(*member) error) error {
	return r.asHost(browser, func() error {
		m := r.called(name)
		if m == nil {
			return ErrNoSuchMember
		}
		return f(m)
	})
}

// Lock keeps newcomers out, or lets them in again.
func (r *Room) Lock(browser table.Browser, locked bool) error {
	return r.asHost(browser, func() error {
		r.Locked = locked
		return nil
	})
}

// Speak sets the language of shared screens, by its code.
func (r *Room) Speak(browser table.Browser, code string) error {
	return r.asHost(browser, func() error {
		r.record.Language = code
		return nil
	})
}

// Language is what Speak set.
func (r *Room) Language() (code string) {
	r.locked(func() { code = r.record.Language })
	return code
}

// Remove puts a member out, with their points, for BarredFor.
func (r *Room) Remove(browser table.Browser, name Name) error {
	return r.manage(browser, name, func(m *member) error {
		switch {
		case r.Ended:
			return ErrEnded
		case m == r.at(browser):
			return ErrRemovingSelf
		}
		r.Bars = slices.DeleteFunc(r.Bars, func(b bar) bool { return b.Until <= r.Clock })
		r.Bars = append(r.Bars, bar{m.Player.ID, m.Devices, r.Clock + BarredFor})
		r.unseat(m)
		r.drop(m)
		return nil
	})
}

// Rename gives a member another name, at their table too.
func (r *Room) Rename(browser table.Browser, from, to Name) error {
	return r.manage(browser, from, func(m *member) error { return r.rename(m, to) })
}

func (r *Room) rename(m *member, to Name) error {
	if holder := r.called(to); holder != nil && holder != m {
		return ErrNameTaken
	}
	m.Name = to
	if g := r.gameOf(m); g != nil && g.table != nil {
		match.Rename(g.table, m.Player.ID, to.Text)
	}
	return nil
}

// GiveHeadStart sets a member's for the games to come, in milliseconds.
func (r *Room) GiveHeadStart(browser table.Browser, name Name, millis int) error {
	return r.manage(browser, name, func(m *member) error {
		m.HeadStart = millis
		return nil
	})
}

// HandOver makes a member the only host.
func (r *Room) HandOver(browser table.Browser, name Name) error {
	return r.manage(browser, name, func(heir *member) error {
		for _, m := range r.Members {
			m.Host = m == heir
		}
		r.Key = rand.Text()
		return nil
	})
}

// Steer makes one more host of whoever has the key that hosts are shown. A key works once.
func (r *Room) Steer(p Person, key string) error {
	return r.do(func() error {
		if m := r.known(p); m != nil && m.Host {
			return nil
		}
		if subtle.ConstantTimeCompare([]byte(key), []byte(r.Key)) != 1 {
			return ErrWrongKey
		}
		steering := r.all(func(m *member) bool { return !m.listed() })
		if r.known(p) == nil && len(steering) >= MostSteering {
			return ErrTooManySteer
		}
		r.admit(p).Host = true
		r.Key = rand.Text()
		return nil
	})
}

// Stop calls off the games that are being played. An arena ends as it stands.
func (r *Room) Stop(browser table.Browser) error {
	return r.asHostOr(browser, true, func() error {
		r.stopPlay()
		return nil
	})
}

// End stops an arena that is running. At any other time it ends the evening.
func (r *Room) End(browser table.Browser) error {
	return r.asHost(browser, func() error {
		r.Ended = r.Ended || r.Arena == nil || r.Arena.Over
		r.stopPlay()
		return nil
	})
}

// Shut ends the evening and closes the room, whatever its host says.
func (r *Room) Shut() {
	r.tell(r.close)
	r.AwaitSave()
}

// AdmitGuests is for the site's host, who need not be in the room.
func (r *Room) AdmitGuests(admit bool) {
	r.tell(func() {
		r.Guests = admit
		r.touch()
	})
	r.AwaitSave()
}

// AdmitsGuests tells what AdmitGuests was last told.
func (r *Room) AdmitsGuests() (admits bool) {
	r.locked(func() { admits = r.Guests && !r.closed })
	return admits
}
