package pdn

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
)

// reader puts tokens together as games.
type reader struct {
	scanner
	File
	draft
	// last is the game before the draft, if it was kept, and lastEnd is where its text ended.
	last    *Game
	lastEnd int
}

// draft is the game being read.
type draft struct {
	game     Game
	position board.Position
	// plies counts moves, even those after a fault.
	plies int
	// number is the move number, as the file counts. second is true for the second move of a pair.
	number int
	second bool
	// numbered is true once a move number has been read, and starred if a star followed the last move.
	numbered, starred bool
	setUp             bool
	// broken is true after a fault. The game's text is then read only to find where it ends.
	broken bool
	// remarks are the comments since the last move.
	remarks []string
}

func (r *reader) reset() {
	r.draft = draft{game: Game{Start: board.Start(), Moves: r.game.Moves[:0]}, position: board.Start(), number: 1}
}

func (r *reader) inMoves() bool { return r.numbered || r.plies > 0 }
func (r *reader) begun() bool   { return r.inMoves() || r.setUp || len(r.game.Tags) > 0 }

// step reads one token, and reports whether there are more.
func (r *reader) step() bool {
	t, err := r.next()
	if err == nil {
		err = r.accept(t)
	} else if t.kind == tagPair && (r.inMoves() || r.starred) {
		r.finish(Unfinished)
	}
	if err != nil && !r.broken {
		r.broken = true
		r.Skipped = append(r.Skipped, Fault{Game: len(r.Games) + len(r.Skipped) + 1, Line: r.line(), Place: r.place(), Cause: err})
	}
	if err != nil && t.kind != tagPair && t.kind != setUp {
		r.plies += 2 // so that a tag or a first move begins the next game
	}
	return t.kind != end
}

func (r *reader) place() string {
	if !r.inMoves() && strings.HasPrefix(r.text[r.start:], "[") {
		return "tags"
	}
	return "move " + strconv.Itoa(r.number)
}

// finish ends the game being read, if there is one.
func (r *reader) finish(result Result) {
	switch {
	case r.broken:
		r.last = nil
	case r.plies > 0 || r.setUp || len(r.game.Tags) > 0:
		r.game.Tags = latestOfEach(r.game.Tags)
		tagged, ok := resultOf(r.game.Tag("Result"))
		if ok && result == Unfinished {
			result = tagged
		}
		r.keepRemarks(&r.game)
		r.game.Result = result
		kept := r.game
		kept.Moves = append([]board.Move(nil), kept.Moves...) // the draft's room serves the next game
		r.Games = append(r.Games, kept)
		r.last, r.lastEnd = &r.Games[len(r.Games)-1], r.at
	default:
		r.keepRemarks(r.last)
	}
	r.reset()
}

// keepRemarks puts the remarks after a game's last move. Before the first game, they are about the file.
func (r *reader) keepRemarks(g *Game) {
	if len(r.remarks) > 0 && g != nil {
		if g.Comments == nil {
			g.Comments = map[int]string{}
		}
		g.Comments[len(g.Moves)] = strings.TrimSpace(g.Comments[len(g.Moves)] + " " + strings.Join(r.remarks, " "))
	}
	r.remarks = nil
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
		r.remark(t.text)
	case semicolon:
		if r.broken && r.startsLine() || !r.broken && r.beginsComment(r.position) {
			r.takeLine()
		}
	case tagPair:
		return r.addTag(Tag{t.text, t.value})
	case setUp:
		return r.setUpAt(t.value)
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

// remark takes a comment. One that comes straight after a result is about that game.
func (r *reader) remark(text string) {
	r.remarks = append(r.remarks, strings.Fields(text)...)
	if !r.begun() && r.lastEnd > 0 && !strings.Contains(r.text[r.lastEnd:r.start], "\n") {
		r.keepRemarks(r.last)
	}
	r.lastEnd = 0
}

func (r *reader) addTag(t Tag) error {
	switch {
	case r.inMoves() || r.starred || !r.begun() && !r.broken:
		r.finish(Unfinished)
	case isFEN(t) && slices.ContainsFunc(r.game.Tags, isFEN):
		// A position may have neither moves nor a result.
		own, next := splitAfterFEN(r.game.Tags)
		r.game.Tags = own
		r.finish(Unfinished)
		r.game.Tags = next
	}
	if len(r.game.Tags) == maxTags {
		return phrase.Error("a game may have at most {Most} tags", maxTags)
	}
	r.game.Tags = append(r.game.Tags, t)
	if isFEN(t) {
		return r.setUpAt(t.Value)
	}
	return checkGameType(t)
}

func (r *reader) setUpAt(fen string) error {
	p, err := board.ParseFEN(fen)
	if r.starred {
		r.finish(Unfinished)
	}
	switch {
	case err != nil:
		return phrase.Error("the FEN is impossible: {Cause}", err)
	case r.plies == 0:
		r.game.Start = p
		r.position = p
		r.second = p.Turn == board.White
		r.setUp = true
	case p != r.position:
		return phrase.Error("a set-up changes the position in the middle of the game: end the game before it with *")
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
	if n == 1 && (r.plies > 1 || r.starred && r.peek() != secondHalf) {
		r.finish(Unfinished)
	}
	r.number = n
	r.second = false
	r.numbered = true
	r.starred = false
	return nil
}

func (r *reader) play(text string) error {
	if r.starred && r.opensGame(r.position, r.broken) {
		r.finish(Unfinished)
	}
	r.plies, r.starred = r.plies+1, false
	if r.broken {
		return nil
	}
	m, err := r.find(r.position, text)
	if err != nil {
		move := fmt.Sprintf("%.40s", strings.Join(strings.Fields(text), ""))
		if errors.Is(err, board.ErrAmbiguous) {
			return phrase.Error("{Move} is ambiguous: {Cause}", move, err)
		}
		return phrase.Error("{Move} is illegal: {Cause}", move, err)
	}
	if r.plies > MaxPlies {
		return phrase.Error("a game may have at most 10,000 moves a side")
	}
	r.keepRemarks(&r.game)
	r.game.Moves, r.position = append(r.game.Moves, m), r.position.Play(m)
	r.second = !r.second
	if !r.second {
		r.number++
	}
	return nil
}

var gameLike = regexp.MustCompile(`\b\d\d?[-xX×‐‑–—−]\d\d?\b|\[\w+ +"|\b[BW]:[BW]K?\d`)

// skipProse passes over a line of plain words, such as a title, where no game is under way
// and no move, tag or position would be lost with it.
func (r *reader) skipProse(word string) error {
	if r.broken {
		return nil
	}
	if r.begun() && !r.starred || gameLike.MatchString(word+r.restOfLine()) {
		return phrase.Error("{Word} is not a move: write squares as numbers, as in 11-15, and put remarks in {braces}", fmt.Sprintf("%.30q", word))
	}
	r.takeLine()
	return nil
}
