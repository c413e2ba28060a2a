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
	// Lead is the chair that plays where the browser has one seat.
	Lead int
}

// SharedAt tells whether several of a table's seats are played at a browser, and so follow a chair each.
func SharedAt(t *table.Table, browser table.Browser) (shared bool) {
	t.Inspect(func(g *table.Game, _ bool) { shared = g.PlayedAt(browser) > 1 })
	return shared
}

// Reseat follows a change that the people at a browser have made to its chairs. A seat that has
// moved keeps its player to the end of the game, and a finished game keeps its names. At a table
// of another format, the seats stay with their players.
func Reseat(t *table.Table, p Party) {
	t.Tell(func(g *table.Game) {
		if g.Format != (Format{}) {
			return
		}
		for _, s := range g.All(func(s *seats.Seat) bool { return s.Browser == p.Browser && s.Chair < len(p.Players) }) {
			if g.NumberOf(s) == game.Nobody {
				continue
			}
			if g.PlayedAt(p.Browser) == 1 {
				s.Chair = p.chairOf(s.Player.ID)
			}
			reseat(g, s, p.Players[s.Chair])
		}
		g.PlayersChanged()
	})
}

// chairOf is a player's own, or if they have none, the one that leads.
func (p Party) chairOf(id game.PlayerID) int {
	if chair := slices.IndexFunc(p.Players, func(other table.Player) bool { return other.ID == id }); chair >= 0 {
		return chair
	}
	return p.Lead
}

// ReseatOne is Reseat for a seat that has none of its browser's chairs.
func ReseatOne(t *table.Table, n game.Seat, who table.Sitter) {
	t.Tell(func(g *table.Game) {
		if g.Format == (Format{}) && g.Holds(who.Browser, n) {
			reseat(g, g.At(n), who.Player)
			g.PlayersChanged()
		}
	})
}

func reseat(g *table.Game, s *seats.Seat, p table.Player) {
	other := g.SeatOf(p.ID)
	switch {
	case p.ID == s.Player.ID:
		// The caller may have read the count before this table's latest win was stored.
		p.Wins = max(p.Wins, s.Player.Wins)
		s.Player, s.Next = p, nil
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
