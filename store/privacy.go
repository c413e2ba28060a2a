package store

import (
	"context"
	"slices"

	"slapjack/game"
)

// PrivateName stands for someone who is Unlisted.
const PrivateName = "a private player"

// Masked is the player as a stranger may see them.
func (p Player) Masked() Player {
	if p.Unlisted() {
		return Player{ID: p.ID, Name: PrivateName}
	}
	return p
}

// Masked is the game as someone who did not play in it may see it.
func (g Game) Masked() Game {
	g.Seats = slices.Clone(g.Seats)
	for i, s := range g.Seats {
		g.Seats[i].Player = s.Masked()
	}
	return g
}

// Masked is the summary as a stranger may see it.
func (s Summary) Masked() Summary {
	s.Rivals, s.Recent = slices.Clone(s.Rivals), slices.Clone(s.Recent)
	for i, r := range s.Rivals {
		s.Rivals[i].Rival = r.Rival.Masked()
	}
	for i, g := range s.Recent {
		s.Recent[i] = g.Masked()
	}
	return s
}

// MaskedEvening is the evening as someone who was not there may see it.
func (s *Store) MaskedEvening(ctx context.Context, e game.Evening) (game.Evening, error) {
	unlisted, err := all(ctx, s.read, column[game.PlayerID], `
		SELECT id FROM players WHERE NOT `+listable+`
		AND id IN (SELECT player_id FROM standings WHERE evening_id = (SELECT id FROM evenings WHERE public_id = ?))`, e.ID)
	e.Standings = slices.Clone(e.Standings)
	for i, line := range e.Standings {
		if slices.Contains(unlisted, line.Player) {
			e.Standings[i].Name = PrivateName
		}
	}
	return e, err
}
