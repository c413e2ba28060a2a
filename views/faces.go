package views

import (
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"

	"slapjack/game/cards"
)

// card is a face-up card. Its width is --card, which any ancestor may set.
func card(c cards.Card) templ.Component { return faceKey{card: c} }

// smallCard shows only a large rank and suit, for widths under about 60 px.
func smallCard(c cards.Card) templ.Component { return faceKey{card: c, small: true} }

type faceKey struct {
	card  cards.Card
	small bool
}

// drawnFaces holds each face's markup under each base path, since cards are most of what a
// move renders and never change.
var drawnFaces sync.Map

func (k faceKey) Render(ctx context.Context, w io.Writer) error {
	type key struct {
		faceKey
		base string
	}
	markup, ok := drawnFaces.Load(key{k, site(ctx).Base})
	if !ok {
		prefix := "#"
		if k.small {
			prefix = "#small-"
		}
		html, err := templ.ToGoHTML(ctx, face(k.card, prefix))
		if err != nil {
			return err
		}
		markup = string(html)
		drawnFaces.Store(key{k, site(ctx).Base}, markup)
	}
	_, err := io.WriteString(w, markup.(string))
	return err
}
