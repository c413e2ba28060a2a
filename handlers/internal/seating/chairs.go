package seating

import (
	"context"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/store"
	"slapjack/store/identity"
)

// party is a browser's chairs, with guests put in both or in the one that leads, if they are empty.
func (s *Seating) party(ctx context.Context, b table.Browser, both bool, g game.ID) (casual.Party, error) {
	chairs, err := s.store.Chairs(ctx, string(b))
	switch {
	case err != nil:
	case both && (chairs[0].ID == 0 || chairs[1].ID == 0):
		chairs, err = s.store.FillChairs(ctx, string(b), 2)
	case chairs[chairs.Lead()].ID == 0:
		chairs, err = s.store.FillChairs(ctx, string(b), 1)
	}
	p := casual.Party{Browser: b, Lead: int(chairs.Lead()), Players: make([]table.Player, len(chairs))}
	for chair, who := range chairs {
		if err == nil && who.ID != 0 {
			p.Players[chair], err = s.player(ctx, who, g)
		}
	}
	return p, err
}

func (s *Seating) player(ctx context.Context, who store.Player, g game.ID) (table.Player, error) {
	wins, err := s.store.Wins(ctx, who.ID, g)
	return table.Player{ID: who.ID, Name: who.Name, Account: who.Account, Wins: wins}, err
}

// SitDown calls sit with some players at a browser: the one who leads, or its two chairs and then
// guests without one. Then it lets their other devices move for them too.
func (s *Seating) SitDown(ctx context.Context, b table.Browser, people int, g game.ID, sit func([]table.Sitter) error) error {
	p, err := s.party(ctx, b, people > 1, g)
	var seated []game.PlayerID
	var sitters []table.Sitter
	for chair := 0; err == nil && len(sitters) < people; chair++ {
		var who table.Sitter
		switch {
		case people == 1:
			who, err = s.sitter(ctx, b, p.Lead, p.Players[p.Lead])
		case chair < len(p.Players):
			who, err = s.sitter(ctx, b, chair, p.Players[chair])
		default:
			who, err = s.Spare(ctx, b, g, identity.Name{}, seated)
		}
		sitters, seated = append(sitters, who), append(seated, who.Player.ID)
	}
	if err == nil {
		err = sit(sitters)
	}
	if err == nil {
		s.refreshAccounts(ctx, p.Players)
	}
	return err
}

func (s *Seating) sitter(ctx context.Context, b table.Browser, chair int, p table.Player) (table.Sitter, error) {
	emblem, err := store.EmblemNote.Load(ctx, s.store, p.ID)
	return table.Sitter{Browser: b, Chair: chair, Player: p, Emblem: emblem}, err
}

// Spare is a player at a browser who has none of its chairs, and is not among some others.
func (s *Seating) Spare(ctx context.Context, b table.Browser, g game.ID, name identity.Name, others []game.PlayerID) (table.Sitter, error) {
	guest, err := s.store.SpareGuest(ctx, string(b), name, others)
	if err != nil {
		return table.Sitter{}, err
	}
	p, err := s.player(ctx, guest, g)
	if err != nil {
		return table.Sitter{}, err
	}
	return s.sitter(ctx, b, len(store.Chairs{}), p)
}

func (s *Seating) refreshAccounts(ctx context.Context, players []table.Player) {
	for _, p := range players {
		if p.Account {
			s.Refresh(ctx, p.ID)
		}
	}
}

// ChairsChanged follows a naming, a sign-in or a sign-out by the people at some browsers.
func (s *Seating) ChairsChanged(ctx context.Context, browsers ...table.Browser) {
	ctx = context.WithoutCancel(ctx)
	for _, b := range browsers {
		for _, t := range s.lobby.Tables(b) {
			p, err := s.party(ctx, b, casual.SharedAt(t, b), t.Game())
			s.warn(err)
			if err == nil {
				casual.Reseat(t, p)
				s.refreshAccounts(ctx, p.Players)
			}
		}
		if chairs, err := s.store.Chairs(ctx, string(b)); err == nil && chairs[chairs.Lead()].Account {
			me := chairs[chairs.Lead()]
			s.rooms.Follow(b, table.Player{ID: me.ID, Name: me.Name, Account: true})
			s.Refresh(ctx, me.ID)
		}
	}
	s.Sync(ctx)
}

// Arrive is for a browser that loads a table's page, where wins at other tables then show.
func (s *Seating) Arrive(ctx context.Context, t *table.Table, chairs store.Chairs) {
	for _, who := range chairs {
		if s.lobby.Seated(who.ID) {
			p, err := s.player(ctx, who, t.Game())
			s.warn(err)
			t.NoteWins(p.ID, p.Wins)
			s.refreshAccounts(ctx, []table.Player{p})
		}
	}
}

// Inherit follows an account's taking along a guest's games, with those that are still going on.
func (s *Seating) Inherit(ctx context.Context, guest game.PlayerID, account store.Player) {
	heir := table.Player{ID: account.ID, Name: account.Name, Account: true}
	s.lobby.Inherit(guest, heir)
	s.rooms.Inherit(guest, heir)
	s.Refresh(ctx, account.ID)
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
	for _, b := range found[0].Browsers {
		s.ChairsChanged(ctx, table.Browser(b))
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

// Absentee is the place of an account that has not come to the table yet.
func (s *Seating) Absentee(ctx context.Context, who store.Player, lastAt table.Browser, g game.ID) (table.Place, error) {
	p, err := s.player(ctx, who, g)
	if err != nil {
		return table.Place{}, err
	}
	sitter, err := s.sitter(ctx, lastAt, 0, p)
	// It has no device until Refresh gives it those where the account is signed in.
	return table.Place{Sitter: sitter, Devices: []table.Browser{}, Absent: true}, err
}
