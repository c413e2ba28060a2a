package identity

import (
	"slices"
	"strings"
	"unicode"
)

// MaxFullNameLength is that of a pupil's full name, in characters.
const MaxFullNameLength = 100

// ParseFullName tidies a pupil's full name.
func ParseFullName(typed string) (string, error) { return parseText(typed, MaxFullNameLength) }

// Pupil is someone in a class. One who is new has no Short name yet.
type Pupil struct {
	Full  string
	Short Name
	// Fixed is a Short name that must not change.
	Fixed bool
}

const (
	errSameFullName InputError = "Two pupils would be called {Name}. If they are two people, add something to tell them apart."
	errNoShortName  InputError = "“{Name}” cannot be a player’s name."
)

// ShortNames returns what a class calls each pupil: the first name, with as much more as tells two apart. A pupil who has
// a short name keeps it, unless it is a beginning of their full name that would fit a newcomer too.
func ShortNames(pupils []Pupil) ([]Name, error) {
	forms := make([][]Name, len(pupils))
	fits, fitsNewcomer, taken, fullNames := map[string]int{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i, p := range pupils {
		isNew := p.Short == Name{}
		forms[i] = beginnings(p.Full)
		switch {
		case isNew && fullNames[LikenessOfText(p.Full)]:
			return nil, errSameFullName.With(p.Full)
		case isNew && len(forms[i]) == 0:
			return nil, errNoShortName.With(p.Full)
		}
		fullNames[LikenessOfText(p.Full)] = true
		taken[stem(p.Short)] = true
		for _, form := range forms[i] {
			fits[stem(form)]++
			fitsNewcomer[stem(form)] = fitsNewcomer[stem(form)] || isNew
		}
	}
	names := make([]Name, len(pupils))
	for i, p := range pupils {
		names[i] = p.Short
		isNew := p.Short == Name{}
		outgrown := !p.Fixed && fitsNewcomer[stem(p.Short)] && slices.Contains(forms[i], p.Short)
		if !isNew && !outgrown {
			continue
		}
		delete(taken, stem(p.Short))
		names[i] = shortest(p.Full, forms[i], fits, taken)
		taken[stem(names[i])] = true
	}
	return names, nil
}

// shortest picks the first form that fits nobody else. A whole name need only be free, as "Mia" is beside "Mia H.".
func shortest(full string, forms []Name, fits map[string]int, taken map[string]bool) Name {
	for _, form := range forms {
		whole := form.Likeness() == LikenessOfText(full)
		if !taken[stem(form)] && (fits[stem(form)] == 1 || whole) {
			return form
		}
	}
	// Two names are alike for longer than a name can be.
	for nth := 1; ; nth++ {
		numbered := forms[0].Numbered(nth)
		if !taken[stem(numbered)] {
			return numbered
		}
	}
}

// stem is equal for "Mia Holt" and "Mia Holt.", which is short for Holtz.
func stem(n Name) string { return strings.TrimSuffix(n.Likeness(), ".") }

// beginnings lists the valid names that a full name begins with, from the first name on: Mia, Mia H., Mia Ho., Mia Hol., Mia Holt.
func beginnings(full string) (forms []Name) {
	letters := []rune(full)
	for end := 1; end <= min(len(letters), MaxNameLength); end++ {
		text := string(letters[:end])
		wordEnds := end == len(letters) || letters[end] == ' '
		switch {
		case wordEnds:
		case !strings.Contains(text, " ") && end < MaxNameLength:
			continue
		case !strings.Contains(text, " "): // a first name that is too long is cut
		case !unicode.In(letters[end-1], unicode.Letter, unicode.Mark, unicode.Digit) || unicode.IsMark(letters[end]) || letters[end] == '.':
			continue
		default:
			text += "."
		}
		name, err := ParseName(text)
		if err == nil && !name.Reserved() {
			forms = append(forms, name)
		}
	}
	return forms
}
