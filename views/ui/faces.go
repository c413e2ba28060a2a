package ui

import (
	"context"
	"io"
	"sync/atomic"

	"github.com/a-h/templ"

	"slapjack/game/cards"
)

// Card is a face-up card. Its width is --card, which any ancestor may set.
func Card(c cards.Card) templ.Component { return &fullFaces[c] }

// SmallCard shows only a large rank and suit, for widths under about 60 px.
func SmallCard(c cards.Card) templ.Component { return &smallFaces[c] }

var fullFaces, smallFaces = keptFaces("#"), keptFaces("#small-")

// keptFace remembers its markup, since cards are most of what a move renders and never change.
type keptFace struct {
	draw  templ.Component
	drawn atomic.Pointer[drawnFace]
}

type drawnFace struct{ base, markup string }

func keptFaces(prefix string) []keptFace {
	faces := make([]keptFace, cards.DeckSize+1)
	for _, c := range cards.Decks(1) {
		faces[c].draw = face(c, prefix)
	}
	return faces
}

func (f *keptFace) Render(ctx context.Context, w io.Writer) error {
	drawn, base := f.drawn.Load(), Reader(ctx).Base
	if drawn == nil || drawn.base != base {
		html, err := templ.ToGoHTML(ctx, f.draw)
		if err != nil {
			return err
		}
		drawn = &drawnFace{base, string(html)}
		f.drawn.Store(drawn)
	}
	_, err := io.WriteString(w, drawn.markup)
	return err
}
