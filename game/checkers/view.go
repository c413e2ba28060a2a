package checkers

import (
	"fmt"
	"strconv"
	"strings"

	"slapjack/game"
	"slapjack/game/checkers/board"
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
func Review(g *board.Game, conclusion game.Text) View {
	v := viewOf(g, 1)
	turn := v.Position().Turn
	switch {
	case conclusion != "":
		v.Status = game.Status{Phase: game.Over, Message: conclusion}
	case v.Position().Stuck():
		v.Status = game.Status{Phase: game.Over, Message: game.Text(turn.String() + " has no move left.")}
	default:
		v.Status = game.Status{Phase: game.Playing, Turn: v.Seat(turn), Message: game.Text(turn.String() + " to move.")}
	}
	if last, ok := v.Last(); ok {
		v.Message = joined(describe(v.Previous, last), v.Message)
	}
	return v
}

func (s *state) View(viewer game.Seat) game.View {
	v := viewOf(s.game, s.black)
	v.Status = game.Status{Phase: game.Over, Message: s.news, Sound: s.sound, Beat: s.beat}
	if s.result != nil {
		return v
	}
	v.Phase, v.Turn, v.Message = game.Playing, s.turn(), s.withStanding(s.news)
	v.Offer, v.HintWanted = s.offer, s.hintWanted
	if s.hint != nil {
		v.Hint = s.hint.Path()
	}
	for seat := game.Seat(1); seat <= 2; seat++ {
		v.MayOffer[seat] = s.offer == game.Nobody && !s.offered[seat]
		v.MayHint[seat], v.MayTakeBack[seat] = s.mayAskForHint(seat), s.mayTakeBack(seat)
	}
	if viewer != game.Nobody && (viewer == v.Turn || s.offer == viewer.Rival() || s.hintWanted) {
		v.Cue = s.beat
	}
	return v
}

// warnFrom is the number of plies left at which the forty-move rule is mentioned.
const warnFrom = 20

// withStanding follows a piece of news with what holds until the next one.
func (s *state) withStanding(news game.Text) game.Text {
	run := s.game.Run()
	p := run.Position()
	var note game.Text
	switch left := board.QuietLimit - run.Quiet(); {
	case s.offer != game.Nobody:
		note = s.offer.Name() + " offers a draw."
	case run.Occurrences() == 2:
		note = "This position once more is a draw."
	case left <= warnFrom:
		note = game.Text("A draw in " + game.Count((left+1)/2, "move", "moves") + ".")
	}
	duty := " to move."
	if p.Jumpers() != 0 {
		duty = " must capture."
	}
	return joined(news, note, s.turn().Name()+game.Text(" ("+p.Turn.String()+")"+duty))
}

func (s *state) refuse(reason game.Text) error { return game.Refusal(s.withStanding(reason)) }

func joined(sentences ...game.Text) (text game.Text) {
	for _, s := range sentences {
		if text != "" && s != "" {
			text += " "
		}
		text += s
	}
	return text
}

// spoken is a move as a screen reader should say it, which "11-15" is not.
func spoken(m board.Move) string { return m.Path().Join(" to ") }

// describe announces a move: "White jumped 26 to 10, taking 14 and 22."
func describe(before board.Position, m board.Move) game.Text {
	text := fmt.Sprintf("%s moved %s", before.Turn, spoken(m))
	if m.Taken != 0 {
		text = fmt.Sprintf("%s jumped %d to %d, taking %s", before.Turn, m.From(), m.To(), listed(m.Taken))
	}
	if before.Crowns(m) {
		text += ": a king"
	}
	return game.Text(text + ".")
}

func listed(set board.Set) string {
	var squares []string
	for s := range set.All() {
		squares = append(squares, strconv.Itoa(int(s)))
	}
	if last := len(squares) - 1; last > 0 {
		return strings.Join(squares[:last], ", ") + " and " + squares[last]
	}
	return squares[0]
}
