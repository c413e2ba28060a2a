package table

import (
	"slices"

	"slapjack/game"
)

type seat struct {
	// Player gets the result. Devices are the browsers that may move for them.
	Player  Player    `json:"player"`
	Devices []Browser `json:"devices,omitempty"`
	// Browser and Chair are where the seat is played from. A bot has a Level instead.
	Browser Browser    `json:"browser,omitempty"`
	Chair   int        `json:"chair,omitempty"`
	Level   game.Level `json:"level,omitempty"`
	// Next has sat down in that chair since, and takes over with the next game.
	Next *Player `json:"next,omitempty"`
	// Number names a player without a name. It stays with them when seats are renumbered.
	Number int    `json:"number,omitempty"`
	Won    int    `json:"won,omitempty"` // at this table
	Emblem string `json:"emblem,omitempty"`
	Alias  string `json:"alias,omitempty"`
	// HeadStart is in milliseconds.
	HeadStart int `json:"headStart,omitempty"`

	// Moved fixes the player until the game ends. Saw says that it has reached their screen.
	Moved bool `json:"moved,omitempty"`
	Saw   bool `json:"saw,omitempty"`
	Again bool `json:"again,omitempty"`
	Left  bool `json:"left,omitempty"`
	// Quit is set once the seat has given up a game on Terms.
	Quit *quitting `json:"quit,omitempty"`

	presence  presence
	bot       botState
	reactions reactions
}

func (s *seat) isBot() bool { return s.Browser == "" }

// playing is true of a person who has not left.
func (s *seat) playing() bool { return !s.isBot() && !s.Left }

func (t *Table) seat(n game.Seat) *seat { return t.Seats[n-1] }

func (t *Table) numberOf(s *seat) game.Seat { return game.Seat(slices.Index(t.Seats, s) + 1) }

// mayMove tells whether a browser may move for a seat. After a game, so may whoever is to have it next.
func (t *Table) mayMove(browser Browser, s *seat) bool {
	return browser != "" && (slices.Contains(s.Devices, browser) || s.Next != nil && s.Browser == browser && !t.inPlay())
}

func (t *Table) holds(browser Browser, n game.Seat) bool {
	return n >= 1 && int(n) <= len(t.Seats) && t.mayMove(browser, t.seat(n))
}

func (t *Table) seats(browser Browser) bool {
	return slices.ContainsFunc(t.Seats, func(s *seat) bool { return t.mayMove(browser, s) })
}

func (t *Table) eachSeatOf(browser Browser, do func(*seat)) {
	for _, s := range t.Seats {
		if t.mayMove(browser, s) {
			do(s)
		}
	}
}

func (t *Table) seatOf(id game.PlayerID) *seat {
	for _, s := range t.Seats {
		if !s.isBot() && s.Player.ID == id && id != 0 {
			return s
		}
	}
	return nil
}

// SeatAt returns the seat that a browser plays at a table between devices, or Nobody.
func (t *Table) SeatAt(browser Browser) (n game.Seat) {
	t.locked(func() {
		if t.online() && !t.closed {
			n = game.Seat(1 + slices.IndexFunc(t.Seats, func(s *seat) bool { return !s.Left && t.mayMove(browser, s) }))
		}
	})
	return n
}

// inPlay is true from a person's first move until the result.
func (t *Table) inPlay() bool { return t.Underway && t.Result == nil }

// short is true while an online table has too few players to start.
func (t *Table) short() bool {
	return t.online() && (len(t.Seats) < 2 || t.Seats[0].isBot())
}

// gathering is true while people can come and go without it counting as a game.
func (t *Table) gathering() bool {
	return t.short() || t.online() && t.arranging() && (t.unstarted() || t.state.View(game.Nobody).Standing().Phase == game.Waiting)
}

// joinable tells whether anyone could take a seat now: an open one before a game, or after it,
// the seat of someone who has gone.
func (t *Table) joinable() bool {
	return slices.Contains(t.Vacancies, 0) && t.gathering() || t.online() && t.Terms == nil && t.Result != nil && slices.ContainsFunc(t.Seats, (*seat).vacated)
}

// Sit gives a player a free seat. A player who has one already carries on in it from this browser.
func (t *Table) Sit(who Sitter) error {
	if err := t.lobby.makeRoom(who.Browser, t); err != nil {
		return err
	}
	return t.do(func() error {
		defer t.see(who.Browser)
		if s := t.seatOf(who.Player.ID); s != nil && !t.mayMove(who.Browser, s) {
			s.Devices = append(s.Devices, who.Browser)
			t.reseated()
		}
		if t.seats(who.Browser) {
			return nil
		}
		if !t.joinable() && (!slices.Contains(t.Vacancies, who.Player.ID) || !t.gathering()) {
			return ErrNoFreeSeat
		}
		t.seatNewcomer(who)
		return nil
	})
}

func (t *Table) seatNewcomer(who Sitter) {
	if t.Result != nil {
		t.Tape.Options.Round++
		t.freeVacated()
	}
	if t.short() || t.seatsPlayedAt(t.Seats[0].Browser)+t.seatsPlayedAt("") == len(t.Seats) {
		t.waitAfresh()
	}
	i := slices.Index(t.Vacancies, who.Player.ID)
	if i < 0 {
		i = slices.Index(t.Vacancies, 0)
	}
	t.Vacancies = slices.Delete(t.Vacancies, i, i+1)
	t.addPerson(who)
	t.forgetScore()
	t.lastUsed = t.lobby.now()
	t.deal()
}

func (t *Table) addPerson(who Sitter) *seat {
	s := &seat{Player: who.Player, Devices: []Browser{who.Browser}, Browser: who.Browser, Chair: who.Chair, Number: 1, Emblem: t.spareEmblem(who.Emblem)}
	for slices.ContainsFunc(t.Seats, func(o *seat) bool { return !o.isBot() && o.Number == s.Number }) {
		s.Number++
	}
	s.presence.since = t.lobby.now()
	people := slices.IndexFunc(t.Seats, (*seat).isBot)
	if people < 0 {
		people = len(t.Seats)
	}
	t.Seats = slices.Insert(t.Seats, people, s)
	return s
}

// forgetScore starts the running score again, for a new line-up.
func (t *Table) forgetScore() {
	for _, s := range t.Seats {
		s.Won = 0
	}
}

// reseated follows every change to who sits where, or to which browsers may move.
func (t *Table) reseated() {
	t.Devices = slices.DeleteFunc(t.Devices, func(d *device) bool { return !t.seats(d.Browser) })
	var now occupants
	for _, s := range t.Seats {
		if !s.isBot() {
			now.browsers = append(append(now.browsers, s.Browser), s.Devices...)
			now.players = append(now.players, s.Player.ID)
		}
		if s.Next != nil {
			now.players = append(now.players, s.Next.ID)
		}
	}
	t.lobby.reindex(t, now)
	t.changed = true
	t.saveWhole()
}

// Swap exchanges the two players at one keyboard, between games.
func (t *Table) Swap(browser Browser) error {
	return t.do(func() error {
		if !t.holds(browser, 1) || !t.holds(browser, 2) {
			return ErrNotYourSeat
		}
		if t.inPlay() || t.Terms != nil {
			return ErrUnderway
		}
		t.Seats[0], t.Seats[1] = t.Seats[1], t.Seats[0]
		if t.Result != nil {
			t.rematch()
		} else if t.Tape.Options.HeadStarts != nil {
			t.deal()
		}
		t.reseated()
		return nil
	})
}
