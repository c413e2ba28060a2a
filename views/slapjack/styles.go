// Package slapjack is how SlapJack looks. It is not for use outside this module.
package slapjack

import (
	_ "embed"
	"fmt"
	"slices"

	"slapjack/public"
)

//go:embed slapjack.css
var css []byte

//go:embed party.css
var partyCSS []byte

//go:embed slap.css
var slapCSS []byte

var styles = public.Styles("slapjack", slices.Concat(css, partyCSS, slapCSS, deckRules()))

// deckRules makes a deck as thick as its cards, with one edge for each step of data-depth. Shadows that
// the browser worked out from a variable would add to the time of every move.
func deckRules() (css []byte) {
	const deepest, across, down = 9, 0.008, 0.016
	edges := ""
	for depth := 1; depth <= deepest; depth++ {
		x, y := across*float64(depth), down*float64(depth)
		css = fmt.Appendf(css, ".duel [data-depth=\"%d\"] { translate: %.3fem %.3fem; box-shadow: %s%.3fem %.3fem 12px #0007; }\n", depth, 4*across-x, 4*down-y, edges, x, y)
		edges += fmt.Sprintf("%.3fem %.3fem %s, ", x, y, []string{"#fffaf0", "#cfc4a9"}[depth%2])
	}
	return css
}
