package ui

import (
	"context"
	"io"
	"sync"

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
	draw templ.Component
	// drawn has a drawnFace for each *locale.Language.
	drawn sync.Map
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
	reader := Reader(ctx)
	kept, _ := f.drawn.Load(reader.Speaks())
	drawn, _ := kept.(*drawnFace)
	if drawn == nil || drawn.base != reader.Base {
		html, err := templ.ToGoHTML(ctx, f.draw)
		if err != nil {
			return err
		}
		drawn = &drawnFace{reader.Base, string(html)}
		f.drawn.Store(reader.Speaks(), drawn)
	}
	_, err := io.WriteString(w, drawn.markup)
	return err
}
