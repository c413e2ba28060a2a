package phrase

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/number"
)

// Word returns a message's sentences, with their placeholders for seats and keys still in them.
func (c *Catalogue) Word(m Message) string {
	if len(m.Args) == 0 {
		return c.form(m.Key, 0)
	}
	if m.Key == literalKey {
		return c.wordByCode(m)
	}
	var room [256]byte
	return string(c.appendMessage(room[:0], m))
}

// Fill is Word(Of(sentence, values...)), and quicker.
func (c *Catalogue) Fill(sentence Key, values ...any) string {
	if len(values) == 0 {
		return c.form(sentence, 0)
	}
	var args [8]Arg
	var text [256]byte
	return string(c.appendMessage(text[:0], Message{sentence, appendArgs(args[:0], sentence, values)}))
}

// appendMessage puts values in the places of their names. What a value holds is never read as a name.
func (c *Catalogue) appendMessage(out []byte, m Message) []byte {
	switch m.Key {
	case literalKey, decimalKey, capitalKey, lowerKey:
		return append(out, c.wordByCode(m)...)
	}
	count, _ := m.arg(countName).(int)
	for rest := c.form(m.Key, count); rest != ""; {
		before, name, after := cutName(rest)
		out = append(out, before...)
		rest = after
		switch value := m.arg(name).(type) {
		case string:
			out = append(out, value...)
		case int:
			out = c.appendNumber(out, value)
		case Message:
			out = c.appendMessage(out, value)
		default:
			if name != "" {
				out = append(out, "{"+name+"}"...)
			}
		}
	}
	return out
}

func (c *Catalogue) wordByCode(m Message) string {
	if m.Key == decimalKey {
		format, _ := m.arg("Format").(string)
		value, _ := m.arg("Value").(float64)
		return c.decimal(format, value)
	}
	text, _ := m.arg("Text").(string)
	if part, isMessage := m.arg("Text").(Message); isMessage {
		text = string(c.appendMessage(nil, part))
	}
	switch {
	case m.Key == capitalKey:
		_, first := utf8.DecodeRuneInString(text)
		return strings.ToUpper(text[:first]) + text[first:]
	case m.Key == lowerKey && c.tag == language.English:
		return strings.ToLower(text)
	default:
		return text
	}
}

// grouped is the least number whose thousands are marked. Years and ratings are below it.
const grouped = 10_000

func (c *Catalogue) appendNumber(out []byte, n int) []byte {
	if max(n, -n) < grouped {
		return strconv.AppendInt(out, int64(n), 10)
	}
	return append(out, c.printer.Sprint(n)...)
}

func (c *Catalogue) decimal(format string, x float64) string {
	var options []number.Option
	if math.Abs(x) < grouped {
		options = append(options, number.NoSeparator())
	}
	value := number.Decimal(x, options...)
	format, percent := strings.CutSuffix(format, "%%")
	if percent {
		value = number.Percent(x/100, options...)
	}
	text := c.printer.Sprintf(format, value)
	if strings.HasPrefix(format, "%+") && x >= 0 {
		return "+" + text // package number ignores the flag
	}
	return text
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
		_, name, sentence = cutName(sentence)
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
