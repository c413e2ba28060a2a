package store

import (
	"context"
	"slices"

	"slapjack/game"
)

// Public tells whether anyone may see the player's name. A guest has never agreed to that.
func (p Player) Public() bool { return p.Account && !p.Unlisted() }

// Masked is the player as a stranger may see them.
func (p Player) Masked() Player {
	if p.Public() || p.Name == "" {
		return p
	}
	return Player{ID: p.ID, Hidden: true}
}

// Masked is the game as someone who did not play in it may see it. Guests keep their names
// only where no public page links to the game, so that its address must have come from a player.
func (g Game) Masked() Game {
	linked := g.Options.Day != "" || slices.ContainsFunc(g.Seats, Seat.Public)
	g.Seats = slices.Clone(g.Seats)
	for i, s := range g.Seats {
		if linked || s.Unlisted() {
			g.Seats[i].Player = s.Masked()
			g.Seats[i].Alias = ""
		}
	}
	return g
}

// Masked is the summary as a stranger may see it.
func (s Summary) Masked() Summary {
	s.Rivals = slices.Clone(s.Rivals)
	for i, r := range s.Rivals {
		s.Rivals[i].Rival = r.Rival.Masked()
	}
	s.Recent = slices.Clone(s.Recent)
	for i, g := range s.Recent {
		s.Recent[i] = g.Masked()
	}
	return s
}

// MaskedEvening takes names from an evening's lines. Those who were there lose the names of players
// who have since been suspended or have chosen to be private. Others lose those of all who are Unlisted.
func (s *Store) MaskedEvening(ctx context.Context, e game.Evening, wasThere bool) (game.Evening, error) {
	hidden, err := all(ctx, s.read, column[game.PlayerID], `
		SELECT id FROM players WHERE (suspended OR private AND (NOT ?1 OR private_since >= ?2))
		AND id IN (SELECT player_id FROM standings WHERE evening_id = (SELECT id FROM evenings WHERE public_id = ?3))`, wasThere, e.Ended.UnixMilli(), e.ID)
	e.Standings = slices.Clone(e.Standings)
	for i, line := range e.Standings {
		if slices.Contains(hidden, line.Player) {
			e.Standings[i].Name = ""
			e.Standings[i].Private = true
		}
	}
	return e, err
}
