package store

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

// MaxNameLength is in characters.
const MaxNameLength = 24

// InputError is a mistake in what someone typed, worded for them.
type InputError string

func (e InputError) Error() string { return string(e) }

// ErrNameTaken is returned for a name that another player has.
const ErrNameTaken InputError = "That name is taken. If it is yours, sign in, or use the browser where you chose it."

// Name is a valid player's name.
type Name struct {
	text string
	// key is the same for names that differ only in case, Unicode form or spacing.
	key string
}

func (n Name) String() string { return n.text }

// Key is equal for any two spellings of one name.
func (n Name) Key() string { return n.key }

// ParseName cleans a name as RFC 8266 does nicknames.
func ParseName(typed string) (Name, error) {
	tooLong := InputError(fmt.Sprintf("A name can have at most %d characters.", MaxNameLength))
	typed = strings.TrimSpace(typed)
	switch {
	case typed == "":
		return Name{}, InputError("Type a name.")
	case len(typed) > 40*MaxNameLength:
		return Name{}, tooLong
	}
	text, err := precis.Nickname.String(strings.Map(dropVariationSelector, typed))
	if err != nil || !utf8.ValidString(typed) || !strings.ContainsFunc(text, visible) {
		return Name{}, InputError("A name cannot have control characters or invisible ones.")
	}
	if utf8.RuneCountInString(text) > MaxNameLength {
		return Name{}, tooLong
	}
	// The profile's own comparison only lowers case, which keeps "Straße" apart from "STRASSE".
	return Name{text: text, key: norm.NFKC.String(cases.Fold().String(text))}, nil
}

// dropVariationSelector removes the mark that phones add to emoji, which the profile refuses.
func dropVariationSelector(r rune) rune {
	if unicode.Is(unicode.Variation_Selector, r) {
		return -1
	}
	return r
}

func visible(r rune) bool {
	const blankBraille = '\u2800'
	return r != blankBraille && unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol)
}
