package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"slapjack/game/phrase"
)

// longestPath is a jump over all nine pieces that one piece can ever reach.
const longestPath = 10

// Path is squares in the order that a piece visits them. As written by a person, it may
// leave out squares in the middle of a jump.
type Path []Square

// IsSeparator tells whether a character may stand between the squares of a move.
func IsSeparator(r rune) bool { return strings.ContainsRune("-xX:×‐‑–—−", r) }

// ParsePath reads squares such as "11-15" or "10x19x26". Which separator is used means nothing.
func ParsePath(text string) (Path, error) {
	path := make(Path, 0, 4)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return IsSeparator(r) || unicode.IsSpace(r) }) {
		s, err := parseSquare(word)
		if err != nil {
			return nil, err
		}
		path = append(path, s)
		if len(path) > longestPath {
			return nil, &Objection{Why: phrase.Say("checkers.why.too-long", phrase.Number("Most", longestPath))}
		}
	}
	return path, nil
}

func parseSquare(word string) (Square, error) {
	n, err := strconv.ParseUint(word, 10, 8)
	if err != nil || n < 1 || n > 32 {
		return 0, &Objection{Why: phrase.Say("checkers.why.no-square", phrase.Verbatim("Typed", fmt.Sprintf("%.12q", word)))}
	}
	return Square(n), nil
}

// Join writes the squares with a separator between them.
func (path Path) Join(separator string) string {
	var text []byte
	for i, s := range path {
		if i > 0 {
			text = append(text, separator...)
		}
		text = strconv.AppendInt(text, int64(s), 10)
	}
	return string(text)
}

// StartsWith tells whether the path begins with another.
func (path Path) StartsWith(start Path) bool {
	return len(path) >= len(start) && slices.Equal(path[:len(start)], start)
}

// abridges tells whether the path is a full one with some of its middle left out.
func (path Path) abridges(full Path) bool {
	if path[0] != full[0] || path[len(path)-1] != full[len(full)-1] {
		return false
	}
	for _, s := range full {
		if len(path) > 0 && path[0] == s {
			path = path[1:]
		}
	}
	return len(path) == 0
}

// String names every landing square: "11-15", "10x19x26".
func (m Move) String() string {
	if m.Taken == 0 {
		return m.Path().Join("-")
	}
	return m.Path().Join("x")
}

// Notation writes each of some moves. It never returns nil.
func Notation(moves []Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.String()
	}
	return texts
}

// Find returns the one legal move that a text names. A jump may be given by its ends alone.
// The error is an *Objection.
func (p Position) Find(text string) (Move, error) {
	path, err := ParsePath(text)
	if err != nil {
		return Move{}, err
	}
	if len(path) < 2 {
		return Move{}, &Objection{Why: phrase.Say("checkers.why.too-short")}
	}
	var room [32]Move
	var squares [longestPath]Square
	var fitting []Move
	for _, m := range p.AppendMoves(room[:0]) {
		full := m.appendPath(squares[:0])
		if slices.Equal(path, full) {
			return m, nil
		} else if path.abridges(full) {
			fitting = append(fitting, m)
		}
	}
	switch len(fitting) {
	case 0:
		return Move{}, &Objection{Why: p.objection(path)}
	case 1:
		return fitting[0], nil
	default:
		return Move{}, &Objection{Why: phrase.Say("checkers.why.ambiguous", phrase.Part("Moves", either(fitting))), Fitting: fitting}
	}
}
