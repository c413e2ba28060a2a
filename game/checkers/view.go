package checkers

import (
	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
)

// View is the whole game, since Checkers hides nothing.
type View struct {
	game.Status
	// Black is the seat that plays Black.
	Black game.Seat
	// Moves have been played from Start. Previous is the position before the last of them.
	Start, Previous board.Position
	Moves           []board.Move
	Run             board.Run
	// Offer is the seat whose draw offer stands.
	Offer game.Seat
	// Hint is the path of the move that the bot suggests, if any.
	Hint       board.Path
	HintWanted bool
	// The May fields are by seat.
	MayOffer, MayHint, MayTakeBack [3]bool
}

// Position is how the pieces stand.
func (v View) Position() board.Position { return v.Run.Position() }

// Colour is the side that a seat plays.
func (v View) Colour(seat game.Seat) board.Colour {
	if seat == v.Black {
		return board.Black
	}
	return board.White
}

// Seat is the seat that plays a colour.
func (v View) Seat(c board.Colour) game.Seat { return seatOf(c, v.Black) }

// Last returns the latest move, if there is one.
func (v View) Last() (board.Move, bool) {
	if len(v.Moves) == 0 {
		return board.Move{}, false
	}
	return v.Moves[len(v.Moves)-1], true
}

func viewOf(g *board.Game, black game.Seat) View {
	return View{Black: black, Start: g.Before(0), Previous: g.Before(max(0, g.Plies()-1)), Moves: g.Moves(), Run: g.Run()}
}

// Review shows a game that was played elsewhere, with Black at seat 1. A conclusion, if
// there is one, says how it ended here.
func Review(g *board.Game, conclusion phrase.Message) View {
	v := viewOf(g, 1)
	turn := v.Position().Turn
	var says phrase.Message
	if last, ok := v.Last(); ok {
		says = describe(v.Previous, last)
	}
	v.Phase = game.Over
	switch {
	case !conclusion.IsZero():
		says = phrase.Join(says, conclusion)
	case v.Position().Stuck():
		says = phrase.Join(says, phrase.Say("checkers.colour-stuck", phrase.Part("Colour", turn.Said())))
	default:
		v.Phase, v.Turn = game.Playing, v.Seat(turn)
		says = phrase.Join(says, phrase.Say("checkers.colour-to-move", phrase.Part("Colour", turn.Said())))
	}
	v.Status = v.Saying(says)
	return v
}

func (s *state) View(viewer game.Seat) game.View {
	v := viewOf(s.game, s.black)
	v.Status = s.Status(game.Playing, s.turn(), s.withStanding(s.News))
	if s.Over() {
		return v
	}
	v.Offer, v.HintWanted = s.offer, s.hintWanted
	if s.hint != nil {
		v.Hint = s.hint.Path()
	}
	for seat := game.Seat(1); seat <= 2; seat++ {
		v.MayOffer[seat] = s.offer == game.Nobody && !s.offered[seat]
		v.MayHint[seat], v.MayTakeBack[seat] = s.mayAskForHint(seat), s.mayTakeBack(seat)
	}
	if viewer != game.Nobody && (viewer == v.Turn || s.offer == viewer.Rival() || s.hintWanted) {
		v.Cue = s.Beat
	}
	return v
}
