// Package casual is the ordinary table: people come and go, its starter arranges the seats, and
// they play again for as long as they like.
package casual

import (
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

// rematchWait is how long those who want to play again wait for someone who is away.
const rematchWait = 15 * time.Second

// Format is the table.Format of a casual table. It stores nothing.
type Format struct{}

// Read is a table.Reader that takes any table, so it goes last.
func Read([]byte) (table.Format, error) { return Format{}, nil }

// Set makes a casual table to a plan.
func Set(lobby *table.Lobby, rules *game.Rules, choices map[string]string, plan table.Plan) (*table.Table, error) {
	for _, place := range plan {
		if err := lobby.MakeRoom(place.Browser); err != nil {
			return nil, err
		}
	}
	return lobby.Lay(rules, Format{}, game.Options{Opponent: plan.Opponent(), Choices: choices}, plan)
}

// Terms implements table.Format.
func (Format) Terms() table.Terms { return table.Terms{} }

// Prepare implements table.Format.
func (Format) Prepare(*game.Tape) {}

// Opening waits for players, and then for a Start wherever people may still be arriving.
func (Format) Opening(g *table.Game) table.Stage {
	switch {
	case g.Online() && (len(g.Seats) < 2 || g.At(1).IsBot()):
		return table.Short
	case g.Places() > 2, g.Rules.HasStart():
		return table.Gathering
	default:
		return table.Dealt
	}
}

// open is true while people at other devices can come and go without it counting as a game.
func open(g *table.Game) bool { return g.Online() && g.Stage() <= table.Gathering }

// waitsForStart is true where the table has to take the Start, since the rules have none.
func waitsForStart(g *table.Game) bool { return g.Stage() == table.Gathering && !g.Rules.HasStart() }

// Answer implements table.Format.
func (Format) Answer(g *table.Game, m game.Move) (refusal phrase.Message, answered bool) {
	s := g.At(m.Seat)
	switch {
	case m.Verb == game.Again:
		refusal = askAgain(g, s)
	case m.Verb.Arranges():
		refusal = arrange(g, s, m)
	case m.Verb == game.Pause && g.Online():
		refusal = phrase.Say("table.cannot-pause")
	case m.Verb == game.Pause:
		g.Paused = true
	case g.Stage() == table.Short:
		refusal = phrase.Say("table.short")
	case !waitsForStart(g):
		return refusal, false
	case m.Verb == game.Start && atStartersDevice(g, s):
		s.Moved = true
		g.Start()
	default:
		refusal = awaitingStart(g, g.Holds(s.Browser, g.Starter()))
	}
	return refusal, true
}

func atStartersDevice(g *table.Game, s *seats.Seat) bool {
	return !s.Left && s.Browser == g.At(g.Starter()).Browser
}

func awaitingStart(g *table.Game, toStarter bool) phrase.Message {
	if toStarter {
		return phrase.Say("start-when-seated")
	}
	return phrase.Say("waiting-for-host", game.Who(max(1, g.Starter())))
}

// Leave makes nobody a loser before the first move.
func (Format) Leave(g *table.Game, s *seats.Seat) (answered bool) {
	switch {
	case open(g) && g.Deserted():
	case open(g):
		g.Deal()
	case g.Online() && !g.Begun:
		g.Halt(game.Stopped, phrase.Say("table.left-early", game.Who(g.NumberOf(s))))
	default:
		return false
	}
	return true
}

// Follow doubts, at the first move, that anyone sees the game who has not been heard from just now:
// a stream that is open may lead to a line that has gone dead.
func (Format) Follow(g *table.Game, e table.Event) {
	if e.Kind != table.HasBegun {
		return
	}
	for _, s := range g.Seats {
		s.Saw = s.Saw && g.Now.Before(s.Presence.Until)
	}
}

// missedIt is true of a person in a game for two between devices who cannot be shown to have seen it.
func missedIt(g *table.Game, s *seats.Seat) bool {
	return g.Online() && len(g.Seats) == 2 && s.IsPerson() && !s.Saw && !g.Streaming(s)
}

// Absence lets no game play itself. At one device it waits as soon as the page is closed, and
// between devices once everyone is gone.
func (Format) Absence(g *table.Game) table.Absence {
	a := table.Absence{Patience: table.UsualPatience(g.Rules), Claimable: !open(g)}
	if g.Result != nil {
		a.Patience = rematchWait
	}
	if g.AtOneDevice() {
		a.StandsStill = !g.Any(func(s *seats.Seat) bool { return s.Presence.Here })
	} else {
		a.StandsStill = !g.Any(func(s *seats.Seat) bool { return s.IsPerson() && !s.Presence.Gone })
	}
	return a
}

// Keep frees the seats that hold up a start or a rematch, and deals again after an intermission.
func (f Format) Keep(g *table.Game) {
	gone := func(s *seats.Seat) bool { return s.Playing() && s.Presence.Gone }
	waiting := func(s *seats.Seat) bool { return s.Playing() && s.Presence.Here }
	switch {
	case g.Reached(f.Due(g).Deal):
		g.DealAgain()
	case g.Result != nil:
		dealIfAgreed(g)
	case open(g) && g.Any(gone) && g.Any(waiting):
		freeVacated(g)
		g.Deal()
	}
}

// Due implements table.Format.
func (Format) Due(g *table.Game) table.Deadlines {
	due := table.Deadlines{Close: g.LastUsed.Add(table.IdleLimit)}
	if g.Result != nil && g.Rules.Intermission > 0 && !g.Online() && !g.Any(func(s *seats.Seat) bool { return s.Left }) {
		due.Deal = g.Ended.Add(g.Rules.Intermission)
	}
	return due
}

// Count voids a game that its loser never saw.
func (Format) Count(g *table.Game, result game.Result) game.Result {
	for i, s := range g.Seats {
		if result.Scores[i].Outcome == game.Loss && missedIt(g, s) {
			return game.Alike(len(g.Seats), game.None, game.Unplayed, phrase.Say("table.never-saw", game.Who(game.Seat(i+1))))
		}
	}
	return result
}

// Show implements table.Format.
func (Format) Show(g *table.Game, s *table.Snapshot) {
	s.Joinable, s.HasRoom = joinable(g), hasRoom(g)
	if s.Stage == table.Short {
		s.Wait(phrase.Say("table.short"))
	} else if waitsForStart(g) {
		s.Wait(awaitingStart(g, s.Holds(s.Starter)))
	}
	if s.Claim != table.NoClaim && (!g.Begun || missedIt(g, g.At(s.Absent[0]))) {
		s.Claim = table.ClaimEnd
	}
}
