package room

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/match"
)

// HostWait is how long every host must be away before a member can start and stop games.
const HostWait = time.Minute

// findStandIn picks the first member who is present, while no host is. A class has none.
func (r *Room) findStandIn() *member {
	if r.Class || r.find(func(m *member) bool { return m.Host && !m.Left && r.Clock-m.seen < HostWait }) != nil {
		return nil
	}
	current := r.standIn
	if current != nil && !current.away && !current.Left && slices.Contains(r.Members, current) {
		return current
	}
	return r.find(func(m *member) bool { return m.listed() && !m.Left && !m.away })
}

func (r *Room) standsIn(browser table.Browser) bool { return r.standIn != nil && r.standIn.at(browser) }

func (r *Room) asHost(browser table.Browser, f func() error) error {
	return r.asHostOr(browser, false, f)
}

func (r *Room) asHostOr(browser table.Browser, standIn bool, f func() error) error {
	return r.do(func() error {
		r.see(browser)
		r.notePresence()
		if !r.hostAt(browser) && (!standIn || !r.standsIn(browser)) {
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
		case m.Host && m.at(browser):
			return ErrRemovingSelf
		}
		r.drop(m)
		r.unseat(m)
		// A device that others share is not kept out.
		devices := slices.DeleteFunc(slices.Clone(m.Devices), func(b table.Browser) bool { return len(r.here(b)) > 0 })
		r.Bars = append(r.Bars, bar{Player: m.Player.ID, Devices: devices, Until: r.Clock + BarredFor, Member: m})
		return nil
	})
}

// Readmit undoes Remove, for as long as the member is kept out.
func (r *Room) Readmit(browser table.Browser, name Name) error {
	return r.asHost(browser, func() error {
		i := slices.IndexFunc(r.Bars, func(b bar) bool { return b.Member != nil && b.Member.Likeness == name.Likeness })
		switch {
		case r.Ended:
			return ErrEnded
		case i < 0:
			return ErrNoSuchMember
		case r.called(name) != nil:
			return ErrNameTaken
		case len(r.all((*member).listed)) >= MostMembers:
			return ErrFull
		}
		r.Members = append(r.Members, r.Bars[i].Member)
		slices.SortFunc(r.Members, func(a, b *member) int { return cmp.Compare(a.ID, b.ID) })
		r.Bars = slices.Delete(r.Bars, i, i+1)
		return nil
	})
}

// Free takes a member's face from the device that has it, so that another can pick it.
func (r *Room) Free(browser table.Browser, name Name) error {
	return r.manage(browser, name, func(m *member) error {
		if m.Host && m.at(browser) {
			return ErrRemovingSelf
		}
		if m.Evening.Games == 0 && r.gameOf(m) == nil {
			r.drop(m)
		}
		m.Host = false
		r.moveTo(m, Person{})
		return nil
	})
}

// SitOut is Rest, for any member.
func (r *Room) SitOut(browser table.Browser, name Name, resting bool) error {
	return r.manage(browser, name, func(m *member) error {
		r.rest(m, resting)
		g := r.gameOf(m)
		if resting && g != nil && g.table != nil && (m.away || match.Misses(g.table, m.Player.ID)) {
			r.unseat(m)
		}
		return nil
	})
}

// Rename gives a member another name, at their table too.
func (r *Room) Rename(browser table.Browser, from, to Name) error {
	return r.manage(browser, from, func(m *member) error { return r.rename(m, to) })
}

func (r *Room) rename(m *member, to Name) error {
	holder := r.called(to)
	if holder != nil && holder != m {
		return ErrNameTaken
	}
	m.Name = to
	g := r.gameOf(m)
	if g != nil && g.table != nil {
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
		if r.hostAt(p.Browser) {
			return nil
		}
		if subtle.ConstantTimeCompare([]byte(key), []byte(r.Key)) != 1 {
			return ErrWrongKey
		}
		if err := r.addHost(p); err != nil {
			return err
		}
		r.Key = rand.Text()
		return nil
	})
}

// Organise is Steer for an organiser of the room's group, who needs no key.
func (r *Room) Organise(p Person) error {
	return r.do(func() error {
		if r.hostAt(p.Browser) {
			return nil
		}
		return r.addHost(p)
	})
}

func (r *Room) addHost(p Person) error {
	m := r.find(func(m *member) bool { return m.at(p.Browser) && !m.Left && !m.Lent })
	if m == nil && len(r.all(func(m *member) bool { return !m.listed() })) >= MostSteering {
		return ErrTooManySteer
	}
	if m == nil {
		m = r.admit(p)
	}
	m.Host = true
	r.used()
	return nil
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
		if r.Arena == nil || r.Arena.Over {
			r.end()
		} else {
			r.stopPlay()
		}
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

// NoteKept follows the room's becoming a family.
func (r *Room) NoteKept(family game.GroupID) {
	r.tell(func() {
		r.Kept = family
		r.used()
	})
	r.AwaitSave()
}

// Group is the family or class that the room was opened for, or 0. It never changes.
func (r *Room) Group() game.GroupID { return r.record.Group }

// AdmitsGuests tells what AdmitGuests was last told.
func (r *Room) AdmitsGuests() (admits bool) {
	r.locked(func() { admits = r.Guests && !r.closed })
	return admits
}
