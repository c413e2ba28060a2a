// Package checkers is the game of English draughts at a table.
//
// Men move and capture diagonally forward, and kings one step in any diagonal direction.
// Capturing is compulsory, though any capture may be chosen, and goes on until the piece can
// take no more or is crowned. A player with no legal move loses. A game is drawn by
// agreement, by the third occurrence of a position, or by 40 moves a side with no capture
// and no man moved.
//
// Rules never search. A hint is a move that asks the bot's seat for a move of its own,
// Suggest, so it is in the log like any other.
package checkers

import (
	"errors"
	"strings"
	"time"
	"unicode"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
)

// The moves. Draw offers a draw, or accepts the rival's offer.
const (
	Play     game.Verb = "move"
	Draw     game.Verb = "draw"
	Decline  game.Verb = "decline"
	Hint     game.Verb = "hint"
	Suggest  game.Verb = "suggest"
	TakeBack game.Verb = "takeback"
)

var colourChoice = game.Choice{
	Name: "colour", Label: "Your colour", Default: "black",
	Values: []game.Value{{Name: "black", Label: "Black, first"}, {Name: "white", Label: "White"}},
}

// StartChoice has the FEN of a position to practise from. No form offers it.
const StartChoice = "fen"

// From is the choices for practising a position against the bot, as the side to move.
func From(p board.Position, level game.Level) map[string]string {
	return map[string]string{StartChoice: p.FEN(), colourChoice.Name: strings.ToLower(p.Turn.String()), game.BotLevel.Name: string(level)}
}

// countsOnceBegun is the version from which a game that ends before the first move has no result.
const countsOnceBegun = 2

// Rules describes Checkers to the tables.
var Rules = &game.Rules{
	ID:        "checkers",
	Name:      "Checkers",
	Version:   2,
	Oldest:    1,
	Opponents: []game.Opponent{game.Here, game.Computer, game.Online},
	Seats:     2,
	Choices:   []game.Choice{game.BotLevel, colourChoice},
	Verbs: game.Grammar{
		Play: squares, Suggest: squares, Draw: game.Bare, Decline: game.Bare, Hint: game.Bare, TakeBack: game.Bare,
		game.Away: game.Bare,
	},
	Decisions: []game.Verb{Draw, Decline, TakeBack},
	Friendly:  []game.Verb{Hint, TakeBack},
	Figures: []game.Figure{
		{Label: "Pieces captured", Measure: piecesCaptured},
		{Label: "Kings crowned", Measure: kingsCrowned},
		{Label: "Most pieces in one jump", Measure: longestJump, Summary: game.Highest},
	},
	ByDays:   true,
	Practice: func(o game.Options) bool { return o.Choices[StartChoice] != "" },
	New:      setUp,
	Bot:      bot,
	SlowBot:  true,
}

// squares is the syntax of two or more numbers with separators between them.
func squares(m game.Move) bool {
	numbers := strings.FieldsFunc(notation(m), func(r rune) bool { return board.IsSeparator(r) || r == ' ' })
	return len(numbers) >= 2 && strings.TrimFunc(strings.Join(numbers, ""), unicode.IsDigit) == ""
}

func notation(m game.Move) string { return strings.Join(m.Args, " ") }

func written(seat game.Seat, verb game.Verb, m board.Move) game.Move {
	return game.Move{Seat: seat, Verb: verb, Args: []string{m.String()}}
}

type state struct {
	game.Story
	options game.Options
	black   game.Seat
	game    *board.Game
	// begun stays set when the first move is taken back.
	begun bool

	// offer is the seat whose draw offer stands. offered marks, by seat, those that have made
	// one since they last moved.
	offer   game.Seat
	offered [3]bool

	hintWanted bool
	hint       *board.Move
	assisted   bool
}

func setUp(o game.Options, _ game.Seed) game.State {
	start, err := board.ParseFEN(o.Choices[StartChoice])
	if err != nil {
		start = board.Start()
	}
	s := &state{options: o, black: SeatOf(board.Black, o), game: board.NewGame(start), Story: game.Story{Beat: 1}, begun: o.Predates(countsOnceBegun)}
	return s
}

// SeatOf is the seat that plays a colour. Each game they swap, unless a position is being practised.
func SeatOf(c board.Colour, o game.Options) game.Seat {
	if (o.Choices[colourChoice.Name] == "white") != (o.Round%2 == 1 && o.Choices[StartChoice] == "") {
		return seatOf(c, 2)
	}
	return seatOf(c, 1)
}

func seatOf(c board.Colour, black game.Seat) game.Seat {
	if c == board.Black {
		return black
	}
	return black.Rival()
}

func (s *state) turn() game.Seat { return seatOf(s.game.Position().Turn, s.black) }

func (s *state) isBot(seat game.Seat) bool { return s.options.Device(seat) == game.BotDevice }

func (s *state) Apply(m game.Move, _ time.Duration) error {
	if s.Over() {
		return game.Ignored
	}
	switch m.Verb {
	case game.Resign, game.Leave:
		s.finish(phrase.Message{}, game.Concede(s.options, m, s.begun))
		return nil
	case Play:
		return s.play(m)
	case Draw:
		return s.draw(m.Seat)
	case Decline:
		return s.decline(m.Seat)
	case game.Away:
		return s.lapse(m.Seat)
	case Hint:
		return s.askForHint(m.Seat)
	case Suggest:
		return s.suggest(m)
	case TakeBack:
		return s.takeBack(m.Seat)
	default:
		return game.NotInThisGame
	}
}

