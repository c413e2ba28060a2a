package match

import (
	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

func (f *format) strict(g *table.Game) bool { return f.On.Strict && g.Stage() != table.Offered }

func yetToCome(s *seats.Seat) bool { return s.Playing() && !s.Saw && s.Quit == nil }

func awaited(g *table.Game) phrase.Message {
	late := g.First(yetToCome)
	if late != game.Nobody {
		return phrase.Say("table.awaiting", game.Who(late))
	}
	return phrase.Say("table.about-to-start")
}

func (f *format) Absence(g *table.Game) table.Absence {
	if f.strict(g) {
		return table.Absence{Patience: Wait}
	}
	return table.Absence{Patience: table.UsualPatience(g.Rules), Claimable: true}
}

func (f *format) Due(g *table.Game) table.Deadlines {
	if g.Result != nil {
		return table.Deadlines{Close: g.Ended.Add(resultShown)}
	}
	due := table.Deadlines{Close: g.LastUsed.Add(table.IdleLimit)}
	someoneCame := func(s *seats.Seat) bool { return s.Playing() && s.Saw }
	switch {
	case g.Stage() != table.Awaiting:
	case !f.ready.IsZero():
		due.Start = f.ready.Add(readyPause)
	case g.Any(someoneCame):
		due.Start = f.opened.Add(Wait)
	}
	if f.strict(g) && !f.ready.IsZero() {
		turn := g.Turn()
		if turn != game.Nobody && g.At(turn).IsPerson() {
			due.Move = f.moved.Add(Wait)
		}
	}
	return due
}

func (f *format) Keep(g *table.Game) {
	if g.Result != nil {
		return
	}
	if f.opened.IsZero() {
		f.opened = g.Now
	}
	if f.strict(g) {
		dropTheGone(g)
	} else if len(g.Seats) == 1 && f.On.Home != "" && g.At(1).Presence.Gone {
		g.Leave(g.At(1)) // there is no rival to claim, and a room is waiting
	}
	waitIsOver := g.Reached(f.Due(g).Start)
	if f.ready.IsZero() && (waitIsOver || g.Begun || !g.Any(yetToCome)) {
		f.ready, f.moved = g.Now, g.Now
		g.Changed()
	} else if waitIsOver {
		start(g)
	}
	if g.Reached(f.Due(g).Move) {
		g.Forfeit(g.Turn(), table.OutOfTime(g.Turn()))
	}
}

// start begins the game for everyone, unless all have given it up.
func start(g *table.Game) {
	first := g.First(func(s *seats.Seat) bool { return s.IsPerson() && s.Quit == nil })
	switch {
	case first == game.Nobody:
		g.CallOff()
	case !g.Rules.HasStart():
		g.Start()
	case g.Play(game.NewMove(first, game.Start)) != nil:
		g.CallOff()
	}
}

func dropTheGone(g *table.Game) {
	gone := g.All(func(s *seats.Seat) bool { return s.Playing() && s.Presence.Gone })
	for _, s := range gone {
		seat := g.NumberOf(s)
		why := phrase.Say("table.went-away", game.Who(seat))
		if !s.Saw {
			why = phrase.Say("table.no-show", game.Who(seat))
		}
		g.NoteQuit(s, seats.Quit{Ending: game.Left, Why: why, Absent: true})
	}
	if len(gone) == len(g.Seats) {
		g.Halt(game.Unplayed, phrase.Say("table.nobody-came"))
	}
	for _, s := range gone {
		g.Leave(s)
	}
}
