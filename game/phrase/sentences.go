package phrase

import (
	"errors"
	"fmt"
)

// Of fills an English sentence with a value for each of its names, in the order that they first come.
// An int is a number. A Key, a Message or an error is translated too. Anything else stays as it is.
func Of(sentence Key, values ...any) Message {
	return Message{sentence, appendArgs(nil, sentence, values)}
}

func appendArgs(args []Arg, sentence Key, values []any) []Arg {
	if len(values) == 0 {
		return args
	}
	var room [8]string
	names := AppendNames(room[:0], string(sentence))
	for i, value := range values[:min(len(values), len(names))] {
		switch v := value.(type) {
		case int, string, Message:
		case Key:
			value = Message{Key: v}
		case error:
			value = Why(v)
		default:
			value = fmt.Sprint(v)
		}
		args = append(args, Arg{names[i], value})
	}
	return args
}

// Decimal is a number as fmt would write it with a format such as "%+.2f", but in the reader's way.
// A format that ends in "%%" makes it a percentage.
func Decimal(format string, x float64) Message {
	return Say(decimalKey, Verbatim("Format", format), Arg{"Value", x})
}

// OrdinalKey has forms that are chosen by a language's rules for ordinals, rather than for plurals.
const OrdinalKey = "ordinal"

// Ordinal is a place: "2nd".
func Ordinal(place int) Message { return Say(OrdinalKey, Count(place)) }

// Capital is a message that begins with a capital letter.
func Capital(m Message) Message { return Say(capitalKey, Part("Text", m)) }

// Lower is a label in the middle of a sentence. Only English takes its capitals away, since it can without a dictionary.
func Lower(label Message) Message { return Say(lowerKey, Part("Text", label)) }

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
	last := len(parts) - 1
	if last > 0 {
		return Say("and", Part("Others", Series(parts[:last]...)), Part("Last", parts[last]))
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
func Error(sentence Key, values ...any) error {
	e := &explained{message: Of(sentence, values...)}
	for _, v := range values {
		cause, is := v.(error)
		if is && e.cause == nil {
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
