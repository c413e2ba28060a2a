package board

import (
	"errors"
	"slices"

	"slapjack/game/phrase"
)

// Objection is the error for a text that is no legal move. Why is a clause for players.
type Objection struct {
	Why phrase.Message
	// Fitting has the moves that the text could mean, if there are several.
	Fitting []Move
}

func (o *Objection) Error() string { return o.Why.String() }

// Explain implements phrase.Explainer.
func (o *Objection) Explain() phrase.Message { return o.Why }

// ErrAmbiguous is wrapped by the error for a text that fits more than one legal move.
var ErrAmbiguous = errors.New("it can be played in more than one way")

// Is makes an objection to an ambiguous text an ErrAmbiguous.
func (o *Objection) Is(target error) bool { return target == ErrAmbiguous && o.Fitting != nil }

// Said is the colour's name as part of a message.
func (c Colour) Said() phrase.Message { return phrase.Say("checkers.colour." + c.String()) }

// objection says what is wrong with a path that is no legal move.
func (p Position) objection(path Path) phrase.Message {
	moves := p.Moves()
	finishes := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return !m.Path().StartsWith(path) })
	from, to := path[0], path[len(path)-1]
	switch {
	case len(moves) == 0:
		return phrase.Say("checkers.why.stuck", phrase.Part("Colour", p.Turn.Said()))
	case !p.Of(p.Turn).Has(from):
		return phrase.Say("checkers.why.no-piece", phrase.Part("Colour", p.Turn.Said()), phrase.Number("Square", int(from)))
	case len(finishes) > 0:
		return phrase.Say("checkers.why.go-on", phrase.Part("Moves", either(finishes)))
	case p.Jumpers() != 0:
		return phrase.Say("checkers.why.must-capture", phrase.Part("Colour", p.Turn.Said()), phrase.Part("Moves", either(moves)))
	case !p.Empty().Has(to):
		return phrase.Say("checkers.why.occupied", phrase.Number("Square", int(to)))
	default:
		return phrase.Say("checkers.why.no-way", phrase.Number("From", int(from)), phrase.Number("To", int(to)))
	}
}

// either lists the first two of some moves.
func either(moves []Move) phrase.Message {
	texts := Notation(moves)
	switch len(texts) {
	case 1:
		return phrase.Literal(texts[0])
	case 2:
		return phrase.Say("or", phrase.Verbatim("First", texts[0]), phrase.Verbatim("Second", texts[1]))
	default:
		return phrase.Say("checkers.why.among-others", phrase.Verbatim("First", texts[0]), phrase.Verbatim("Second", texts[1]))
	}
}
