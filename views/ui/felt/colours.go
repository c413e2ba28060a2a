package felt

import (
	"fmt"
	"strings"

	"slapjack/game"
)

// Colours pairs each seat with its colour, for the attribute data-colours: "15 22" gives seat 1 the fifth.
func (t Table) Colours() string {
	var pairs []byte
	for i, s := range t.Seats {
		if s.Colour != 0 {
			pairs = append(pairs, '1'+byte(i), '0'+byte(s.Colour), ' ')
		}
	}
	return strings.TrimSpace(string(pairs))
}

// colourRules has a rule for each such pair, and for each seat's turn, since the pages allow no inline style.
func colourRules() (css []byte) {
	for seat := 1; seat <= game.MostSeats; seat++ {
		css = fmt.Appendf(css, "#live:has(> [data-turn=\"%[1]d\"][data-phase=playing]):not(:has([data-too-soon])) ~ .pads.seat%[1]d > .play { --up: 1; }\n", seat)
		for colour := 1; colour <= game.Colours; colour++ {
			css = fmt.Appendf(css, "[data-colours~=\"%[1]d%[2]d\"] { --seat%[1]d: var(--colour%[2]d); }\n", seat, colour)
		}
	}
	return css
}
