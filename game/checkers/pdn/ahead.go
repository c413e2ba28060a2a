package pdn

import (
	"errors"
	"regexp"
	"strings"

	"slapjack/game/checkers/board"
)

// Where a text can be read in two ways, the moves that follow decide. A method with a value
// receiver has a copy of the scanner, so it consumes nothing.

func (s scanner) peek() kind {
	t, _ := s.next() // the reader comes to the same fault
	return t.kind
}

// nextMove skips to the next token that is not a number or a comment.
func (s *scanner) nextMove() token {
	for {
		t, _ := s.next()
		if t.kind != comment && t.kind != moveNumber && t.kind != bareNumber && t.kind != secondHalf && t.kind != semicolon {
			return t
		}
	}
}

// playOn counts the legal moves that come next, and returns where they lead and what stopped them.
func (s scanner) playOn(p board.Position) (legal int, _ board.Position, stop token) {
	for ; ; legal++ {
		stop = s.nextMove()
		if stop.kind != move {
			return legal, p, stop
		}
		m, err := p.Find(stop.text)
		routes := routesOf(err)
		if routes != nil {
			m = routes[0]
		} else if err != nil {
			return legal, p, stop
		}
		p = p.Play(m)
	}
}

func routesOf(err error) []board.Move {
	if o, ok := errors.AsType[*board.Objection](err); ok {
		return o.Fitting
	}
	return nil
}

// find reads a move. Of several routes for a jump, it takes the one that the game goes on from.
func (s scanner) find(p board.Position, text string) (board.Move, error) {
	m, err := p.Find(text)
	longest, ambiguous := -1, err
	for _, route := range routesOf(ambiguous) {
		legal, _, _ := s.playOn(p.Play(route))
		switch {
		case legal > longest:
			m = route
			longest = legal
			err = nil
		case legal == longest:
			err = ambiguous
		}
	}
	return m, err
}

// opensGame tells whether the move just read, after a star, begins another game. Old books
// use a star to mark the only good move.
func (s scanner) opensGame(p board.Position, lost bool) bool {
	s.at = s.start
	asNew, _, _ := s.playOn(board.Start())
	if asNew == 0 || lost {
		return asNew > 0
	}
	asSame, _, _ := s.playOn(p)
	return asNew >= asSame
}

// beginsComment tells whether the semicolon just read begins a comment, or only parts two moves.
func (s scanner) beginsComment(p board.Position) bool {
	length := strings.IndexAny(s.rest(), ";\n")
	if length < 0 {
		length = len(s.rest())
	}
	clause := scanner{text: s.rest()[:length]}
	legal, after, stop := clause.playOn(p)
	clean := stop.kind != prose && stop.kind != move
	switch {
	case s.startsLine() || legal == 0 && stop.kind == prose:
		return true
	case clean && strings.HasPrefix(s.rest()[length:], ";"):
		return false
	}
	s.takeLine()
	next := s.nextMove()
	if next.kind != move {
		return !clean && legal < 2 && wordy.MatchString(clause.text)
	}
	fits := func(p board.Position) bool {
		_, err := p.Find(next.text)
		return err == nil || routesOf(err) != nil
	}
	return fits(p) && (!clean || !fits(after))
}

var wordy = regexp.MustCompile(`\pL\pL`)
