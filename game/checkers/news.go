package checkers

import (
	"slices"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
)

// warnFrom is the number of plies left at which the forty-move rule is mentioned.
const warnFrom = 20

// withStanding follows a piece of news with what holds until the next one.
func (s *state) withStanding(news phrase.Message) phrase.Message {
	run := s.game.Run()
	left := board.QuietLimit - run.Quiet()
	switch {
	case s.offer != game.Nobody:
		news = phrase.Join(news, phrase.Say("checkers.offers-draw", game.Who(s.offer)))
	case run.Occurrences() == 2:
		news = phrase.Join(news, phrase.Say("checkers.once-more"))
	case left <= warnFrom:
		news = phrase.Join(news, phrase.Say("checkers.draw-in", phrase.Count((left+1)/2)))
	}
	p := run.Position()
	if p.Jumpers() != 0 {
		return phrase.Join(news, phrase.Say("checkers.to-capture", game.Who(s.turn()), phrase.Part("Colour", p.Turn.Said())))
	}
	return phrase.Join(news, phrase.Say("checkers.to-move", game.Who(s.turn()), phrase.Part("Colour", p.Turn.Said())))
}

func (s *state) refuse(reason phrase.Message) error { return game.Refuse(s.withStanding(reason)) }

// route is a move as a screen reader should say it, which "11-15" is not.
func route(m board.Move) phrase.Message {
	said := square(m.From())
	for _, next := range m.Path()[1:] {
		said = phrase.Say("checkers.route", phrase.Part("From", said), phrase.Number("To", int(next)))
	}
	return said
}

func square(s board.Square) phrase.Message {
	return phrase.Say("checkers.square", phrase.Number("Square", int(s)))
}

// describe announces a move: "White jumped 26 to 10, taking 14 and 22."
func describe(before board.Position, m board.Move) phrase.Message {
	colour := before.Turn.Said()
	from := int(m.From())
	to := int(m.To())
	crowned := before.Crowns(m)
	switch {
	case m.Taken == 0 && crowned:
		return phrase.Say("checkers.moved-crowned", phrase.Part("Colour", colour), phrase.Part("Route", route(m)))
	case m.Taken == 0:
		return phrase.Say("checkers.moved", phrase.Part("Colour", colour), phrase.Part("Route", route(m)))
	case crowned:
		return phrase.Say("checkers.jumped-crowned", phrase.Part("Colour", colour), phrase.Number("From", from), phrase.Number("To", to), phrase.Part("Taken", listed(m.Taken)))
	default:
		return phrase.Say("checkers.jumped", phrase.Part("Colour", colour), phrase.Number("From", from), phrase.Number("To", to), phrase.Part("Taken", listed(m.Taken)))
	}
}

func listed(set board.Set) phrase.Message {
	squares := board.Path(slices.Collect(set.All()))
	last := len(squares) - 1
	if last > 0 {
		return phrase.Say("and", phrase.Verbatim("Others", squares[:last].Join(", ")), phrase.Number("Last", int(squares[last])))
	}
	return square(squares[0])
}
