// Package phrase holds what there is to say as keys and arguments, so that each reader can
// be given the sentence in their own language.
package phrase

import (
	"reflect"
	"slices"
)

// Key names a sentence in the catalogues. The rules use short keys, such as "resigned", because
// their results are stored. Any other sentence is written in English, and is its own key:
//
//	"{Count} card || {Count} cards"  has a singular and a plural, chosen by Count
//	"Play ## a replay"               says which "Play" it is, to translators only
type Key string

// Message is a sentence that is not yet in any language. The zero Message says nothing.
type Message struct {
	Key  Key
	Args []Arg
}

// Arg is one named argument of a sentence.
type Arg struct {
	name string
	// value is an int, a float64, a string or a Message.
	value any
}

// These keys are worded by code, and are in no catalogue.
const (
	literalKey = "literal"
	decimalKey = "decimal"
	capitalKey = "capital"
	lowerKey   = "lower"
	joinKey    = "{First} {Rest}"
)

// Say makes a message with one of the rules' keys. The key is a literal, so that a test can find it.
func Say(key string, args ...Arg) Message { return Message{Key(key), args} }

// Literal is text that reads the same in every language, such as a player's name.
func Literal(text string) Message {
	if text == "" {
		return Message{}
	}
	return Say(literalKey, Verbatim("Text", text))
}

// String is the message in English, as programs and logs have it.
func (m Message) String() string { return English.Word(m) }

// IsZero tells whether the message says nothing.
func (m Message) IsZero() bool { return m.Key == "" }

// Equal tells whether two messages have the same key and arguments.
func (m Message) Equal(other Message) bool { return reflect.DeepEqual(m, other) }

// Or is the message, or another if it says nothing.
func (m Message) Or(other Message) Message {
	if m.IsZero() {
		return other
	}
	return m
}

// Join says one message after another.
func Join(messages ...Message) Message {
	var all Message
	for _, m := range slices.Backward(messages) {
		first, rest := m.Cut()
		if !rest.IsZero() {
			all = Join(rest, all)
		}
		if all.IsZero() {
			all = first
		} else if !first.IsZero() {
			all = Say(joinKey, Part("First", first), Part("Rest", all))
		}
	}
	return all
}

// Cut undoes Join: it returns the first sentence, and any others.
func (m Message) Cut() (first, rest Message) {
	if m.Key != joinKey {
		return m, Message{}
	}
	first, _ = m.arg("First").(Message)
	rest, _ = m.arg("Rest").(Message)
	return first, rest
}

// arg is the value of an argument, or nil.
func (m Message) arg(name string) any {
	for _, a := range m.Args {
		if a.name == name {
			return a.value
		}
	}
	return nil
}

const countName = "Count"

// Count is the argument of that name, which chooses among a sentence's plural forms.
func Count(n int) Arg { return Number(countName, n) }

// Number is an argument that is a whole number.
func Number(name string, n int) Arg { return Arg{name, n} }

// Verbatim is an argument that reads the same in every language.
func Verbatim(name, text string) Arg { return Arg{name, text} }

// Part is an argument that is itself translated, such as the name of a card.
func Part(name string, part Message) Arg { return Arg{name, part} }
