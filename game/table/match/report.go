package match

import (
	"slices"

	"slapjack/game"
	"slapjack/game/table"
)

// Report is how a game stands, for whoever set its table.
type Report struct {
	// GameID is what its result is stored under.
	GameID string
	// Over is set once any result has been stored. Result is nil if the table closed without one.
	Over   bool
	Result *game.Result
	Begun  bool
	Seats  []Attendance
}

// Attendance is where a seat's player is. Absent is one who lost by not being there.
type Attendance struct{ Here, Left, Absent bool }

// ReportOf can be asked of a table that has closed, too.
func ReportOf(t *table.Table) (r Report) {
	t.Inspect(func(g *table.Game, done bool) {
		r = Report{GameID: g.GameID, Over: done, Result: g.Result, Begun: g.Begun}
		for _, s := range g.Seats {
			r.Seats = append(r.Seats, Attendance{Here: s.Presence.Here, Left: s.Left, Absent: s.Quit != nil && s.Quit.Absent})
		}
	})
	return r
}

// Withdraw calls off a game that has not begun, and tells whether this one had not.
func Withdraw(t *table.Table) (withdrawn bool) {
	t.Tell(func(g *table.Game) {
		withdrawn = g.Stage() < table.Underway
		if withdrawn {
			g.CallOff()
		}
	})
	return withdrawn
}

// Rename changes what a player is called at a table.
func Rename(t *table.Table, id game.PlayerID, alias string) {
	t.Tell(func(g *table.Game) {
		s := g.SeatOf(id)
		if s != nil {
			s.Alias = alias
			g.Reseated()
		}
	})
}

// Expel makes a player leave. One who is removed from the room loses their name here too.
func Expel(t *table.Table, id game.PlayerID, removed bool) {
	t.Tell(func(g *table.Game) {
		s := g.SeatOf(id)
		if s == nil {
			return
		}
		s.Removed = removed
		if !s.Left {
			g.Leave(s)
		}
		g.Reseated()
	})
}

// Move has a player go on from other devices, or from none until they pick one.
func Move(t *table.Table, id game.PlayerID, devices []table.Browser) {
	t.Tell(func(g *table.Game) {
		s := g.SeatOf(id)
		if s == nil {
			return
		}
		s.Devices = slices.Clone(devices)
		if len(devices) > 0 {
			s.Browser = devices[0]
		}
		g.Reseated()
	})
}

// Misses tells whether a player has a seat at a table, and is not there.
func Misses(t *table.Table, id game.PlayerID) (missed bool) {
	t.Inspect(func(g *table.Game, _ bool) {
		s := g.SeatOf(id)
		missed = s != nil && !s.Presence.Here
	})
	return missed
}
