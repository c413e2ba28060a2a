package table

import (
	"slices"
	"time"

	"slapjack/game"
)

// Browser identifies a cookie session. The empty Browser only ever watches.
type Browser string

// Player is whom a seat's games are credited to.
type Player struct {
	ID game.PlayerID `json:"id"`
	// Name is empty for a guest who has not given one.
	Name    string `json:"name,omitempty"`
	Account bool   `json:"account,omitempty"`
	// Wins is the player's lifetime wins at this table's game.
	Wins int `json:"wins,omitempty"`
}

// Party is the people at one browser, in the order of its chairs. A table with one seat
// for the browser takes the first.
type Party struct {
	Browser Browser
	Players []Player
}

type seat struct {
	Browser Browser `json:"browser,omitempty"` // empty for a bot
	Chair   int     `json:"chair,omitempty"`
	Player  Player  `json:"player"`
	// Next takes over from Player with the next game.
	Next  *Player `json:"next,omitempty"`
	Won   int     `json:"won,omitempty"` // at this table
	Again bool    `json:"again,omitempty"`
	Left  bool    `json:"left,omitempty"`

	bot botState
}

func (s *seat) isBot() bool { return s.Browser == "" }

func (s *seat) startGame() {
	if s.Next != nil {
		s.Player, s.Next = *s.Next, nil
	}
	s.Again, s.Left = false, false
}

func (t *Table) seat(n game.Seat) *seat { return t.Seats[n-1] }

func (t *Table) holds(browser Browser, n game.Seat) bool {
	return browser != "" && n >= 1 && int(n) <= len(t.Seats) && t.seat(n).Browser == browser
}

func (t *Table) seats(browser Browser) bool {
	return browser != "" && slices.ContainsFunc(t.Seats, func(s *seat) bool { return s.Browser == browser })
}

func (t *Table) online() bool { return t.Tape.Options.Opponent == game.Online }

// short is true while an online table has too few players to start.
func (t *Table) short() bool { return t.online() && len(t.Seats) < 2 }

func (t *Table) deserted() bool {
	return !slices.ContainsFunc(t.Seats, func(s *seat) bool { return !s.isBot() && !s.Left })
}

// gathering is true while people can come and go without it counting as a game.
func (t *Table) gathering() bool {
	return t.short() || t.online() && t.Result == nil && !t.Underway &&
		t.state.View(game.Nobody).Standing().Phase == game.Waiting
}

func (t *Table) joinable() bool { return len(t.Seats) < t.rules.Seats && t.gathering() }

// seatDevices numbers the browsers in the order of their seats.
func (t *Table) seatDevices() []game.Device {
	if !t.online() {
		return t.Tape.Options.Devices
	}
	devices := make([]game.Device, max(2, len(t.Seats)))
	for i := range devices {
		devices[i] = game.Device(i + 1)
	}
	return devices
}

// Join gives the party's first player a free seat, unless the browser has one.
func (t *Table) Join(p Party) error {
	if err := t.lobby.makeRoom(p.Browser, t); err != nil {
		return err
	}
	return t.do(func() error {
		if t.seats(p.Browser) {
			return nil
		}
		if !t.joinable() {
			return ErrNoFreeSeat
		}
		t.Seats = append(t.Seats, &seat{Browser: p.Browser, Player: p.Players[0]})
		t.lobby.index(t, p.Browser)
		t.see(p.Browser)
		t.lastUsed = time.Now()
		t.deal()
		return nil
	})
}

// Swap exchanges the two players at one keyboard, between games.
func (t *Table) Swap(browser Browser) error {
	return t.do(func() error {
		if !t.holds(browser, 1) || !t.holds(browser, 2) {
			return ErrNotYourSeat
		}
		if t.Underway && t.Result == nil {
			return ErrUnderway
		}
		t.Seats[0], t.Seats[1] = t.Seats[1], t.Seats[0]
		if t.Result != nil {
			t.rematch()
		}
		t.changed = true
		t.saveWhole()
		return nil
	})
}

