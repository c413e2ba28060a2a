package casual

import (
	"slices"

	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

// joinable tells whether anyone could take a seat now: an open one before a game, or after it,
// the seat of someone who has gone.
func joinable(g *table.Game) bool {
	if g.Result != nil {
		return g.Online() && g.Any((*seats.Seat).Vacated)
	}
	return open(g) && slices.Contains(g.Vacancies, seats.Open)
}

// Sit gives a player a free seat. At a table of any format, one who has a seat already carries on
// in it from this browser.
func Sit(lobby *table.Lobby, t *table.Table, who table.Sitter) error {
	if err := lobby.MakeRoomAt(who.Browser, t); err != nil {
		return err
	}
	return t.Do(func(g *table.Game) error {
		defer g.See(who.Browser)
		own := g.SeatOf(who.Player.ID)
		if own != nil && !g.MayMove(who.Browser, own) {
			return carryOn(g, own, who)
		}
		if g.Seated(who.Browser) {
			return nil
		}
		kept := open(g) && slices.Contains(g.Vacancies, who.Player.ID)
		if g.Format.Terms().ForPoints || !kept && !joinable(g) {
			return table.ErrNoFreeSeat
		}
		seatNewcomer(g, who)
		return nil
	})
}

// carryOn adds a device to a seat. In a room, only the room moves a face that was picked to another device.
func carryOn(g *table.Game, s *seats.Seat, who table.Sitter) error {
	if !who.Player.Account && (g.NeedsPassword(s) || g.Format.Terms().Room != "") {
		return table.ErrNoFreeSeat
	}
	s.Devices = append(s.Devices, who.Browser)
	s.Player.Account = s.Player.Account && who.Player.Account
	g.PlayersChanged()
	return nil
}

func seatNewcomer(g *table.Game, who table.Sitter) {
	if g.Result != nil {
		g.Tape.Options.Round++
		freeVacated(g)
	}
	// Whoever has been waiting for company is often in another app just then, sending the invitation.
	if g.AtOneDevice() {
		g.WaitAfresh()
	}
	g.TakeVacancy(who.Player.ID)
	g.AddPerson(who, g.Now)
	g.LastUsed = g.Now
	dealToNewLineup(g)
}

// SitBeside seats one more player at a browser that has a seat, before the game begins.
func SitBeside(t *table.Table, who table.Sitter) error {
	return t.Do(func(g *table.Game) error {
		switch {
		case !g.Seated(who.Browser):
			return table.ErrNotYourSeat
		case g.SeatOf(who.Player.ID) != nil:
			return nil
		case !g.Arranging(), g.Rules.MostSeats == 0, !hasRoom(g), g.PlayedAt(who.Browser) == seats.MostAtOneDevice:
			return table.ErrNoFreeSeat
		}
		g.TakeVacancy(seats.Open)
		g.AddPerson(who, g.Now)
		dealToNewLineup(g)
		g.See(who.Browser)
		return nil
	})
}

func freeVacated(g *table.Game) { g.Unseat((*seats.Seat).Vacated, phrase.Say("table.seat-lapsed")) }
