package table

import (
	"crypto/rand"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table/seats"
)

// Game is what lies on a table: its seats, and the game being played at them. It starts nothing
// and waits for nothing. Whatever must follow from a change, it notes for its Table to do.
type Game struct {
	record
	Rules  *game.Rules
	Format Format
	// Now is when the table's lock was taken. One reading serves for all that is done under it.
	Now time.Time
	// Epoch is when the server would have started, had it never been down.
	Epoch time.Time
	// LastUsed is the time of a person's last move, and Ended that of the result.
	LastUsed, Ended time.Time
	// Paused holds the clock until the next move.
	Paused bool

	newSeed func() game.Seed
	state   game.State
	moves   int
	clock   clock
	bots    bots
	screen  screen
	// previous does not survive a restart, or a change of players.
	previous *Previous
	// streams has a browser once for each stream that it has open.
	streams    []Browser
	unseatings []unseating

	owed                       owed
	changed, reseated, closing bool
}

// Stage tells how far the game has come.
func (g *Game) Stage() Stage {
	switch {
	case g.Result != nil:
		return Over
	case g.Begun:
		return Underway
	default:
		return g.Format.Opening(g)
	}
}

// Arranging is true while the seats can be changed.
func (g *Game) Arranging() bool { return !g.Begun && g.Result == nil && !g.Format.Terms().ForPoints }

// Standing is what the rules tell everyone.
func (g *Game) Standing() game.Status { return g.state.View(game.Nobody).Standing() }

// MayMove tells whether a browser may move for a seat. Between games, so may whoever is to have it next.
func (g *Game) MayMove(browser Browser, s *seats.Seat) bool {
	between := !g.Begun || g.Result != nil
	return browser != "" && (s.HasDevice(browser) || s.Next != nil && s.Browser == browser && between)
}

// Holds is MayMove for a number, which need not be a seat's.
func (g *Game) Holds(browser Browser, n game.Seat) bool {
	return n >= 1 && int(n) <= len(g.Seats) && g.MayMove(browser, g.At(n))
}

// Seated tells whether a browser may move for any seat.
func (g *Game) Seated(browser Browser) bool {
	return g.Any(func(s *seats.Seat) bool { return g.MayMove(browser, s) })
}

// Changed has the watchers shown the table again.
func (g *Game) Changed() { g.changed = true }

// Reseated follows every change to who sits where, or to which browsers may move.
func (g *Game) Reseated() {
	g.Devices = slices.DeleteFunc(g.Devices, func(d *device) bool { return !g.Seated(d.Browser) })
	g.Dress()
	g.reseated = true
	g.Changed()
	g.Save()
}

// Deal starts a new game for whoever is seated. Between devices, the seats of leavers come free.
func (g *Game) Deal() {
	g.clearForDeal()
	if g.Online() {
		g.Free(func(s *seats.Seat) bool { return s.Left })
	}
	g.NewGame()
	g.Tape = g.nextTape(g.newSeed())
	g.round = round{GameID: rand.Text()}
	g.state = g.Rules.New(g.Tape.Options, g.Tape.Seed)
	g.moves = 0
	g.clock, g.Paused = clock{}, false
	g.bots.reset(len(g.Seats))
	g.Reseated()
	g.Format.Follow(g, Event{Kind: WasDealt})
	g.stepped(0)
}

// DealAgain is Deal for the table's next round.
func (g *Game) DealAgain() {
	g.Tape.Options.Round++
	g.Deal()
}

func (g *Game) nextTape(seed game.Seed) game.Tape {
	tape := game.Tape{Game: g.Rules.ID, Version: g.Rules.Version, Options: optionsFor(&g.Lineup, g.Tape.Options), Seed: seed}
	g.Format.Prepare(&tape)
	tape.Options.Rated = g.rated(tape.Options)
	return tape
}

// rated is true of two accounts on separate devices, at a game whose options allow it.
func (g *Game) rated(o game.Options) bool {
	if o.Opponent != game.Online || len(g.Seats) != 2 || o.HeadStarts != nil || g.Rules.Unrated != nil && g.Rules.Unrated(o) {
		return false
	}
	return g.At(1).Player.Account && g.At(2).Player.Account && o.Device(1) != o.Device(2)
}

// optionsFor tells the rules of the seats. Devices are numbered in the order of their first seat.
func optionsFor(l *seats.Lineup, o game.Options) game.Options {
	o.Devices, o.Levels, o.HeadStarts = nil, nil, nil
	var browsers []Browser
	for _, s := range l.Seats {
		if s.IsPerson() && !slices.Contains(browsers, s.Browser) {
			browsers = append(browsers, s.Browser)
		}
		o.Devices = append(o.Devices, game.Device(slices.Index(browsers, s.Browser)+1))
		o.Levels = append(o.Levels, s.Level)
	}
	// A table that waits for players is shown as a game for two.
	for o.Opponent == game.Online && o.Seats() < 2 {
		o.Devices = append(o.Devices, game.Device(o.Seats()+1))
		o.Levels = append(o.Levels, "")
	}
	if !slices.ContainsFunc(o.Levels, func(level game.Level) bool { return level != "" && level != o.Level() }) {
		o.Levels = nil
	}
	if l.Any(func(s *seats.Seat) bool { return s.HeadStart > 0 }) {
		o.HeadStarts = make([]int, o.Seats())
		for i, s := range l.Seats {
			o.HeadStarts[i] = s.HeadStart
		}
	}
	// The starter may have added bots, or taken them away.
	if o.Opponent != game.Online && o.Seats() > 1 {
		o.Opponent = game.Here
		if l.Any((*seats.Seat).IsBot) {
			o.Opponent = game.Computer
		}
	}
	return o
}