// Reseat brings a browser's seats up to date with who sits in its chairs.
func (t *Table) Reseat(p Party) {
	_ = t.do(func() error { // a closed table has no seats
		for _, s := range t.Seats {
			if s.Browser == p.Browser && s.Chair < len(p.Players) {
				t.reseat(s, p.Players[s.Chair])
			}
		}
		return nil
	})
}

func (t *Table) reseat(s *seat, p Player) {
	if p.ID == s.Player.ID {
		// The caller may have read the count before this table's latest win was stored.
		p.Wins = max(p.Wins, s.Player.Wins)
	} else if t.online() && t.Underway && t.Result == nil && s.Player.Account {
		// Signing out must not be a way to dodge a rated loss.
		s.Next = &p
		t.saveWhole()
		return
	}
	s.Next = nil
	if p != s.Player {
		s.Player, t.changed = p, true
		t.saveWhole()
	}
}

// leave gives up a seat. The game decides what that does to the result.
func (t *Table) leave(n game.Seat) {
	now, gathering := t.runUntilNow(), t.gathering()
	browser := t.seat(n).Browser
	for _, s := range t.Seats {
		s.Left = s.Left || s.Browser == browser
	}
	t.changed = true
	t.saveWhole()
	switch {
	case gathering && !t.deserted():
		t.deal()
	case gathering:
	case t.Result == nil && t.online() && !t.Underway:
		t.halt(n.Name() + " left before the first move.")
	case t.Result == nil:
		_ = t.apply(game.NewMove(n, game.Leave), now) // refused only if the seat had left already
	case t.online():
		t.rematchIfAgreed()
	}
}

// release gives up a browser's seat if it has no use for it, and closes the table if nobody else has.
func (t *Table) release(browser Browser) bool {
	inUse := false
	_ = t.do(func() error { // a closed table is not in use
		i := slices.IndexFunc(t.Seats, func(s *seat) bool { return s.Browser == browser })
		if i < 0 {
			return nil
		}
		if inUse = !t.Seats[i].Left && (t.Underway && t.Result == nil || t.device(browser).streams > 0); !inUse {
			if t.leave(game.Seat(i + 1)); t.deserted() {
				t.close()
			}
		}
		return nil
	})
	return !inUse
}

// claim plays leave for every rival who has been gone too long.
func (t *Table) claim(n game.Seat) error {
	gone := t.goneRivals(t.seat(n).Browser)
	if len(gone) == 0 {
		return game.Refusal("A win can be claimed once a rival has been gone for two minutes.")
	}
	for _, rival := range gone {
		if t.Result == nil {
			t.leave(rival)
		}
	}
	return nil
}

func (t *Table) goneRivals(browser Browser) []game.Seat {
	if !t.online() || t.Result != nil || t.gathering() {
		return nil
	}
	var gone []game.Seat
	for i, s := range t.Seats {
		if s.Browser != browser && !s.Left && t.device(s.Browser).gone {
			gone = append(gone, game.Seat(i+1))
		}
	}
	return gone
}

// abandon plays leave for each seat until there is a result, and closes the table.
// Whoever has been away longest leaves first; among those present, whoever is to move.
func (t *Table) abandon() {
	if t.Result == nil && t.Underway {
		turn := t.state.View(game.Nobody).Standing().Turn
		lastSeen := func(n game.Seat) time.Time {
			d := t.device(t.seat(n).Browser)
			switch {
			case !d.present:
				return d.until
			case n == turn:
				return time.Now()
			default:
				return time.Now().Add(time.Hour)
			}
		}
		var people []game.Seat
		for i, s := range t.Seats {
			if !s.isBot() && !s.Left {
				people = append(people, game.Seat(i+1))
			}
		}
		slices.SortStableFunc(people, func(a, b game.Seat) int { return lastSeen(a).Compare(lastSeen(b)) })
		for _, n := range people {
			if t.Result == nil {
				t.leave(n)
			}
		}
	}
	t.close()
}
