package table

import (
	"slices"

	"slapjack/game"
	"slapjack/game/table/seats"
)

// News is what the database says of a player at one moment.
type News struct {
	// Player's Wins is not read.
	Player Player
	// SignedIn has the browsers where an account is, and Pickers all that may play as the player.
	SignedIn, Pickers  []Browser
	Suspended, Private bool
	// Serial is higher in news whose reading began later.
	Serial int64
}

// Devices returns those of some browsers that may still play as the player, and then any where they are signed in.
func (n News) Devices(before []Browser) []Browser {
	devices := slices.DeleteFunc(slices.Clone(before), func(b Browser) bool { return !slices.Contains(n.Pickers, b) })
	for _, b := range n.SignedIn {
		if !slices.Contains(devices, b) {
			devices = append(devices, b)
		}
	}
	return devices
}

// At is the player as they are at some browsers: an account only if it is signed in at them all.
func (n News) At(browsers ...Browser) Player {
	p := n.Player
	p.Account = p.Account && !slices.ContainsFunc(browsers, func(b Browser) bool { return !slices.Contains(n.SignedIn, b) })
	return p
}

// NeedsPassword tells whether a seat can be played only where its account is signed in.
func (g *Game) NeedsPassword(s *seats.Seat) bool {
	return s.Player.Account && (g.Tape.Options.Rated && g.Begun || g.Format.Terms().Days > 0)
}

// Refresh tells every table where a player sits the news of them.
func (l *Lobby) Refresh(news News) {
	for _, t := range l.TablesOf(news.Player.ID) {
		t.Tell(func(g *Game) { g.refresh(news) })
	}
}

func (g *Game) refresh(news News) {
	id := news.Player.ID
	for _, s := range g.All(func(s *seats.Seat) bool { return s.Next != nil && s.Next.ID == id }) {
		next := news.At(s.Browser)
		next.Wins = s.Next.Wins
		s.Next = nil
		if slices.Contains(news.Pickers, s.Browser) {
			s.Next = &next
		}
		g.Reseated()
	}
	s := g.SeatOf(id)
	if s == nil || s.Heard > news.Serial {
		return
	}
	s.Heard = news.Serial
	devices := news.Devices(s.Devices)
	if g.NeedsPassword(s) {
		devices = news.Devices(nil)
	}
	p := news.At(devices...)
	p.Wins = s.Player.Wins
	if p.Deleted {
		p.Wins, s.Alias = 0, ""
		g.SaveNow() // so that their name leaves the database with them
	}
	changed := p != s.Player || !slices.Equal(devices, s.Devices)
	s.Player, s.Devices = p, devices
	switch {
	case s.Left:
	case p.Deleted:
		g.Leave(s)
	// A game that waits without end can outlast a suspension, but none may begin during it.
	case news.Suspended && (g.Format.Absence(g).Patience != seats.Endless || g.Arranging()):
		g.dismiss(s)
	}
	if changed {
		g.PlayersChanged()
	}
}

// PlayersChanged is Reseated for a change of player. It deals again if the rules were told the
// wrong thing and nothing is lost by it.
func (g *Game) PlayersChanged() {
	g.previous = nil
	if g.Arranging() && g.Tape.Options.Rated != g.nextTape(game.Seed{}).Options.Rated {
		g.Deal()
	}
	g.Reseated()
}

// Inherit gives an account the seats of a guest whose games it has taken along.
func (l *Lobby) Inherit(guest game.PlayerID, account Player) {
	for _, t := range l.TablesOf(guest) {
		t.Tell(func(g *Game) {
			s := g.SeatOf(guest)
			if s == nil || g.SeatOf(account.ID) != nil {
				return
			}
			s.Player, s.Next = account, nil
			g.Unrated = g.Unrated || g.Begun
			g.PlayersChanged()
		})
	}
}

// NoteWins brings a player's lifetime wins up to date with what they have won elsewhere.
func (t *Table) NoteWins(id game.PlayerID, wins int) {
	t.Tell(func(g *Game) {
		// The caller may have read the count before this table's latest win was stored.
		s := g.SeatOf(id)
		if s != nil && wins > s.Player.Wins {
			s.Player.Wins = wins
			g.Changed()
			g.Save()
		}
	})
}

// SeatAt returns the seat that a browser plays at a table between devices, or Nobody.
func (t *Table) SeatAt(browser Browser) (n game.Seat) {
	t.locked(func(g *Game) {
		if g.Online() && !t.closed {
			n = g.First(func(s *seats.Seat) bool { return !s.Left && g.MayMove(browser, s) })
		}
	})
	return n
}
