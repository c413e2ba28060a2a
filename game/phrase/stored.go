package phrase

import (
	"encoding/json"
	"fmt"
	"strings"
)

// MarshalText writes a message as it is stored, which is a line of JSON for each sentence:
//
//	{"key":"wins","Who":"{1}"}
//	{"key":"resigned","Who":"{2}"}
func (m Message) MarshalText() ([]byte, error) {
	var text []byte
	for !m.IsZero() {
		var first Message
		first, m = m.Cut()
		text = append(appendJSON(text, first), '\n')
	}
	return text, nil
}

// Stored is MarshalText, for a column of the database.
func (m Message) Stored() string {
	text, _ := m.MarshalText() // it never fails
	return string(text)
}

func appendJSON(out []byte, value any) []byte {
	m, isMessage := value.(Message)
	if !isMessage {
		text, _ := json.Marshal(value) // strings and finite numbers can always be written
		return append(out, text...)
	}
	out = appendJSON(append(out, `{"key":`...), m.Key)
	for _, a := range m.Args {
		out = appendJSON(append(out, ','), a.name)
		out = appendJSON(append(out, ':'), a.value)
	}
	return append(out, '}')
}

// UnmarshalText reads what MarshalText wrote.
func (m *Message) UnmarshalText(text []byte) error {
	*m = Parse(string(text))
	return nil
}

// Parse reads a stored message. Text that is no message is kept as a Literal, so that one damaged
// sentence never costs a result or a page.
func Parse(stored string) Message {
	var all Message
	decoder := json.NewDecoder(strings.NewReader(stored))
	decoder.UseNumber()
	for decoder.More() {
		value, err := readValue(decoder)
		sentence, isMessage := value.(Message)
		if err != nil || !isMessage {
			return Literal(stored)
		}
		all = Join(all, sentence)
	}
	return all
}

// readValue goes token by token, to keep the arguments in their order.
func readValue(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case string:
		return token, nil
	case json.Number:
		if whole, err := token.Int64(); err == nil {
			return int(whole), nil
		}
		return token.Float64()
	}
	if token != json.Delim('{') {
		return nil, fmt.Errorf("%v is no part of a message", token)
	}
	var m Message
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		value, err := readValue(decoder)
		if err != nil {
			return nil, err
		}
		if name == "key" {
			m.Key = Key(fmt.Sprint(value))
		} else {
			m.Args = append(m.Args, Arg{fmt.Sprint(name), value})
		}
	}
	_, err = decoder.Token() // the closing brace
	return m, err
}
