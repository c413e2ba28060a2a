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
	// Devices are the browsers that may move for them.
	Devices            []Browser
	Suspended, Private bool
	// Serial is higher in news whose reading began later.
	Serial int64
}

// Refresh tells every table where a player sits the news of them.
func (l *Lobby) Refresh(news News) {
	for _, t := range l.TablesOf(news.Player.ID) {
		t.Tell(func(g *Game) { g.refresh(news) })
	}
}

func (g *Game) refresh(news News) {
	p := news.Player
	for _, s := range g.All(func(s *seats.Seat) bool { return s.Next != nil && s.Next.ID == p.ID }) {
		p.Wins = s.Next.Wins
		s.Next = new(p)
		if !slices.Contains(news.Devices, s.Browser) {
			s.Next = nil
		}
		g.Reseated()
	}
	s := g.SeatOf(p.ID)
	if s == nil || s.Heard > news.Serial {
		return
	}
	s.Heard = news.Serial
	p.Wins = s.Player.Wins
	if p.Deleted {
		p.Wins, s.Alias = 0, ""
		g.SaveNow() // so that their name leaves the database with them
	}
	changed := p != s.Player || !slices.Equal(news.Devices, s.Devices)
	s.Player, s.Devices = p, slices.Clone(news.Devices)
	switch {
	case s.Left:
	case p.Deleted:
		g.Leave(s)
	case news.Suspended && g.Format.Absence(g).Patience != seats.Endless:
		g.dismiss(s)
	}
	if changed {
		g.PlayersChanged()
	}
}

// PlayersChanged is Reseated for a change of player. It deals again if the rules were told the
// wrong thing and nothing is lost by it.
func (g *Game) PlayersChanged() {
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
