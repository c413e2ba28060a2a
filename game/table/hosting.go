package table

import (
	"cmp"
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
)

const (
	// MostAtOneDevice is one for each side of a tablet.
	MostAtOneDevice = 4
	// LongestHeadStart is in milliseconds.
	LongestHeadStart = 1000
)

// host is the first person who is still at the table.
func (t *Table) host() game.Seat { return game.Seat(1 + slices.IndexFunc(t.Seats, (*seat).playing)) }

// unbegun is true from a deal until its first move.
func (t *Table) unbegun() bool { return !t.Underway && t.Result == nil }

// arranging is true while seats can be changed.
func (t *Table) arranging() bool { return t.unbegun() && t.Terms == nil }

// unstarted is true while a table of more than two places waits for its host, unless the rules do that themselves.
func (t *Table) unstarted() bool {
	return t.unbegun() && len(t.Seats)+len(t.Vacancies) > 2 && t.rules.Verbs[game.Start] == nil
}

func (t *Table) awaitingStart(browser Browser) phrase.Message {
	if t.holds(browser, t.host()) {
		return phrase.Say("start-when-seated")
	}
	return phrase.Say("waiting-for-host", game.Who(max(1, t.host())))
}

func (t *Table) start(s *seat) phrase.Message {
	if s.Left || s.Browser != t.seat(t.host()).Browser {
		return t.awaitingStart(s.Browser)
	}
	t.begin(0)
	s.Moved = true
	t.saveWhole()
	t.stepped(0)
	return phrase.Message{}
}

// hasRoom tells whether there is an open place, or space for one more.
func (t *Table) hasRoom() bool {
	return slices.Contains(t.Vacancies, 0) || len(t.Seats)+len(t.Vacancies) < t.rules.MostSeats
}

func (t *Table) takeOpenPlace() {
	if i := slices.Index(t.Vacancies, 0); i >= 0 {
		t.Vacancies = slices.Delete(t.Vacancies, i, i+1)
	}
}

// arrange plays one of the host's changes to the seats.
func (t *Table) arrange(by *seat, m game.Move) phrase.Message {
	switch {
	case t.rules.MostSeats == 0 || m.Verb == game.HeadStart && !t.rules.HeadStarts:
		return game.NotInThisGame.Why
	case !t.arranging():
		return phrase.Say("table.seats-fixed")
	case by.Left || by.Browser != t.seat(t.host()).Browser:
		return phrase.Say("table.only-host", game.Who(max(1, t.host())))
	case m.Verb == game.AddBot && !t.hasRoom():
		return phrase.Say("table.full")
	case m.Verb == game.AddBot:
		t.takeOpenPlace()
		t.addBot(game.Level(m.Args[0]))
		t.forgetScore()
		t.deal()
		return phrase.Message{}
	}
	n, _ := m.Number(0)
	if n < 1 || n > len(t.Seats) {
		return phrase.Say("table.no-such-seat")
	}
	if m.Verb == game.Free {
		return t.freeSeat(t.Seats[n-1], m.Args[1:])
	}
	millis, _ := m.Number(1)
	if millis > LongestHeadStart || t.Seats[n-1].isBot() {
		return phrase.Say("table.bad-head-start")
	}
	t.Seats[n-1].HeadStart = millis
	t.deal()
	return phrase.Message{}
}

func (t *Table) freeSeat(s *seat, emblem []string) phrase.Message {
	switch {
	case len(emblem) > 0 && emblem[0] != s.Emblem:
		return phrase.Say("table.moved-on")
	case s == t.seat(t.host()):
		return phrase.Say("table.host-stays")
	case !t.online() && len(t.Seats) == 2:
		return phrase.Say("table.needs-two")
	}
	if t.free(func(other *seat) bool { return other == s }); !t.online() {
		t.Vacancies = nil
	}
	t.forgetScore()
	t.deal()
	return phrase.Message{}
}

func (t *Table) addBot(level game.Level) {
	t.Seats = append(t.Seats, &seat{Level: level, Emblem: t.spareEmblem("")})
}

// SitBeside seats one more player at a browser that has a seat, before the game begins.
func (t *Table) SitBeside(who Sitter) error {
	return t.do(func() error {
		switch {
		case !t.seats(who.Browser):
			return ErrNotYourSeat
		case t.seatOf(who.Player.ID) != nil:
			return nil
		case !t.arranging() || t.rules.MostSeats == 0 || !t.hasRoom() || t.seatsPlayedAt(who.Browser) == MostAtOneDevice:
			return ErrNoFreeSeat
		}
		t.takeOpenPlace()
		t.addPerson(who)
		t.forgetScore()
		t.deal()
		t.see(who.Browser)
		return nil
	})
}

func (t *Table) seatsPlayedAt(browser Browser) (n int) {
	for _, s := range t.Seats {
		if s.Browser == browser {
			n++
		}
	}
	return n
}

// spareEmblem is the one wished for, unless a seat has it.
func (t *Table) spareEmblem(wish string) string {
	for _, emblem := range append([]string{cmp.Or(wish, game.Emblems[0])}, game.Emblems...) {
		if !slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.Emblem == emblem }) {
			return emblem
		}
	}
	return "" // there are more emblems than seats
}

func (t *Table) chooseEmblem(s *seat, emblem string) phrase.Message {
	if emblem != s.Emblem && t.spareEmblem(emblem) != emblem {
		return phrase.Say("table.emblem-taken")
	}
	s.Emblem, t.changed = emblem, true
	t.saveWhole()
	return phrase.Message{}
}
