package seats

import (
	"slices"
	"time"

	"slapjack/game"
)

// Lineup is a table's seats in order, people before bots, and its places that are still to be taken.
type Lineup struct {
	Seats []*Seat `json:"seats"`
	// Vacancies has a player for each place that is kept for one, and Open for each of the others.
	Vacancies []game.PlayerID `json:"vacancies,omitempty"`
}

const (
	// Open is a vacancy that anyone may take.
	Open game.PlayerID = 0
	// MostAtOneDevice is one for each side of a tablet.
	MostAtOneDevice = 4
	// LongestHeadStart is in milliseconds.
	LongestHeadStart = 3000
)

// At returns the seat with a number.
func (l *Lineup) At(n game.Seat) *Seat { return l.Seats[n-1] }

// First returns the number of the first seat that passes a test, or Nobody.
func (l *Lineup) First(test func(*Seat) bool) game.Seat {
	return game.Seat(slices.IndexFunc(l.Seats, test) + 1)
}

// Any tells whether a seat passes a test.
func (l *Lineup) Any(test func(*Seat) bool) bool { return slices.ContainsFunc(l.Seats, test) }

// All lists the seats that pass a test.
func (l *Lineup) All(test func(*Seat) bool) (passed []*Seat) {
	for _, s := range l.Seats {
		if test(s) {
			passed = append(passed, s)
		}
	}
	return passed
}

// NumberOf is Nobody for a seat that has been freed.
func (l *Lineup) NumberOf(s *Seat) game.Seat { return game.Seat(slices.Index(l.Seats, s) + 1) }

// SeatOf returns a player's seat, or nil.
func (l *Lineup) SeatOf(id game.PlayerID) *Seat {
	for _, s := range l.Seats {
		if s.IsPerson() && s.Player.ID == id && id != 0 {
			return s
		}
	}
	return nil
}

// Starter is the first person who is still at the table. They start its games and arrange its seats.
func (l *Lineup) Starter() game.Seat { return l.First((*Seat).Playing) }

// Places is the size of the table.
func (l *Lineup) Places() int { return len(l.Seats) + len(l.Vacancies) }

// PlayedAt counts the seats that are played from a browser.
func (l *Lineup) PlayedAt(browser Browser) (n int) {
	for _, s := range l.Seats {
		if s.Browser == browser {
			n++
		}
	}
	return n
}

// AtOneDevice tells whether all the people play from one browser.
func (l *Lineup) AtOneDevice() bool {
	return !l.Any(func(s *Seat) bool { return s.IsPerson() && s.Browser != l.Seats[0].Browser })
}

// Deserted is true once everyone who sat down has left.
func (l *Lineup) Deserted() bool { return !l.Any((*Seat).Playing) && l.Any((*Seat).IsPerson) }

// AddPerson seats someone after the other people. They count as away until they are seen.
func (l *Lineup) AddPerson(who Sitter, now time.Time) *Seat {
	s := &Seat{Player: who.Player, Devices: []Browser{who.Browser}, Browser: who.Browser, Chair: who.Chair, Number: 1}
	for l.Any(func(other *Seat) bool { return other.IsPerson() && other.Number == s.Number }) {
		s.Number++
	}
	s.Presence.WaitAfresh(now)
	l.forgetPair()
	l.Seats = slices.Insert(l.Seats, len(l.All((*Seat).IsPerson)), s)
	return s
}

// AddBot seats a bot last.
func (l *Lineup) AddBot(level game.Level) {
	l.Seats = append(l.Seats, &Seat{Level: level})
}

// TakeVacancy uses up the place that is kept for a player, or else an open one, if there is either.
func (l *Lineup) TakeVacancy(id game.PlayerID) {
	i := slices.Index(l.Vacancies, id)
	if i < 0 {
		i = slices.Index(l.Vacancies, Open)
	}
	if i >= 0 {
		l.Vacancies = slices.Delete(l.Vacancies, i, i+1)
	}
}

// Free turns some seats into open places.
func (l *Lineup) Free(which func(*Seat) bool) {
	before := len(l.Seats)
	l.Seats = slices.DeleteFunc(l.Seats, which)
	l.Vacancies = append(l.Vacancies, make([]game.PlayerID, before-len(l.Seats))...)
	if len(l.Seats) < before {
		l.forgetPair()
	}
}

// Dress follows a change of players, or of their badges.
func (l *Lineup) Dress() {
	var own, worn []game.Badge
	for _, s := range l.Seats {
		own = append(own, s.Player.Badge)
		worn = append(worn, s.Badge)
	}
	for i, badge := range game.Dress(own, worn) {
		l.Seats[i].Badge = badge
	}
}

// ForgetScore starts the running score again, for a new line-up.
func (l *Lineup) ForgetScore() {
	for _, s := range l.Seats {
		s.Won = 0
	}
	l.forgetPair()
}

// ForgetMatch starts the match again.
func (l *Lineup) ForgetMatch() {
	for _, s := range l.Seats {
		s.MatchWins = 0
	}
}

func (l *Lineup) forgetPair() {
	l.ForgetMatch()
	for _, s := range l.Seats {
		s.Lifetime = 0
	}
}

// Replace gives a seat to another player at its browser.
func (l *Lineup) Replace(s *Seat, p Player) {
	s.Player, s.Next = p, nil
	s.Badge = game.Badge{}
	s.Devices = []Browser{s.Browser}
	l.ForgetScore()
}

// NewGame seats those who were waiting for it, unless that would seat one twice, and forgets what
// everyone did in the last one.
func (l *Lineup) NewGame() {
	for _, s := range l.Seats {
		s.Conduct, s.Presence.Told = Conduct{}, ""
		if s.Next == nil {
			continue
		}
		other := l.SeatOf(s.Next.ID)
		if other == nil || other.Next != nil && other.Next.ID != s.Next.ID {
			l.Replace(s, *s.Next)
		}
		s.Next = nil
	}
}

// NoteQuit records how a seat gave up, unless it has already.
func (l *Lineup) NoteQuit(s *Seat, q Quit) {
	if s.Quit == nil {
		q.Order = 1 + len(l.All(func(other *Seat) bool { return other.Quit != nil }))
		s.Quit = &q
	}
}

// FirstQuit is how the first seat to give up did so, or nil.
func (l *Lineup) FirstQuit() *Quit {
	for _, s := range l.Seats {
		if s.Quit != nil && s.Quit.Order == 1 {
			return s.Quit
		}
	}
	return nil
}
