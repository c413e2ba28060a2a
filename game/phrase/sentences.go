package phrase

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Of fills an English sentence with a value for each of its names, in the order that they first come.
// An int is a number, a Message or an error is translated too, and anything else stays as it is.
//
//	Of("{Count} card || {Count} cards", n)  has a singular and a plural, chosen by Count
//	Of("Play ## a replay")                  says which "Play" it is, to translators only
func Of(sentence Message, values ...any) Message {
	if len(values) == 0 && (sentence == "" || strings.HasPrefix(string(sentence), `{"`)) {
		return sentence
	}
	var args []Arg
	for i, name := range AppendNames(nil, string(sentence))[:len(values)] {
		switch v := values[i].(type) {
		case int:
			args = append(args, Number(name, v))
		case Message:
			args = append(args, part(name, v))
		case error:
			args = append(args, part(name, Why(v)))
		default:
			args = append(args, Verbatim(name, fmt.Sprint(v)))
		}
	}
	key := strconv.Quote(string(sentence))
	return Say(key[1:len(key)-1], args...)
}

// part is Part for a message of any number of sentences.
func part(name string, m Message) Arg {
	if m == "" {
		return Verbatim(name, "")
	}
	if first, rest, _ := strings.Cut(string(Of(m)), "\n"); rest != "" {
		m = Of("{First} {Rest}", Message(first+"\n"), Message(rest))
	}
	return Part(name, Of(m))
}

// Decimal is a number as fmt writes it, with the reader's decimal mark and percent sign.
func Decimal(format string, x float64) Message { return Numeral(fmt.Sprintf(format, x)) }

// Numeral is Decimal for a number that is written already.
func Numeral(text string) Message { return Say(decimalKey, Verbatim("Text", text)) }

// Capital is a message that begins with a capital letter.
func Capital(m Message) Message { return Say(capitalKey, part("Text", m)) }

// Lower is a label in the middle of a sentence. Only English takes its capitals away, since it can without a dictionary.
func Lower(label Message) Message { return Say(lowerKey, part("Text", label)) }

// Series puts commas between some parts.
func Series(parts ...Message) (all Message) {
	for i, p := range parts {
		if i > 0 {
			p = Of("{Others}, {Last}", all, p)
		}
		all = p
	}
	return all
}

// List is a Series with "and" before its last part.
func List(parts ...Message) Message {
	if last := len(parts) - 1; last > 0 {
		return Say("and", part("Others", Series(parts[:last]...)), part("Last", parts[last]))
	}
	return Series(parts...)
}

// Explainer is an error that can be put in the reader's language.
type Explainer interface {
	error
	Explain() Message
}

type explained struct {
	message Message
	cause   error
}

// Error is an error that says Of(sentence, values...), and wraps the first value that is an error.
func Error(sentence Message, values ...any) error {
	e := &explained{message: Of(sentence, values...)}
	for _, v := range values {
		if cause, is := v.(error); is && e.cause == nil {
			e.cause = cause
		}
	}
	return e
}

func (e *explained) Error() string    { return English.Word(e.message) }
func (e *explained) Explain() Message { return e.message }
func (e *explained) Unwrap() error    { return e.cause }

// Why is what an error says.
func Why(err error) Message {
	if e, ok := errors.AsType[Explainer](err); ok {
		return e.Explain()
	}
	return Literal(err.Error())
}
