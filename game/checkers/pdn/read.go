package pdn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"slapjack/game/checkers/board"
)

// Limits on one file.
const (
	MaxSize  = 2 << 20
	MaxGames = 50_000
	// MaxPlies is the length at which a table stops a game.
	MaxPlies = 20_000
	maxTags  = 100
)

// Decode turns a file into text. PDN has no way to declare its encoding, and older files are
// Latin-1, so that is what anything but Unicode is taken for.
func Decode(file []byte) string {
	var fallback encoding.Encoding = charmap.Windows1252
	if utf8.Valid(file) {
		fallback = unicode.UTF8
	}
	decoder := encoding.Decoder{Transformer: unicode.BOMOverride(fallback.NewDecoder())}
	text, _ := decoder.Bytes(file) // these decoders replace what they cannot read
	return string(text)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns every game of a file, or the first fault, as a sentence that says where it is.
func Read(text string) ([]Game, error) {
	r := reader{scanner: scanner{text: lineEnds.Replace(text)}}
	r.reset()
	for {
		t, err := r.next()
		if err == nil {
			err = r.accept(t)
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("Game %d, %s (line %d): %w", len(r.games)+1, r.place(), r.line(), err) //nolint:staticcheck // for players
		case len(r.games) > MaxGames:
			return nil, errors.New("A file may hold at most 50,000 games") //nolint:staticcheck // for players
		case t.kind == end && len(r.games) == 0:
			return nil, errors.New("There is no game in that text. PDN has moves such as 1. 11-15 23-19") //nolint:staticcheck // for players
		case t.kind == end:
			return r.games, nil
		}
	}
}

type reader struct {
	scanner
	games []Game
	draft
}

// draft is the game being read.
type draft struct {
	game     Game
	position board.Position
	// number is the move number, as the file counts. second is true for the second move of a pair.
	number int
	second bool
	// numbered is true once a move number has been read, and starred if a star followed the last move.
	numbered, starred bool
	// remarks are the comments since the last move.
	remarks []string
}

func (r *reader) reset() {
	r.draft = draft{game: Game{Start: board.Start()}, position: board.Start(), number: 1}
}

func (r *reader) inMoves() bool { return r.numbered || len(r.game.Moves) > 0 }
func (r *reader) begun() bool   { return r.inMoves() || len(r.game.Tags) > 0 }

func (r *reader) place() string {
	if !r.inMoves() && r.text[r.start:min(r.start+1, len(r.text))] == "[" {
		return "tags"
	}
	return "move " + strconv.Itoa(r.number)
}

// finish ends the game being read, if there is one.
func (r *reader) finish(result Result) {
	if len(r.game.Moves) > 0 || len(r.game.Tags) > 0 {
		if tagged, ok := resultOf(r.game.Tag("Result")); ok && result == Unfinished {
			result = tagged
		}
		r.keepRemarks()
		r.game.Result = result
		r.games = append(r.games, r.game)
	}
	r.reset()
}

func (r *reader) keepRemarks() {
	if len(r.remarks) == 0 {
		return
	}
	if r.game.Comments == nil {
		r.game.Comments = map[int]string{}
	}
	r.game.Comments[len(r.game.Moves)], r.remarks = strings.Join(r.remarks, " "), nil
}

func (r *reader) accept(t token) error {
	switch t.kind {
	case end:
		r.finish(Unfinished)
	case result:
		r.finish(Result(t.text))
	case star:
		r.starred = true
	case comment:
		r.remarks = append(r.remarks, strings.Fields(t.text)...)
	case tagPair:
		return r.addTag(Tag{t.text, t.value})
	case secondHalf:
		r.second = true
	case moveNumber, bareNumber:
		return r.count(t)
	case move:
		return r.play(t.text)
	case prose:
		return r.skipProse(t.text)
	}
	return nil
}

func (r *reader) addTag(t Tag) error {
	// A game may lack its result and even its moves. Then the next shows by its first tag coming again.
	if r.inMoves() || r.starred || len(r.game.Tags) > 1 && strings.EqualFold(r.game.Tags[0].Name, t.Name) {
		r.finish(Unfinished)
	}
	if len(r.game.Tags) == 0 {
		r.remarks = nil // they were about the file, or the game before
	}
	if r.game.Tags = append(r.game.Tags, t); len(r.game.Tags) > maxTags {
		return fmt.Errorf("a game may have at most %d tags", maxTags)
	}
	switch {
	case t.Value == "":
	case strings.EqualFold(t.Name, "FEN"):
		p, err := board.ParseFEN(t.Value)
		if err != nil {
			return fmt.Errorf("the FEN is impossible: %w", err)
		}
		r.game.Start, r.position, r.second = p, p, p.Turn == board.White
	case strings.EqualFold(t.Name, "GameType"):
		number, _, _ := strings.Cut(t.Value, ",")
		if n, err := strconv.Atoi(strings.TrimSpace(number)); err == nil && n != 21 {
			return fmt.Errorf("GameType %d is another kind of draughts; English draughts is 21", n)
		}
	}
	return nil
}

// count takes a move number. Numbers serve only to name a move in an error, and to find
// where a game without tags begins.
func (r *reader) count(t token) error {
	n, err := strconv.Atoi(t.text)
	if err != nil || n > MaxPlies || t.kind == bareNumber && n != r.number {
		return r.skipProse(t.text)
	}
	if n == 1 && len(r.game.Moves) > 1 {
		r.finish(Unfinished)
	}
	r.number, r.second, r.numbered, r.starred = n, false, true, r.starred && n == 1
	return nil
}

func (r *reader) play(text string) error {
	m, err := r.position.Find(text)
	// After a star, a move that can only open a game shows that the star was a result.
	if err != nil && r.starred && !errors.Is(err, board.ErrAmbiguous) {
		if opening, failed := board.Start().Find(text); failed == nil {
			r.finish(Unfinished)
			m, err = opening, nil
		}
	}
	if err != nil {
		fault := "illegal"
		if errors.Is(err, board.ErrAmbiguous) {
			fault = "ambiguous"
		}
		return fmt.Errorf("%.40s is %s: %w", strings.Join(strings.Fields(text), ""), fault, err)
	}
	if len(r.game.Moves) == MaxPlies {
		return errors.New("a game may have at most 10,000 moves a side")
	}
	r.keepRemarks()
	r.game.Moves, r.position, r.starred = append(r.game.Moves, m), r.position.Play(m), false
	if r.second = !r.second; !r.second {
		r.number++
	}
	return nil
}

var gameLike = regexp.MustCompile(`\b\d\d?[-xX×‐‑–—−]\d\d?\b|\[\w+ +"`)

// skipProse passes over a line of plain words, such as a title, where no game is under way
// and no move or tag would be lost with it.
func (r *reader) skipProse(word string) error {
	if line := word + r.takeLine(); r.begun() && !r.starred || gameLike.MatchString(line) {
		return fmt.Errorf("%.30q is not a move: write squares as numbers, as in 11-15, and put remarks in {braces}", word)
	}
	return nil
}
