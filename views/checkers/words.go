package checkers

import (
	"context"
	"slices"
	"strings"

	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
	"slapjack/views/ui"
)

// kinds has each piece's name, whose English is its data-piece too, and where those of its kind stand.
var kinds = map[board.Piece]struct{ name, standing phrase.Key }{
	{Colour: board.Black}:             {"black man", "A black man on {Squares}."},
	{Colour: board.Black, King: true}: {"black king", "A black king on {Squares}."},
	{Colour: board.White}:             {"white man", "A white man on {Squares}."},
	{Colour: board.White, King: true}: {"white king", "A white king on {Squares}."},
}

func pieceName(piece board.Piece) phrase.Key { return kinds[piece].name }

// name is a square for a screen reader.
func (d dark) name(ctx context.Context) string {
	var what phrase.Key = "empty"
	if d.occupied {
		what = pieceName(d.piece)
	}
	c, n := d.cell, int(d.square)
	switch {
	case c.last:
		return ui.T(ctx, "{Square}, move here", n)
	case c.target:
		return ui.T(ctx, "{Square}, jump here and go on", n)
	case c.picked:
		return ui.T(ctx, "{Square}, {Piece}, selected", n, what)
	case c.jumped:
		return ui.T(ctx, "{Square}, {Piece}, jumped", n, what)
	case c.forced:
		return ui.T(ctx, "{Square}, {Piece}, must capture", n, what)
	default:
		return ui.T(ctx, "{Square}, {Piece}", n, what)
	}
}

// description is a diagram for a screen reader.
func (s *scene) description(ctx context.Context) string {
	var sentences []string
	for _, t := range tools {
		squares := board.Path(slices.Collect(s.position.Of(t.piece.Colour).All()))
		squares = slices.DeleteFunc(squares, func(square board.Square) bool { return s.position.Kings.Has(square) != t.piece.King })
		if len(squares) > 0 {
			sentences = append(sentences, ui.T(ctx, kinds[t.piece].standing, squares.Join(", ")))
		}
	}
	for _, a := range s.arrows {
		sentences = append(sentences, ui.T(ctx, "An arrow from {From} to {To}.", a[0], a[1:].Join(", ")))
	}
	return strings.Join(sentences, " ")
}
