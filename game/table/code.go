package table

import (
	"crypto/rand"
	"strings"
	"unicode"
)

// Code is a table's address. It is short enough to read aloud and too long to guess.
type Code string

// codeAlphabet leaves out 0 O, 1 I L, 2 Z, 5 S, 8 B, 9 and U V, which get mistaken for each other.
const (
	codeAlphabet = "3467ACDEFGHJKMNPQRTWXY"
	codeLength   = 8
)

// NewCode returns a code that nobody can predict.
func NewCode() Code {
	code := make([]byte, 0, codeLength)
	for len(code) < codeLength {
		for _, r := range rand.Text() {
			if strings.ContainsRune(codeAlphabet, r) && len(code) < codeLength {
				code = append(code, byte(r))
			}
		}
	}
	return Code(code)
}

// ParseCode reads a code as people type it: in any case, with spaces or dashes.
func ParseCode(typed string) Code {
	return Code(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed))
}

// Spaced is the code in two halves, for reading.
func (c Code) Spaced() string { return string(c[:len(c)/2] + " " + c[len(c)/2:]) }
