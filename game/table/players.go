package table

import (
	"slices"

	"slapjack/game"
)

// Player is whom a seat's games are credited to.
type Player struct {
	ID game.PlayerID `json:"id"`
	// Name is empty for a guest who has not given one.
	Name    string `json:"name,omitempty"`
	Account bool   `json:"account,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
	// Wins is the player's lifetime wins at this table's game.
	Wins int `json:"wins,omitempty"`
}

// Party is the people at one browser, in the order of its chairs.
type Party struct {
	Browser Browser
	Players []Player
	// Lead is the chair that plays where the browser has one seat.
	Lead int
}

// SharedAt tells whether several seats are played at a browser, and so follow a chair each.
func (t *Table) SharedAt(browser Browser) (shared bool) {
	t.locked(func() { shared = t.seatsPlayedAt(browser) > 1 })
	return shared
}

// Reseat follows a change that the people at a browser have made to its chairs. A seat that
// has moved keeps its player to the end of the game, and a finished game keeps its names.
func (t *Table) Reseat(p Party) {
	t.tell(func() {
		for _, s := range slices.Clone(t.Seats) {
			if s.Browser != p.Browser || !slices.Contains(t.Seats, s) || t.Terms != nil || t.ByDays() {
				continue
			}
			if t.seatsPlayedAt(p.Browser) == 1 && s.Chair < len(p.Players) {
				if s.Chair = slices.IndexFunc(p.Players, func(o Player) bool { return o.ID == s.Player.ID }); s.Chair < 0 {
					s.Chair = p.Lead
				}
			}
			if s.Chair < len(p.Players) {
				t.reseat(s, p.Players[s.Chair])
			}
		}
		t.lineUpChanged()
	})
}

// ReseatOne is Reseat for a seat that has none of its browser's chairs.
func (t *Table) ReseatOne(n game.Seat, who Sitter) {
	t.tell(func() {
		if t.holds(who.Browser, n) && t.Terms == nil {
			t.reseat(t.seat(n), who.Player)
			t.lineUpChanged()
		}
	})
}

func (t *Table) reseat(s *seat, p Player) {
	switch other := t.seatOf(p.ID); {
	case p.ID == s.Player.ID:
		// The caller may have read the count before this table's latest win was stored.
		p.Wins = max(p.Wins, s.Player.Wins)
		s.Player, s.Next = p, nil
	case other != nil && other.Browser != s.Browser && t.online() && t.arranging():
		// The browser has become one more device of a player who sits here.
		s.Left = true
		t.deal()
	case other != nil || s.Moved || t.Result != nil:
		s.Next = &p
	default:
		t.replace(s, p)
	}
}

func (t *Table) replace(s *seat, p Player) {
	s.Player, s.Next, s.Devices = p, nil, []Browser{s.Browser}
	t.Unrated = t.Unrated || t.Underway
	t.forgetScore()
}

// takeOver seats those who were waiting for the next game, unless that would seat one twice.
func (t *Table) takeOver() {
	for _, s := range t.Seats {
		if s.Next == nil {
			continue
		}
		if other := t.seatOf(s.Next.ID); other == nil || other.Next != nil && other.Next.ID != s.Next.ID {
			t.replace(s, *s.Next)
		}
		s.Next = nil
	}
}

// lineUpChanged deals again if the rules were told the wrong thing and nothing is lost by it.
func (t *Table) lineUpChanged() {
	if t.arranging() && t.Tape.Options.Rated != t.rated() {
		t.deal()
	}
	t.reseated()
}

// Refresh tells every table where a player sits who they now are, and which browsers may move
// for them. Their Wins is not read.
func (l *Lobby) Refresh(p Player, devices []Browser) {
	for _, t := range l.tablesOf(p.ID) {
		t.tell(func() { t.refresh(p, devices) })
	}
}

func (t *Table) refresh(p Player, devices []Browser) {
	for _, s := range t.Seats {
		if s.Next != nil && s.Next.ID == p.ID {
			if p.Wins, s.Next = s.Next.Wins, &p; !slices.Contains(devices, s.Browser) {
				s.Next = nil
			}
			t.reseated()
		}
	}
	s := t.seatOf(p.ID)
	if s == nil {
		return
	}
	if p.Wins = s.Player.Wins; p.Deleted {
		p.Wins = 0
	}
	if p == s.Player && slices.Equal(devices, s.Devices) {
		return
	}
	s.Player, s.Devices = p, slices.Clone(devices)
	if p.Deleted && !s.Left {
		t.leave(s)
	}
	t.lineUpChanged()
}

// Inherit gives an account the seats of a guest whose games it has taken along.
func (l *Lobby) Inherit(guest game.PlayerID, account Player) {
	for _, t := range l.tablesOf(guest) {
		t.tell(func() {
			if s := t.seatOf(guest); s != nil && t.seatOf(account.ID) == nil {
				s.Player, s.Next, t.Unrated = account, nil, t.Unrated || t.Underway
				t.lineUpChanged()
			}
		})
	}
}

// NoteWins brings a player's lifetime wins up to date with what they have won elsewhere.
func (t *Table) NoteWins(id game.PlayerID, wins int) {
	t.tell(func() {
		// The caller may have read the count before this table's latest win was stored.
		if s := t.seatOf(id); s != nil && wins > s.Player.Wins {
			s.Player.Wins, t.changed = wins, true
			t.saveWhole()
		}
	})
}

// Expel makes a player leave all their live tables.
func (l *Lobby) Expel(id game.PlayerID) {
	for _, t := range l.tablesOf(id) {
		if !t.ByDays() {
			t.Expel(id)
		}
	}
}
