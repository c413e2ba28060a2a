// Package days is the table at which two accounts have days for each move. It is a casual table
// in all but time: nobody is waited for or claimed against, and it sleeps between visits.
package days

import (
	"encoding/json"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/seats"
)

const (
	day = 24 * time.Hour
	// InvitationLasts is how long a game waits for its second player, and resultShown how long it
	// shows how it ended.
	InvitationLasts = 7 * day
	resultShown     = 3 * day
)

// format is the table.Format of a game by days.
type format struct {
	casual.Format
	Clock *clock `json:"slow"`
}

type clock struct {
	Days int `json:"days"`
	// Due is when the time runs out, counted from the game's Epoch.
	Due time.Duration `json:"due"`
}

// Read is a table.Reader.
func Read(saved []byte) (table.Format, error) {
	var f format
	if err := json.Unmarshal(saved, &f); err != nil || f.Clock == nil {
		return nil, err
	}
	return f, nil
}

// Set makes a table for two people, who have some days for each move. It returns once that is stored.
func Set(lobby *table.Lobby, rules *game.Rules, choices map[string]string, plan table.Plan, days int) (*table.Table, error) {
	if !rules.ByDays || len(plan) != 2 || plan[1].Bot != "" {
		return nil, table.ErrBadPlan
	}
	t, err := lobby.Lay(rules, format{Clock: &clock{Days: days}}, game.Options{Opponent: game.Online, Choices: choices}, plan)
	if err != nil {
		return nil, err
	}
	return t, t.Keep()
}

func (f format) Terms() table.Terms { return table.Terms{Days: f.Clock.Days} }

// Prepare counts each player as at a device of their own, even if both sat down at one.
func (format) Prepare(tape *game.Tape) { tape.Options.Devices = []game.Device{1, 2} }

// Follow has everything stored before it is shown. All but a decision starts the time again.
func (f format) Follow(g *table.Game, e table.Event) {
	g.SaveNow()
	if e.Kind == table.Decided {
		return
	}
	allowed := time.Duration(f.Clock.Days) * day
	switch g.Stage() {
	case table.Short:
		allowed = InvitationLasts
	case table.Over:
		allowed = resultShown
	}
	f.Clock.Due = g.Now.Sub(g.Epoch) + allowed
}

func (format) Absence(*table.Game) table.Absence { return table.Absence{Patience: seats.Endless} }

// Keep ends a game whose time has run out.
func (f format) Keep(g *table.Game) {
	switch {
	case !g.Reached(f.Due(g).Move):
		f.Format.Keep(g)
	case g.Begun:
		g.Forfeit(g.Turn(), table.OutOfTime(g.Turn()))
	default:
		g.Halt(game.Unplayed, phrase.Say("unplayed"))
	}
}

func (f format) Due(g *table.Game) table.Deadlines {
	due := table.Deadlines{Close: g.Epoch.Add(f.Clock.Due)}
	if g.Turn() != game.Nobody {
		due.Move = due.Close
	}
	return due
}

func (format) Count(g *table.Game, result game.Result) game.Result { return g.CountQuits(result) }

func (f format) Summary(g *table.Game) game.SlowTable {
	summary := game.SlowTable{Due: f.Clock.Due, Over: g.Result != nil}
	for i, s := range g.All((*seats.Seat).Playing) {
		summary.Players[i] = s.Player.ID
	}
	turn := g.Turn()
	if turn != game.Nobody {
		summary.Turn = g.At(turn).Player.ID
	}
	return summary
}
