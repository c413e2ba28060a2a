package public

import (
	"fmt"
	"strings"

	"slapjack/game/cards"
)

// A card is 100 wide and 140 high. Pips are placed on its upper half and its middle line;
// mirrored ones stand a second time, upside down.
type pip struct {
	x, y     float64
	mirrored bool
}

var (
	corners = []pip{{35, 26, true}, {65, 26, true}}
	sixPips = append([]pip{{35, 70, false}, {65, 70, false}}, corners...)
	eight   = append([]pip{{35, 55.5, true}, {65, 55.5, true}}, corners...)

	pipsByRank = map[cards.Rank][]pip{
		2:  {{50, 26, true}},
		3:  {{50, 26, true}, {50, 70, false}},
		4:  corners,
		5:  append([]pip{{50, 70, false}}, corners...),
		6:  sixPips,
		7:  append([]pip{{50, 48, false}}, sixPips...),
		8:  append([]pip{{50, 48, true}}, sixPips...),
		9:  append([]pip{{50, 70, false}}, eight...),
		10: append([]pip{{50, 41, true}}, eight...),
	}
	courts = map[cards.Rank]string{cards.Jack: "jack", cards.Queen: "queen", cards.King: "king"}
)

const upsideDown = `transform="rotate(180 50 70)"`

// deckSprite adds the 52 faces to the drawn parts. "#TD" is a full face, and "#small-TD"
// has only a large rank and suit, for cards too small to count pips on.
func deckSprite() []byte {
	var faces strings.Builder
	for _, c := range cards.Decks(1) {
		rank, suit := `<use href="#rank-`+c.Rank().String()+`"`, `<use href="#suit-`+c.String()[1:]+`"`
		index := rank + ` transform="translate(12.5 16)"/>` + suit + ` transform="translate(12.5 34.5) scale(.58)"/>`
		fmt.Fprintf(&faces, `<symbol id="%s" viewBox="0 0 100 140" fill="currentColor">%s%s<g %s>%[3]s</g>%[5]s</symbol>`,
			c, middle(c.Rank(), suit), index, upsideDown, largePrint(c, rank, suit))
		fmt.Fprintf(&faces, `<symbol id="small-%s" viewBox="0 0 100 140" fill="currentColor">%s transform="translate(50 40) scale(2.8)"/>%s transform="translate(50 104) scale(2.5)"/></symbol>`,
			c, rank, suit)
	}
	return []byte(strings.Replace(string(join("art/deck.svg")), "</svg>", faces.String()+"</svg>", 1))
}

// largePrint covers a face on pages that set --large-print, so that all readers get the same markup.
// It keeps to the left, which is what shows of a covered card.
func largePrint(c cards.Card, rank, suit string) string {
	paper := "#fff"
	if c.Rank() == cards.Jack {
		paper = "#ffe48a"
	}
	return fmt.Sprintf(`<g display="var(--large-print,none)"><rect width="100" height="140" rx="7.5" fill="%s"/>`+
		`%s transform="translate(36 40) scale(3.1)"/>%s transform="translate(34 106) scale(2.4)"/></g>`, paper, rank, suit)
}

func middle(rank cards.Rank, suit string) string {
	if rank == cards.Ace {
		return `<use href="#ace"/>` + suit + ` transform="translate(50 70) scale(2.1)"/>`
	}
	if court, ok := courts[rank]; ok {
		return `<use href="#` + court + `"/>` + suit + ` transform="translate(50 108) scale(.62)"/>`
	}
	var b strings.Builder
	for _, p := range pipsByRank[rank] {
		fmt.Fprintf(&b, `%s transform="translate(%g %g) scale(.92)"/>`, suit, p.x, p.y)
		if p.mirrored {
			fmt.Fprintf(&b, `%s transform="translate(%g %g) scale(-.92)"/>`, suit, p.x, 140-p.y)
		}
	}
	return b.String()
}
