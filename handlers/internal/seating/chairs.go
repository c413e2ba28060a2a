package seating

import (
	"context"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/handlers/internal/web"
	"slapjack/store"
)

// party is a browser's chairs, with guests put in as many as are needed. Where one is, it is the one that leads.
func (s *Seating) party(ctx context.Context, b table.Browser, needed int, g game.ID) (casual.Party, error) {
	chairs, err := s.store.Chairs(ctx, string(b))
	if err == nil && (needed > 1 || chairs[chairs.Lead()].ID == 0) {
		chairs, err = s.store.FillChairs(ctx, string(b), needed)
	}
	p := casual.Party{Browser: b, Lead: int(chairs.Lead()), Players: make([]table.Player, len(chairs))}
	for chair, who := range chairs {
		if err == nil && who.ID != 0 {
			p.Players[chair], err = s.player(ctx, who, g)
		}
	}
	return p, err
}

func (s *Seating) player(ctx context.Context, who store.Player, g game.ID) (p table.Player, err error) {
	p = PlayerOf(who)
	p.Wins, err = s.store.Wins(ctx, who.ID, g)
	return p, err
}

// SitDown calls sit with some players at a browser: the one who leads, or those in its first chairs.
// Then it lets the devices where they are signed in move for them too.
func (s *Seating) SitDown(ctx context.Context, b table.Browser, people int, g game.ID, sit func([]table.Sitter) error) error {
	p, err := s.party(ctx, b, people, g)
	if err != nil {
		return err
	}
	var sitters []table.Sitter
	for chair := range people {
		if people == 1 {
			chair = p.Lead
		}
		sitters = append(sitters, table.Sitter{Browser: b, Chair: chair, Player: p.Players[chair]})
	}
	if err := sit(sitters); err != nil {
		return err
	}
	s.refreshAccounts(ctx, p.Players)
	return nil
}

func (s *Seating) refreshAccounts(ctx context.Context, players []table.Player) {
	for _, p := range players {
		if p.Account {
			s.Refresh(ctx, p.ID)
		}
	}
}

// ChangeChairs runs a change to who sits at the request's browser, starting a session if need be, and has its tables follow.
func (s *Seating) ChangeChairs(c echo.Context, site *web.Site, change func(ctx context.Context, browser string) error) error {
	before, err := site.Chairs(c)
	if err != nil {
		return err
	}
	if err := site.StartSession(c); err != nil {
		return err
	}
	if err := change(c.Request().Context(), string(web.Browser(c))); err != nil {
		return err
	}
	s.chairsChanged(c.Request().Context(), web.Browser(c), before)
	return nil
}

func (s *Seating) chairsChanged(ctx context.Context, b table.Browser, before store.Chairs) {
	ctx = context.WithoutCancel(ctx)
	for _, t := range s.lobby.Tables(b) {
		p, err := s.party(ctx, b, casual.ChairsNeeded(t, b), t.Game())
		s.warn(err)
		if err != nil {
			continue
		}
		for _, who := range before {
			p.Before = append(p.Before, who.ID)
		}
		casual.Reseat(t, p)
		s.refreshAccounts(ctx, p.Players)
	}
	chairs, err := s.store.Chairs(ctx, string(b))
	s.warn(err)
	me := chairs[chairs.Lead()]
	if me.Account {
		s.rooms.Follow(b, PlayerOf(me))
		s.Refresh(ctx, me.ID)
	}
	s.Sync(ctx)
}

// ChairInPlay is the chair from which a player has a game under way beside others at a browser, or store.NoChair.
func (s *Seating) ChairInPlay(b table.Browser, id game.PlayerID) store.Chair {
	chair := store.NoChair
	for _, t := range s.lobby.TablesOf(id) {
		t.Inspect(func(g *table.Game, _ bool) {
			seat := g.SeatOf(id)
			if seat != nil && seat.Browser == b && g.PlayedAt(b) > 1 && g.Stage() == table.Underway && !g.Format.Terms().ForPoints {
				chair = store.Chair(seat.Chair)
			}
		})
	}
	return chair
}

// Arrive is for a browser that loads a table's page, where wins at other tables then show.
func (s *Seating) Arrive(ctx context.Context, t *table.Table, chairs store.Chairs) {
	s.notePair(ctx, t)
	for _, who := range chairs {
		if s.lobby.Seated(who.ID) {
			p, err := s.player(ctx, who, t.Game())
			s.warn(err)
			t.NoteWins(p.ID, p.Wins)
			s.refreshAccounts(ctx, []table.Player{p})
		}
	}
}

func (s *Seating) notePair(ctx context.Context, t *table.Table) {
	pair, isPair := t.Pair()
	if !isPair {
		return
	}
	rival := pair[1].Player
	if pair[1].Bot != "" {
		rival = store.BotID(pair[1].Bot)
	}
	score, err := s.store.ScoreAgainst(ctx, pair[0].Player, rival, t.Game())
	s.warn(err)
	t.NotePair(pair, [2]int{score.Wins, score.Losses})
}

// Absentee is the place of an account that has not come to the table yet.
func (s *Seating) Absentee(ctx context.Context, who store.Player, lastAt table.Browser, g game.ID) (table.Place, error) {
	p, err := s.player(ctx, who, g)
	// It has no device until Refresh gives it those where the account is signed in.
	return table.Place{Sitter: table.Sitter{Browser: lastAt, Player: p}, Devices: []table.Browser{}, Absent: true}, err
}
