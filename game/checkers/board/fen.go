package board

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"slapjack/game/phrase"
)

// maxFEN is several times the longest position, in bytes.
const maxFEN = 1000

// FEN writes the side to move, White's pieces and Black's: "B:W21,22:B9,K14".
func (p Position) FEN() string {
	text := []byte{p.Turn.String()[0]}
	for _, c := range []Colour{White, Black} {
		text = append(text, ':', c.String()[0])
		for s := range p.Of(c).All() {
			if s != p.Of(c).First() {
				text = append(text, ',')
			}
			if p.Kings.Has(s) {
				text = append(text, 'K')
			}
			text = strconv.AppendInt(text, int64(s), 10)
		}
	}
	return string(text)
}

// spacedSquares finds a square that only a space parts from what follows: "1 2" is not 12.
var spacedSquares = regexp.MustCompile(`(\d)\s+\b`)

var colourLetters = map[string]Colour{"B": Black, "W": White}

// ParseFEN reads a position, in any case and spacing, with ranges such as 1-12, and with or
// without the PDN tag around it. The error is a clause for players.
func ParseFEN(text string) (Position, error) {
	if len(text) > maxFEN {
		return Position{}, phrase.Error("it is longer than {Most} characters", maxFEN)
	}
	text = spacedSquares.ReplaceAllString(text, "$1,")
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`[]"“”`, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, text)
	fields := strings.Split(strings.TrimRight(strings.TrimPrefix(text, "FEN"), ".:"), ":")
	turn, ok := colourLetters[fields[0]]
	if !ok {
		return Position{}, phrase.Error("it must start with the side to move, B or W, as in B:W21,22:B9,K14")
	}
	p := Position{Turn: turn}
	var listed [2]bool
	for _, field := range fields[1:] {
		if isCounter(field) {
			continue
		}
		c, ok := colourLetters[field[:min(1, len(field))]]
		if !ok {
			return Position{}, phrase.Error("the list {List} must start with W or B", fmt.Sprintf("%.12q", field))
		}
		if listed[c] {
			return Position{}, phrase.Error("it lists {Colour}'s pieces twice", c.Said())
		}
		listed[c] = true
		for item := range strings.FieldsFuncSeq(field[1:], func(r rune) bool { return r == ',' }) {
			if err := p.place(c, item); err != nil {
				return Position{}, err
			}
		}
	}
	for c, ok := range listed {
		if !ok {
			return Position{}, phrase.Error("it has no list of {Colour}'s pieces", Colour(c).Said())
		}
	}
	return p, p.possible()
}

// isCounter recognises the move counters, such as H0 and F1, that some programs add.
func isCounter(field string) bool {
	return len(field) > 1 && (field[0] == 'H' || field[0] == 'F') && strings.Trim(field[1:], "0123456789") == ""
}

// place adds one item of a list: "9", "K14" or "1-12".
func (p *Position) place(c Colour, item string) error {
	squares, king := strings.CutPrefix(item, "K")
	low, high, isRange := strings.Cut(squares, "-")
	if !isRange {
		high = low
	}
	first, err := parseSquare(low)
	if err != nil {
		return err
	}
	last, err := parseSquare(high)
	if err != nil {
		return err
	}
	if last < first {
		return phrase.Error("the range {First}-{Last} runs backwards", first, last)
	}
	for s := first; s <= last; s++ {
		if !p.Empty().Has(s) {
			return phrase.Error("square {Square} has two pieces on it", s)
		}
		if c == Black {
			p.Black |= SetOf(s)
		} else {
			p.White |= SetOf(s)
		}
		if king {
			p.Kings |= SetOf(s)
		}
	}
	return nil
}

func (p Position) possible() error {
	if p.Black|p.White == 0 {
		return phrase.Error("the board is empty")
	}
	for c, farRow := range []Set{Black: whiteHome, White: blackHome} {
		pieces := p.Of(Colour(c))
		if pieces.Len() > Pieces {
			return phrase.Error("{Colour} has {Pieces} pieces, and a side has at most {Most}", Colour(c).Said(), pieces.Len(), Pieces)
		}
		men := pieces & farRow &^ p.Kings
		if men != 0 {
			return phrase.Error("{Colour}'s man on {Square} would have been crowned: write K{Square}", Colour(c).Said(), men.First())
		}
	}
	return nil
}
