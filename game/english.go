package game

import (
	"cmp"
	"slices"

	"slapjack/game/phrase"
)

// Beside each message is a released field for its English. These keep the two in step, and take
// the English alone from format 1 and from rules that know no keys.

func english(m phrase.Message) Text { return Text(phrase.English.Word(m)) }

func keyed(m phrase.Message, sentence Text) phrase.Message {
	if m != "" {
		return m
	}
	return phrase.Literal(string(sentence))
}

// Saying returns the status with another message.
func (s Status) Saying(m phrase.Message) Status {
	s.Says, s.Message = m, english(m)
	return s
}

// Said is the status's message.
func (s Status) Said() phrase.Message { return keyed(s.Says, s.Message) }

// Cause says how the game ended.
func (r Result) Cause() phrase.Message { return keyed(r.Why, r.Reason) }

// Figures is the seat's figures in a few words.
func (s Score) Figures() phrase.Message { return keyed(s.Brief, Text(s.Detail)) }

// InEnglish returns the result with Reason and each Detail filled in.
func (r Result) InEnglish() Result {
	r.Reason, r.Scores = cmp.Or(english(r.Why), r.Reason), slices.Clone(r.Scores)
	for i, s := range r.Scores {
		r.Scores[i] = s.InEnglish()
	}
	return r
}

// InEnglish returns the score with Detail filled in.
func (s Score) InEnglish() Score {
	s.Detail = cmp.Or(string(english(s.Brief)), s.Detail)
	return s
}

// Keyed returns the result without the English that its messages give, as it is stored.
func (r Result) Keyed() Result {
	if r.Scores = slices.Clone(r.Scores); r.Why != "" {
		r.Reason = ""
	}
	for i, s := range r.Scores {
		if s.Brief != "" {
			r.Scores[i].Detail = ""
		}
	}
	return r
}
