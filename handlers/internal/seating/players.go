package seating

import (
	"context"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/store"
)

// Inherit follows a player's taking over another's games, with those that are still going on.
func (s *Seating) Inherit(ctx context.Context, from game.PlayerID, heir store.Player) {
	s.lobby.Inherit(from, PlayerOf(heir))
	s.rooms.Inherit(from, PlayerOf(heir))
	s.Refresh(ctx, heir.ID)
	s.Sync(ctx)
}

// Seated tells whether a player has a seat at any table, or is in any room.
func (s *Seating) Seated(id game.PlayerID) bool {
	return s.lobby.Seated(id) || len(s.rooms.RoomsOf(id)) > 0
}

// Delete runs a player's deletion, and returns once their tables and rooms are stored without their name.
func (s *Seating) Delete(ctx context.Context, id game.PlayerID, remove func(context.Context, game.PlayerID) error) error {
	found, err := s.store.Whereabouts(ctx, []game.PlayerID{id})
	if err == nil {
		err = remove(ctx, id)
	}
	if err != nil {
		return err
	}
	tables, rooms := s.lobby.TablesOf(id), s.rooms.RoomsOf(id)
	// Their games end first, so that no guest is handed one.
	s.Sync(ctx)
	for _, b := range found[0].Pickers {
		s.chairsChanged(ctx, table.Browser(b), store.Chairs{})
	}
	asleep, err := s.store.SlowGames(ctx, id)
	for _, g := range asleep {
		if t, found := s.lobby.Find(table.Code(g.Code)); found { // waking tells it
			tables = append(tables, t)
		}
	}
	s.warn(err)
	for _, t := range tables {
		t.AwaitSave()
	}
	for _, r := range rooms {
		r.AwaitSave()
	}
	return nil
}
