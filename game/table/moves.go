package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// MaxMoves is the length at which a game is stopped.
const MaxMoves = 20_000

// Play gives the rules a move as a person's own. The first one begins the game.
func (g *Game) Play(m game.Move) error { return g.playAt(m, g.runUntilNow()) }

func (g *Game) playAt(m game.Move, at time.Duration) error {
	if err := g.state.Apply(m, at); err != nil {
		return err
	}
	if !g.Begun {
		g.begin(at)
	}
	s := g.At(m.Seat)
	if !s.Moved {
		s.Moved = true
		g.Save()
	}
	g.logMove(m, at)
	return nil
}

// Impose gives the rules a move that is made for a seat, and so begins no game. They refuse one
// that makes no difference, such as a Leave by a seat that is out already.
func (g *Game) Impose(seat game.Seat, verb game.Verb) {
	g.applyAt(game.NewMove(seat, verb), g.runUntilNow())
}

func (g *Game) applyAt(m game.Move, at time.Duration) {
	if g.state.Apply(m, at) == nil {
		g.logMove(m, at)
	}
}

// Start begins a game whose rules have no Start of their own.
func (g *Game) Start() {
	g.begin(0)
	g.stepped(0)
}

func (g *Game) begin(at time.Duration) {
	g.Begun, g.Began = true, at
	g.Unrated = !g.nextTape(game.Seed{}).Options.Rated
	g.Save()
	g.Format.Follow(g, Event{Kind: HasBegun})
}

// logMove follows every move that the rules accept, from people and bots alike.
func (g *Game) logMove(m game.Move, at time.Duration) {
	g.Tape.Log = g.Tape.Log.Add(at, m)
	g.moves++
	g.Format.Follow(g, Event{g.kindOf(m.Verb), m})
	g.stepped(at)
}

func (g *Game) kindOf(verb game.Verb) EventKind {
	switch {
	case verb == game.Resign, verb == game.Leave:
		return GaveUp
	case verb == game.Away, verb == game.Back, slices.Contains(g.Rules.Decisions, verb):
		return Decided
	default:
		return MovedOn
	}
}

// stepped follows every change to the game.
func (g *Game) stepped(at time.Duration) {
	g.Tape.Clock = at
	g.Changed()
	g.owed.progress = true
	for _, d := range g.Devices {
		d.notice = phrase.Message{}
	}
	result, over := g.state.Result()
	switch {
	case over:
		g.finish(result)
	case g.moves < MaxMoves:
		g.cueBots(at)
	default:
		g.endAtMoveLimit(at)
	}
}

// endAtMoveLimit settles a game of one seat as it stands, or the limit would be a way to
// void a loss. Any other game is stopped.
func (g *Game) endAtMoveLimit(at time.Duration) {
	if len(g.Seats) == 1 && g.moves == MaxMoves {
		g.applyAt(game.NewMove(1, game.Leave), at)
	}
	if g.Result == nil {
		g.Halt(game.Stopped, phrase.Say("table.move-limit"))
	}
}

// takeBack undoes the moves that come after the first so many bytes of the log.
func (g *Game) takeBack(kept int) {
	g.Tape.Log = g.Tape.Log[:kept]
	state, err := g.Rules.Replay(g.Tape, nil)
	if err != nil {
		panic(err) // these moves have been played once
	}
	g.state, g.moves = state, g.Tape.Log.Len()
	g.Begun = kept > 0
	for _, d := range g.Devices {
		d.notice = phrase.Join(phrase.Say("table.not-stored"), g.Standing().Says)
	}
	g.Changed()
}
