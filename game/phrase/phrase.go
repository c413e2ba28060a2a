// Package phrase holds what there is to say as keys and arguments, so that each reader can
// be given the sentence in their own language. It is not for use outside this module.
package phrase

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Message is any number of sentences, and two are joined with +. Each is a line of JSON, which is
// how results are stored too:
//
//	{"key":"resigned","Who":"{2}"}
//
// What is never stored needs no key of its own: a constant in plain English is a Message too, and
// its own key. Of gives it arguments, and makes it fit to be joined.
type Message string

// Arg is one named argument of a sentence.
type Arg struct{ name, json string }

// Say makes a sentence, or a part of one. The key is a literal, so that a test can find it.
func Say(key string, args ...Arg) Message {
	line := append(make([]byte, 0, 128), `{"key":"`...)
	line = append(append(line, key...), '"')
	for _, a := range args {
		line = append(append(line, `,"`...), a.name...)
		line = append(append(line, `":`...), a.json...)
	}
	return Message(append(line, "}\n"...))
}

// Literal carries a sentence that has no key, such as one that format 1 stored.
func Literal(sentence string) Message {
	if sentence == "" {
		return ""
	}
	return Say(literalKey, Verbatim("Text", sentence))
}

// Count is the argument of that name, which chooses among a sentence's plural forms.
func Count(n int) Arg { return Number(countName, n) }

const (
	countName = "Count"
	// These keys are in no catalogue.
	literalKey, decimalKey, capitalKey, lowerKey = "literal", "decimal", "capital", "lower"
)

// Number is an argument that is a whole number.
func Number(name string, n int) Arg { return Arg{name, strconv.Itoa(n)} }

// Verbatim is an argument that reads the same in every language.
func Verbatim(name, text string) Arg {
	quoted, _ := json.Marshal(text) // any string can be written
	return Arg{name, string(quoted)}
}

// Part is an argument that is itself translated, such as the name of a card. It is one Say.
func Part(name string, part Message) Arg { return Arg{name, strings.TrimSpace(string(part))} }
