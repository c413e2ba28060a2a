package solver

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"slapjack/game/cards"
)

// Why is two sentences on the best play: the reason, then what it is worth.
func (a Analysis) Why() string {
	switch {
	case a.Natural():
		return fmt.Sprintf("This is a natural. The dealer has none, so it is paid %s at once.", a.Rules.Natural)
	case len(a.Options) == 1:
		return fmt.Sprintf("A split ace gets one card and must stand. On average it %s chips for every 100 bet.", outlook(a.Options[0].Value))
	}
	best, next := a.Options[0], a.Options[1]
	verdict := fmt.Sprintf("On average %s %s chips for every 100 bet, where %s %s.", best.Play.Doing(), outlook(best.Value), next.Play.Doing(), outlook(next.Value))
	if outlook(best.Value) == outlook(next.Value) {
		verdict = fmt.Sprintf("On average %s %s chips for every 100 bet, a hair better than %s.", best.Play.Doing(), outlook(best.Value), next.Play.Doing())
	}
	return a.Reason(best.Play) + " " + verdict
}

// Reason is one sentence on what speaks for a play, given that it is the best on offer.
// It is short enough for the coach to say on a phone.
func (a Analysis) Reason(p Play) string {
	total := a.Hand.Total()
	win, lose := a.Standing()
	switch {
	case p == Surrender:
		return fmt.Sprintf("Standing loses %s of the time and a card busts you %s, so save half.", percent(lose), percent(a.Bust))
	case p == Split && a.Hand[0] == cards.Ace:
		return fmt.Sprintf("Two hands from 11 beat one soft 12, and the dealer busts %s of the time.", percent(a.DealerBust))
	case p == Split:
		return fmt.Sprintf("Two hands from %d beat one %s, and the dealer busts %s of the time.", Value(a.Hand[0]), total, percent(a.DealerBust))
	case p == Double:
		return fmt.Sprintf("One card makes you the favourite, and the dealer busts %s of the time.", percent(a.DealerBust))
	case p == Hit && a.Bust == 0:
		return fmt.Sprintf("No card can bust %s, and standing wins only %s of the time.", total, percent(win))
	case p == Hit:
		return fmt.Sprintf("A card busts you %s of the time, but standing loses %s.", percent(a.Bust), percent(lose))
	case total.Points() < 17:
		return fmt.Sprintf("The dealer busts %s of the time, and a card busts you %s.", percent(a.DealerBust), percent(a.Bust))
	case a.Bust == 0:
		return fmt.Sprintf("Standing wins %s of the time and loses %s; a card too often spoils it.", percent(win), percent(lose))
	default:
		return fmt.Sprintf("Standing wins %s of the time and loses %s, and a card busts you %s.", percent(win), percent(lose), percent(a.Bust))
	}
}

func outlook(value float64) string {
	if value < 0 {
		return fmt.Sprintf("loses %.1f", math.Abs(100*value))
	}
	return fmt.Sprintf("wins %.1f", 100*value)
}

func percent(chance float64) string { return fmt.Sprintf("%.0f%%", 100*chance) }

// Capital starts a phrase as a sentence.
func Capital(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}
