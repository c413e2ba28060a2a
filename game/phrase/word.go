package phrase

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
)

// longestRemembered keeps what users have typed from filling the memory.
const longestRemembered = 1000

// Word returns a message's sentences, with their placeholders for seats and keys still in them.
func (c *Catalogue) Word(m Message) string {
	if !strings.HasPrefix(string(m), `{"`) {
		return c.form(m, 0)
	}
	text, known := c.worded.Get(m)
	if known {
		return text
	}
	if first, rest, _ := strings.Cut(string(m), "\n"); rest != "" {
		text = c.Word(Message(first+"\n")) + " " + c.Word(Message(rest))
	} else {
		text = c.line([]byte(first))
	}
	if len(m) <= longestRemembered {
		c.worded.Add(m, text)
	}
	return text
}

// Fill is Word(Of(m, values...)), and quicker.
func (c *Catalogue) Fill(m Message, values ...any) string {
	if len(values) == 0 {
		return c.Word(m)
	}
	var room [8]string
	return c.sentence(m, AppendNames(room[:0], string(m)), values)
}

// line shows what it cannot word as it is, rather than lose a whole page over it.
func (c *Catalogue) line(line []byte) string {
	var fields map[string]json.RawMessage
	var key string
	if json.Unmarshal(line, &fields) != nil || json.Unmarshal(fields["key"], &key) != nil {
		return fmt.Sprintf("%q", line)
	}
	if key == literalKey || key == decimalKey || key == capitalKey || key == lowerKey {
		return c.restyled(key, c.value(valueOf(fields["Text"])))
	}
	var names []string
	var values []any
	for name, field := range fields {
		names, values = append(names, name), append(values, valueOf(field))
	}
	return c.sentence(Message(key), names, values)
}

func (c *Catalogue) restyled(key, text string) string {
	switch _, first := utf8.DecodeRuneInString(text); {
	case key == decimalKey:
		return strings.NewReplacer(".", c.Word("decimal-mark"), "%", c.Word("percent-sign")).Replace(text)
	case key == capitalKey:
		return strings.ToUpper(text[:first]) + text[first:]
	case key == lowerKey && c.tag == language.English:
		return strings.ToLower(text)
	default:
		return text
	}
}

func valueOf(field json.RawMessage) any {
	var text string
	if n, err := strconv.Atoi(string(field)); err == nil {
		return n
	} else if json.Unmarshal(field, &text) == nil {
		return text
	}
	return Message(field) + "\n"
}

// sentence puts values in the places of their names. What a value holds is never read as a name.
func (c *Catalogue) sentence(key Message, names []string, values []any) string {
	count := 0
	if i := slices.Index(names, countName); i >= 0 && i < len(values) {
		count, _ = values[i].(int)
	}
	var room [128]byte
	out := room[:0]
	for rest := c.form(key, count); rest != ""; {
		before, name, after := cutName(rest)
		out, rest = append(out, before...), after
		if i := slices.Index(names, name); i >= 0 && i < len(values) {
			out = append(out, c.value(values[i])...)
		} else if name != "" {
			out = append(out, "{"+name+"}"...)
		}
	}
	return string(out)
}

func (c *Catalogue) value(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case int:
		return c.number(v)
	case Message:
		return c.Word(v)
	case error:
		return c.Word(Why(v))
	default:
		return fmt.Sprint(v)
	}
}

func (c *Catalogue) number(n int) string {
	digits := strconv.Itoa(n)
	if max(n, -n) >= 10_000 {
		for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
			digits = digits[:i] + c.Word("thousands-mark") + digits[i:]
		}
	}
	return digits
}

// cutName finds the first {Name}. One begins with a capital, unlike {1} and {slap1}.
func cutName(text string) (before, name, after string) {
	for i := range len(text) - 2 {
		if text[i] == '{' && text[i+1] >= 'A' && text[i+1] <= 'Z' {
			name, after, _ = strings.Cut(text[i+1:], "}")
			return text[:i], name, after
		}
	}
	return text, "", ""
}

// AppendNames adds the names of a sentence's arguments, each once, in the order that they first come.
func AppendNames(names []string, sentence string) []string {
	for sentence != "" {
		var name string
		if _, name, sentence = cutName(sentence); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