func (s *state) play(m game.Move) error {
	if m.Seat != s.turn() {
		return s.refuse(phrase.Say("not-yet", game.Who(m.Seat)))
	}
	before := s.game.Position()
	move, err := before.Find(notation(m))
	if objection, illegal := errors.AsType[*board.Objection](err); illegal {
		return game.Refuse(phrase.Say("checkers.illegal", phrase.Part("Why", objection.Why)))
	}
	s.game.Play(move)
	s.begun = true
	s.hint = nil
	s.hintWanted = false
	s.offered[m.Seat] = false
	if s.offer != m.Seat {
		s.offer = game.Nobody // moving declines the rival's offer
	}
	news := describe(before, move)
	if result, over := s.judge(); over {
		s.finish(news, result)
	} else if move.Taken != 0 {
		s.Report(game.SoundGood, news)
	} else {
		s.Report(game.SoundDeal, news)
	}
	return nil
}

func (s *state) draw(seat game.Seat) error {
	switch {
	case s.offer == seat.Rival() && !s.begun:
		s.finish(phrase.Message{}, game.Void(2))
	case s.offer == seat.Rival():
		s.finish(phrase.Message{}, game.Alike(2, game.Draw, Agreed, phrase.Say("checkers.agreed")))
	case s.offer == seat:
		return s.refuse(phrase.Say("checkers.offer-stands"))
	case s.offered[seat]:
		return s.refuse(phrase.Say("checkers.move-first"))
	default:
		s.offer, s.offered[seat] = seat, true
		s.Report("", phrase.Message{})
	}
	return nil
}

func (s *state) decline(seat game.Seat) error {
	if s.offer != seat.Rival() {
		return s.refuse(phrase.Say("checkers.no-offer"))
	}
	s.offer = game.Nobody
	s.Report("", phrase.Say("checkers.declines", game.Who(seat)))
	return nil
}

// lapse withdraws the offer of a player who has gone away. They may make it again on their return.
func (s *state) lapse(seat game.Seat) error {
	if s.offer != seat {
		return game.Ignored
	}
	s.offer, s.offered[seat] = game.Nobody, false
	s.Report("", phrase.Say("checkers.offer-lapsed", game.Who(seat)))
	return nil
}

var onlyAgainstABot = phrase.Say("checkers.only-against-a-bot")

func (s *state) mayAskForHint(seat game.Seat) bool {
	return s.isBot(seat.Rival()) && seat == s.turn() && !s.hintWanted && s.hint == nil
}

func (s *state) askForHint(seat game.Seat) error {
	switch {
	case !s.isBot(seat.Rival()):
		return s.refuse(onlyAgainstABot)
	case seat != s.turn():
		return s.refuse(phrase.Say("not-yet", game.Who(seat)))
	case !s.mayAskForHint(seat):
		return game.Ignored
	}
	s.hintWanted, s.assisted = true, true
	s.Report("", phrase.Say("checkers.looking"))
	return nil
}

func (s *state) suggest(m game.Move) error {
	move, err := s.game.Position().Find(notation(m))
	if !s.hintWanted || !s.isBot(m.Seat) || err != nil {
		return game.Ignored
	}
	s.hint, s.hintWanted = &move, false
	s.Report("", phrase.Say("checkers.hint", phrase.Part("Route", route(move))))
	return nil
}

// lastPly is the number of a seat's latest move, and negative if it has made none.
func (s *state) lastPly(seat game.Seat) int {
	if seat == s.turn() {
		return s.game.Plies() - 2
	}
	return s.game.Plies() - 1
}

func (s *state) mayTakeBack(seat game.Seat) bool {
	return s.isBot(seat.Rival()) && s.lastPly(seat) >= 0
}

// takeBack undoes the seat's latest move, and the bot's answer if it has made one.
func (s *state) takeBack(seat game.Seat) error {
	switch {
	case !s.isBot(seat.Rival()):
		return s.refuse(onlyAgainstABot)
	case !s.mayTakeBack(seat):
		return s.refuse(phrase.Say("checkers.nothing-to-take-back"))
	}
	undone := s.game.Moves()[s.lastPly(seat)]
	s.game.Rewind(s.lastPly(seat))
	s.hint = nil
	s.hintWanted = false
	s.offer = game.Nobody
	s.offered = [3]bool{}
	s.assisted = true
	s.Report(game.SoundDeal, phrase.Say("checkers.taken-back", phrase.Part("Route", route(undone))))
	return nil
}

// Checkers is played without a clock.
func (s *state) Deadline() (time.Duration, bool) { return 0, false }
func (s *state) Advance(time.Duration)           {}

// Moves leaves out Draw and TakeBack, which give up the game or undo it.
func (s *state) Moves(seat game.Seat) (moves []game.Move) {
	if s.Over() {
		return nil
	}
	for _, m := range s.game.Position().Moves() {
		if seat == s.turn() {
			moves = append(moves, written(seat, Play, m))
		} else if s.hintWanted {
			moves = append(moves, written(seat, Suggest, m))
		}
	}
	if s.offer == seat.Rival() {
		moves = append(moves, game.NewMove(seat, Decline))
	}
	if s.mayAskForHint(seat) {
		moves = append(moves, game.NewMove(seat, Hint))
	}
	return moves
}
