package pdn

import (
	"strings"

	"slapjack/game/phrase"
	"slapjack/game/plaintext"
)

// Limits on one file.
const (
	MaxSize  = 2 << 20
	MaxGames = 50_000
	// MaxPlies is the length at which a table stops a game.
	MaxPlies  = 20_000
	maxTags   = 100
	maxFaults = 1000
)

// Decode turns a file into text. Old and new games are often pasted into one file, so any
// byte that is not part of UTF-8 is read as Latin-1.
func Decode(file []byte) string {
	return plaintext.Decode(file)
}

// Fault is why one game of a file cannot be read.
type Fault struct {
	// Game and Line count from 1.
	Game, Line int
	// Place is "tags", or a move and its number.
	Place string
	Cause error
}

func (f Fault) Error() string { return f.Explain().String() }

// Explain implements phrase.Explainer.
func (f Fault) Explain() phrase.Message {
	if number, inMoves := strings.CutPrefix(f.Place, "move "); inMoves {
		return phrase.Of("Game {Game}, move {Move} (line {Line}): {Cause}", f.Game, number, f.Line, f.Cause)
	}
	return phrase.Of("Game {Game}, tags (line {Line}): {Cause}", f.Game, f.Line, f.Cause)
}

func (f Fault) Unwrap() error { return f.Cause }

// File is the games that could be read, and the first fault of each of the others.
type File struct {
	Games   []Game
	Skipped []Fault
}

// Read returns every game of a file, or the first fault, as a sentence that says where it is.
func Read(text string) ([]Game, error) {
	file, err := Salvage(text)
	if len(file.Skipped) > 0 {
		return nil, file.Skipped[0]
	}
	return file.Games, err
}

// Salvage is Read that goes on after a bad game. It fails if there is no good one, or past a limit.
func Salvage(text string) (File, error) {
	r := reader{scanner: scanner{text: strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")}}
	r.reset()
	for more := true; more && len(r.Games) <= MaxGames && len(r.Skipped) <= maxFaults; {
		more = r.step()
	}
	switch {
	case len(r.Games) > MaxGames:
		return File{}, phrase.Error("A file may hold at most 50,000 games")
	case len(r.Skipped) > maxFaults:
		return File{Skipped: r.Skipped}, phrase.Error("More than 1,000 games cannot be read. {First}", r.Skipped[0])
	case len(r.Games) > 0:
		return r.File, nil
	case len(r.Skipped) > 0:
		return r.File, r.Skipped[0]
	default:
		return r.File, phrase.Error("There is no game in that text. PDN has moves such as 1. 11-15 23-19")
	}
}
