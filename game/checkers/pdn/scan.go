package pdn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
)

type kind int

const (
	end kind = iota
	tagPair
	comment
	moveNumber
	// secondHalf is the dots that stand for the first move of a pair: "12... 22-18".
	secondHalf
	move
	result
	// star is a result where a game ends, and an annotation anywhere else.
	star
	// bareNumber may be a move number that lacks its dot.
	bareNumber
	// semicolon may begin a comment, or part two moves.
	semicolon
	setUp
	prose
)

type token struct {
	kind kind
	text string
	// value is a set-up's FEN, or a tag's value, whose name is the text.
	value string
}

// scanner splits a file into tokens, and drops variations and annotations.
type scanner struct {
	text string
	// at is the next byte to read, and start is where the latest token began.
	at, start int
}

func (s *scanner) rest() string { return s.text[s.at:] }

// line is the number of the line on which the latest token began.
func (s *scanner) line() int { return 1 + strings.Count(s.text[:s.start], "\n") }

// take consumes a run of characters.
func (s *scanner) take(wanted func(rune) bool) string {
	rest := s.rest()
	taken := rest[:len(rest)-len(strings.TrimLeftFunc(rest, wanted))]
	s.at += len(taken)
	return taken
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.rest(), "\n")
	return line
}

func (s *scanner) takeLine() { s.at += len(s.restOfLine()) }

// startsLine tells whether only spaces are before the latest token on its line.
func (s *scanner) startsLine() bool {
	before := strings.TrimRight(s.text[:s.start], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }
func isDot(r rune) bool   { return r == '.' || r == '…' }

// isBlank includes what is invisible: the byte-order marks of joined files, and DOS's end of file.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == 0x1a || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

var setUpCommand = regexp.MustCompile(`(?i)^/\s*FEN\s*["“”]?([^"“”/\n]{0,300})["“”]?\s*/`)

// next returns a token. After a fault it has gone past the cause, so that reading can go on.
func (s *scanner) next() (token, error) {
	for {
		s.take(func(r rune) bool { return isBlank(r) || r == ',' || r == '!' || r == '?' })
		s.start = s.at
		if s.at == len(s.text) {
			return token{kind: end}, nil
		}
		r, _ := utf8.DecodeRuneInString(s.rest())
		switch {
		case r == '[':
			return s.tag()
		case r == '{':
			return s.comment()
		case r == '(':
			if err := s.skipVariation(); err != nil {
				return token{kind: prose}, err
			}
		case r == ';':
			s.at++
			return token{kind: semicolon}, nil
		case r == '%':
			s.takeLine()
		case r == '/' && setUpCommand.MatchString(s.rest()):
			command := setUpCommand.FindStringSubmatch(s.rest())
			s.at += len(command[0])
			return token{kind: setUp, value: command[1]}, nil
		case r == '$':
			s.at++
			s.take(isDigit)
		case r == '*':
			// A star that touches a move or its marks is never a result.
			s.at++
			if s.start == 0 || !strings.ContainsRune("0123456789!?", rune(s.text[s.start-1])) {
				return token{kind: star}, nil
			}
		case isDot(r):
			if s.take(isDot) != "." {
				return token{kind: secondHalf}, nil
			}
		case isDigit(r) || r == '½':
			return s.numeric(), nil
		default:
			return token{kind: prose, text: s.take(func(r rune) bool { return !isBlank(r) })}, nil
		}
	}
}

var results = map[string]Result{
	"1-0": BlackWon, "2-0": BlackWon, "0-1": WhiteWon, "0-2": WhiteWon, "0-0": Unfinished,
	"1/2-1/2": Drawn, "½-½": Drawn, "1-1": Drawn, "1/2": Drawn, "½": Drawn,
}

// resultOf reads a result, with any dash or spacing.
func resultOf(text string) (Result, bool) {
	r, ok := results[strings.Map(func(r rune) rune {
		if isBlank(r) {
			return -1
		} else if board.IsSeparator(r) {
			return '-'
		}
		return r
	}, text)]
	return r, ok
}

// numeric reads a move number, a move or a result. Spaces and line breaks may lie inside a move.
func (s *scanner) numeric() token {
	figure := func(r rune) bool { return isDigit(r) || r == '/' || r == '½' }
	first := s.take(figure)
	last := s.at
	for {
		s.take(isBlank)
		if s.take(board.IsSeparator) == "" {
			break
		}
		s.take(isBlank)
		if s.take(figure) == "" {
			break
		}
		last = s.at
	}
	s.at = last
	text := s.text[s.start:last]
	if r, ok := resultOf(text); ok {
		return token{kind: result, text: string(r)}
	}
	rest := s.rest()
	switch {
	case text != first:
		return token{kind: move, text: text}
	case strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "…"):
		return token{kind: moveNumber, text: text}
	default:
		return token{kind: bareNumber, text: text}
	}
}

