// Package match is the table for one game for points: a room's, an arena's or the daily challenge's.
// Its seats are fixed, it starts by itself, and whoever gives it up loses, however early.
package match

import (
	"encoding/json"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/game/table/seats"
)

const (
	// Wait is how long a game waits for a player to come, and a strict one for a move.
	Wait = 30 * time.Second
	// readyPause is the time from the last player's coming to the start.
	readyPause = 2 * time.Second
	// resultShown is how long a table stays open after its game.
	resultShown = 2 * time.Minute
)

// Terms are what a game is played on.
type Terms struct {
	// Home is the code of the room that the players came from, if they came from one.
	Home table.Code `json:"home"`
	// Evening and Class are as in table.Terms.
	Evening string `json:"evening,omitempty"`
	Class   bool   `json:"class,omitempty"`
	// Strict makes a player lose who is away, or does not move, for Wait.
	Strict bool `json:"strict,omitempty"`
	// Offer is a game that does not start by itself, and is no loss until its player has begun it.
	Offer bool `json:"offer,omitempty"`
	// Seed, when set, deals the game.
	Seed *game.Seed `json:"seed,omitempty"`
}

// format is the table.Format of a game for points.
type format struct {
	On *Terms `json:"terms"`

	// opened is when the wait for the players began, ready when it ended, and moved when the game
	// last moved on. After a restart, each begins again.
	opened, ready, moved time.Time
}

// Read is a table.Reader.
func Read(saved []byte) (table.Format, error) {
	f := &format{}
	if err := json.Unmarshal(saved, f); err != nil || f.On == nil {
		return nil, err
	}
	return f, nil
}

// Set makes a table for people who have yet to come to it. Nobody's other tables can keep them from it.
func Set(lobby *table.Lobby, rules *game.Rules, choices map[string]string, plan table.Plan, terms Terms) (*table.Table, error) {
	for _, place := range plan {
		_ = lobby.MakeRoom(place.Browser)
	}
	return lay(lobby, rules, game.Options{Choices: choices}, plan, terms)
}

func lay(lobby *table.Lobby, rules *game.Rules, options game.Options, plan table.Plan, terms Terms) (*table.Table, error) {
	plan = slices.Clone(plan)
	for i := range plan {
		plan[i].Absent = true
	}
	options.Opponent = plan.Opponent()
	return lobby.Lay(rules, &format{On: &terms}, options, plan)
}

// SetDaily makes the table of a try at a day's challenge.
func SetDaily(lobby *table.Lobby, rules *game.Rules, who table.Sitter, day string, seed game.Seed) (*table.Table, error) {
	plan := table.Plan{{Sitter: who}}
	if rules.Daily.Rival != "" {
		plan = append(plan, table.Place{Bot: rules.Daily.Rival})
	}
	choices, err := game.Choose(rules.Choices, func(name string) string { return rules.Daily.Choices[name] })
	if err != nil {
		return nil, err
	}
	if err := lobby.MakeRoom(who.Browser); err != nil {
		return nil, err
	}
	return lay(lobby, rules, game.Options{Choices: choices, Day: day}, plan, Terms{Offer: true, Seed: &seed})
}

func (f *format) Terms() table.Terms {
	return table.Terms{ForPoints: true, Room: f.On.Home, Arena: f.On.Strict, Evening: f.On.Evening, Class: f.On.Class}
}

func (f *format) Prepare(tape *game.Tape) {
	if f.On.Seed != nil {
		tape.Seed = *f.On.Seed
	}
}

// needsStart is true of a game that the table will start for its players.
func needsStart(g *table.Game) bool { return len(g.Seats) > 2 || g.Rules.HasStart() }

// Opening lets nobody begin alone where speed counts.
func (f *format) Opening(g *table.Game) table.Stage {
	switch {
	case f.On.Offer:
		return table.Offered
	case needsStart(g), g.Rules.RealTime && f.ready.IsZero():
		return table.Awaiting
	default:
		return table.Dealt
	}
}

func (f *format) Answer(g *table.Game, m game.Move) (refusal phrase.Message, answered bool) {
	awaiting := g.Stage() == table.Awaiting
	switch {
	case m.Verb == game.Again:
		refusal = phrase.Say("table.one-game")
	case m.Verb.Arranges() && !g.Rules.Allows(m.Verb):
		refusal = game.NotInThisGame.Why
	case m.Verb.Arranges():
		refusal = phrase.Say("table.seats-fixed")
	case m.Verb == game.Pause:
		refusal = phrase.Say("table.cannot-pause")
	case g.Result != nil:
	case slices.Contains(g.Rules.Friendly, m.Verb):
		refusal = phrase.Say("table.not-for-points")
	case m.Verb == game.Resign:
		g.Impose(m.Seat, game.Resign)
	case awaiting && m.Verb == game.Start && m.Seat == g.Starter() && needsStart(g):
		start(g)
	case awaiting:
		refusal = awaited(g)
	default:
		return refusal, false
	}
	return refusal, true
}

func (*format) Leave(*table.Game, *seats.Seat) (answered bool) { return false }

func (f *format) Follow(g *table.Game, e table.Event) {
	switch e.Kind {
	case table.WasDealt:
		g.SaveNow() // a room is about to store that it has this table
	case table.MovedOn:
		f.moved = g.Now
	case table.GaveUp:
		ending, why := game.GivingUp(e.Move)
		g.NoteQuit(g.At(e.Move.Seat), seats.Quit{Ending: ending, Why: why})
		g.Save()
	}
}

func (f *format) Count(g *table.Game, result game.Result) game.Result {
	if !f.On.Offer || g.Begun {
		result = g.CountQuits(result)
	}
	if g.Tape.Options.Day != "" {
		result.Scores = slices.Clone(result.Scores)
		g.Rules.Daily.Count(&result.Scores[0])
	}
	return result
}

func (f *format) Show(g *table.Game, s *table.Snapshot) {
	switch {
	case s.Stage == table.Awaiting:
		s.Wait(awaited(g))
	case s.Stage == table.Offered && f.On.Home != "":
		s.Says = phrase.Say("table.bot-offered")
	}
}
