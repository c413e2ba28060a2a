package board

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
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
		if path = append(path, s); len(path) > longestPath {
			return nil, fmt.Errorf("no move has more than %d squares", longestPath)
		}
	}
	return path, nil
}

func parseSquare(word string) (Square, error) {
	n, err := strconv.ParseUint(word, 10, 8)
	if err != nil || n < 1 || n > 32 {
		return 0, fmt.Errorf("%.12q is not a square from 1 to 32", word)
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

// ErrAmbiguous is wrapped by the error for a text that fits more than one legal move.
var ErrAmbiguous = errors.New("it can be played in more than one way")

// Find returns the one legal move that a text names. A jump may be given by its ends alone.
// The error is a clause for players that says why there is no such move.
func (p Position) Find(text string) (Move, error) {
	path, err := ParsePath(text)
	if err != nil {
		return Move{}, err
	}
	if len(path) < 2 {
		return Move{}, errors.New("a move needs two squares, as in 11-15")
	}
	var room [32]Move
	var squares [longestPath]Square
	var fitting []Move
	for _, m := range p.AppendMoves(room[:0]) {
		if full := m.appendPath(squares[:0]); slices.Equal(path, full) {
			return m, nil
		} else if path.abridges(full) {
			fitting = append(fitting, m)
		}
	}
	switch len(fitting) {
	case 0:
		return Move{}, p.objection(path)
	case 1:
		return fitting[0], nil
	default:
		return Move{}, fmt.Errorf("%w: %s", ErrAmbiguous, either(fitting))
	}
}

// objection says what is wrong with a path that is no legal move.
func (p Position) objection(path Path) error {
	moves := p.Moves()
	finishes := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return !m.Path().StartsWith(path) })
	from, to := path[0], path[len(path)-1]
	switch {
	case len(moves) == 0:
		return fmt.Errorf("%s has no move left", p.Turn)
	case !p.Of(p.Turn).Has(from):
		return fmt.Errorf("%s has no piece on %d", p.Turn, from)
	case len(finishes) > 0:
		return fmt.Errorf("the jump must go on: %s", either(finishes))
	case p.Jumpers() != 0:
		return fmt.Errorf("%s must capture: %s", p.Turn, either(moves))
	case !p.Empty().Has(to):
		return fmt.Errorf("square %d is occupied", to)
	default:
		return fmt.Errorf("the piece on %d cannot go to %d that way", from, to)
	}
}

// either lists the first few of some moves.
func either(moves []Move) string {
	const most = 2
	text := strings.Join(Notation(moves[:min(most, len(moves))]), " or ")
	if len(moves) > most {
		text += ", among others"
	}
	return text
}
