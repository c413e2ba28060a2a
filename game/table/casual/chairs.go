package casual

import (
	"slices"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

// Party is the people at one browser, in the order of its chairs.
type Party struct {
	Browser table.Browser
	Players []table.Player
	// Before has who was in each chair until the change that is being followed.
	Before []game.PlayerID
	// Lead is the chair that plays where the browser has one seat.
	Lead int
}

// ChairsNeeded is how many of a browser's chairs a table's seats follow. With one, it is whichever its player has.
func ChairsNeeded(t *table.Table, browser table.Browser) (n int) {
	t.Inspect(func(g *table.Game, _ bool) {
		n = 1
		for _, s := range g.Seats {
			if s.Browser == browser && g.PlayedAt(browser) > 1 && g.Format == (Format{}) {
				n = max(n, s.Chair+1)
			}
		}
	})
	return n
}

// Reseat follows a change that the people at a browser have made to its chairs. A seat that has
// moved keeps its player to the end of the game, and a finished game keeps its names. At a table
// of another format, the seats stay with their players.
func Reseat(t *table.Table, p Party) {
	t.Tell(func(g *table.Game) {
		if g.Format != (Format{}) {
			return
		}
		for _, s := range g.All(func(s *seats.Seat) bool { return s.Browser == p.Browser }) {
			if g.NumberOf(s) == game.Nobody {
				continue
			}
			if g.PlayedAt(p.Browser) == 1 {
				s.Chair = p.chairOf(s)
			}
			if p.Players[s.Chair].ID != 0 {
				reseat(g, s, p.Players[s.Chair])
			}
		}
		// Two who have changed places are each the other's Next.
		if g.Arranging() && g.Any(func(s *seats.Seat) bool { return s.Next != nil }) {
			g.Deal()
		}
		g.PlayersChanged()
	})
}

// chairOf is the one that a seat's player had, unless that is empty now. Otherwise it is the one that leads.
func (p Party) chairOf(s *seats.Seat) int {
	chair := slices.Index(p.Before, s.Player.ID)
	if chair < 0 || p.Players[chair].ID == 0 {
		return p.Lead
	}
	return chair
}

func reseat(g *table.Game, s *seats.Seat, p table.Player) {
	other := g.SeatOf(p.ID)
	switch {
	case p.ID == s.Player.ID:
		// The caller may have read the count before this table's latest win was stored.
		p.Wins = max(p.Wins, s.Player.Wins)
		p.Account = p.Account || g.NeedsPassword(s)
		s.Player, s.Next = p, nil
		if !g.NeedsPassword(s) && !s.HasDevice(s.Browser) {
			s.Devices = append(s.Devices, s.Browser)
		}
	case other != nil && other.Browser != s.Browser && g.Online() && g.Arranging():
		// The browser has become one more device of a player who sits here.
		s.Left = true
		g.Deal()
	case other != nil, s.Moved, g.Result != nil:
		s.Next = &p
	default:
		g.Replace(s, p)
		g.Unrated = g.Unrated || g.Begun
	}
}