var tagLine = regexp.MustCompile(`\n\[\w+ +"`)

// unclosed skips to the next game's tags.
func (s *scanner) unclosed(fault phrase.Key) error {
	found := tagLine.FindStringIndex(s.rest())
	if found != nil {
		s.at += found[0]
	} else {
		s.at = len(s.text)
	}
	return phrase.Error(fault)
}

func (s *scanner) comment() (token, error) {
	text, _, closed := strings.Cut(s.rest()[1:], "}")
	// The brace that was found may close a comment of a later game.
	inner := strings.LastIndexByte(text, '{')
	if !closed || inner > 0 && tagLine.MatchString(text[:inner]) {
		return token{kind: prose}, s.unclosed("a comment opens with { and never closes")
	}
	s.at += len(text) + 2
	return token{kind: comment, text: text}, nil
}

func (s *scanner) atNextGame() bool {
	return strings.HasPrefix(s.rest(), "\n\n[") || strings.HasPrefix(s.rest(), "\n[Event ")
}

func (s *scanner) skipVariation() error {
	for depth := 0; s.at < len(s.text) && !s.atNextGame(); {
		switch s.text[s.at] {
		case '{':
			if _, err := s.comment(); err != nil {
				return err
			}
			continue
		case '(':
			depth++
		case ')':
			depth--
		}
		s.at++
		if depth == 0 {
			return nil
		}
	}
	return phrase.Error("a variation opens with ( and never closes")
}

const (
	// maxTag is the most bytes between a tag's brackets.
	maxTag = 2000
	quotes = `"“”`
)

var tagUnescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// tag reads [Name "value"]. The quotes may be curly or missing, and unescaped ones may lie within.
func (s *scanner) tag() (token, error) {
	line, _, _ := strings.Cut(s.text[s.at+1:min(len(s.text), s.at+2+maxTag)], "\n")
	length := tagLength(line)
	if length < 0 {
		s.at += 1 + len(line)
		return token{kind: tagPair}, phrase.Error("a tag opens with [ and does not close on its line")
	}
	s.at += length + 2
	body := strings.TrimSpace(line[:length])
	value := strings.TrimLeftFunc(body, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(quotes, r) })
	name := body[:len(body)-len(value)]
	value = strings.TrimSpace(value)
	first, size := utf8.DecodeRuneInString(value)
	if strings.ContainsRune(quotes, first) {
		value = value[size:]
		last, lastSize := utf8.DecodeLastRuneInString(value)
		if strings.ContainsRune(quotes, last) {
			value = value[:len(value)-lastSize]
		}
	}
	return token{kind: tagPair, text: name, value: strings.TrimSpace(tagUnescapes.Replace(value))}, nil
}

// tagLength finds the bracket that ends a tag: the first that is outside its quotes, or
// failing that the last on the line.
func tagLength(line string) int {
	quoted, escaped := false, false
	for i, r := range line {
		switch {
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case strings.ContainsRune(quotes, r):
			quoted = !quoted
		case r == ']' && !quoted:
			return i
		}
	}
	return strings.LastIndexByte(line, ']')
}
