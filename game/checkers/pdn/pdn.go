// Package pdn reads and writes games of English draughts in Portable Draughts Notation.
package pdn

import (
	"fmt"
	"strings"
	"unicode"

	"slapjack/game/checkers/board"
)

// Result is how a game ended. The first number is Black's, who moves first.
type Result string

// The results.
const (
	BlackWon   Result = "1-0"
	WhiteWon   Result = "0-1"
	Drawn      Result = "1/2-1/2"
	Unfinished Result = "*"
)

// Tag is one fact about a game, such as a player's name.
type Tag struct{ Name, Value string }

// Game is one game of a file.
type Game struct {
	Tags   []Tag
	Start  board.Position
	Moves  []board.Move
	Result Result
	// Comments are keyed by the number of plies played before them.
	Comments map[int]string
}

// Tag returns the value of a tag whose name is in any case, or "".
func (g *Game) Tag(name string) string {
	for _, t := range g.Tags {
		if strings.EqualFold(t.Name, name) {
			return t.Value
		}
	}
	return ""
}

// End is the last position.
func (g *Game) End() board.Position {
	p := g.Start
	for _, m := range g.Moves {
		p = p.Play(m)
	}
	return p
}

// lineWidth is where the moves are wrapped.
const lineWidth = 79

var tagEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// String writes the game. Result and FEN tags come from the game itself, not from Tags.
func (g *Game) String() string {
	var b strings.Builder
	writeTag := func(name, value string) {
		fmt.Fprintf(&b, "[%s \"%s\"]\n", name, tagEscapes.Replace(strings.Join(strings.FieldsFunc(value, unicode.IsControl), " ")))
	}
	for _, t := range g.Tags {
		if !strings.EqualFold(t.Name, "Result") && !strings.EqualFold(t.Name, "FEN") {
			writeTag(t.Name, t.Value)
		}
	}
	writeTag("Result", string(g.Result))
	if g.Start != board.Start() {
		writeTag("FEN", g.Start.FEN())
	}
	width := lineWidth
	for _, word := range g.words() {
		width += 1 + len(word)
		if width > lineWidth {
			b.WriteByte('\n')
			width = len(word)
		} else {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String() + "\n"
}

// words is the moves, comments and result, in pieces that no line break may split.
func (g *Game) words() (words []string) {
	addComment := func(plies int) {
		comment := g.Comments[plies]
		if comment != "" {
			words = append(words, strings.Fields("{"+strings.ReplaceAll(comment, "}", ")")+"}")...)
		}
	}
	addComment(0)
	for i, m := range g.Moves {
		ply := i + int(g.Start.Turn)
		switch {
		case ply%2 == 0:
			words = append(words, fmt.Sprint(ply/2+1, ". ", m))
		case i == 0:
			words = append(words, fmt.Sprint("1... ", m))
		default:
			words = append(words, m.String())
		}
		addComment(i + 1)
	}
	return append(words, string(g.Result))
}
