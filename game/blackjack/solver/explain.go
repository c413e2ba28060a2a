package solver

import (
	"fmt"
	"math"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Explanation is two sentences on the best play: the reason, then what it is worth.
func (a Analysis) Explanation() phrase.Message {
	switch {
	case a.Natural():
		return phrase.Of("This is a natural. The dealer has none, so it is paid {Odds} at once.", a.Rules.Natural)
	case len(a.Options) == 1:
		return phrase.Of("A split ace gets one card and must stand. On average it {Outlook} chips for every 100 bet.", outlook(a.Options[0].Value))
	}
	best, next := a.Options[0], a.Options[1]
	verdict := phrase.Of("On average {Best} {Outlook} chips for every 100 bet, where {Next} {NextOutlook}.", best.Play.Act(), outlook(best.Value), next.Play.Act(), outlook(next.Value))
	if fmt.Sprintf("%.1f", 100*best.Value) == fmt.Sprintf("%.1f", 100*next.Value) {
		verdict = phrase.Of("On average {Best} {Outlook} chips for every 100 bet, a hair better than {Next}.", best.Play.Act(), outlook(best.Value), next.Play.Act())
	}
	return phrase.Join(a.Argument(best.Play), verdict)
}

// Argument is one sentence on what speaks for a play, given that it is the best on offer.
// It is short enough for the coach to say on a phone.
func (a Analysis) Argument(p Play) phrase.Message {
	total := a.Hand.Total()
	win, lose := a.Standing()
	switch {
	case p == Surrender:
		return phrase.Of("Standing loses {Lose} of the time and a card busts you {Bust}, so save half.", percent(lose), percent(a.Bust))
	case p == Split && a.Hand[0] == cards.Ace:
		return phrase.Of("Two hands from 11 beat one soft 12, and the dealer busts {DealerBust} of the time.", percent(a.DealerBust))
	case p == Split:
		return phrase.Of("Two hands from {Card} beat one {Total}, and the dealer busts {DealerBust} of the time.", int(Value(a.Hand[0])), total.Said(), percent(a.DealerBust))
	case p == Double:
		return phrase.Of("One card makes you the favourite, and the dealer busts {DealerBust} of the time.", percent(a.DealerBust))
	case p == Hit && a.Bust == 0:
		return phrase.Of("No card can bust {Total}, and standing wins only {Win} of the time.", total.Said(), percent(win))
	case p == Hit:
		return phrase.Of("A card busts you {Bust} of the time, but standing loses {Lose}.", percent(a.Bust), percent(lose))
	case total.Points() < 17:
		return phrase.Of("The dealer busts {DealerBust} of the time, and a card busts you {Bust}.", percent(a.DealerBust), percent(a.Bust))
	case a.Bust == 0:
		return phrase.Of("Standing wins {Win} of the time and loses {Lose}; a card too often spoils it.", percent(win), percent(lose))
	default:
		return phrase.Of("Standing wins {Win} of the time and loses {Lose}, and a card busts you {Bust}.", percent(win), percent(lose), percent(a.Bust))
	}
}

func outlook(value float64) phrase.Message {
	if value < 0 {
		return phrase.Of("loses {Chips}", phrase.Decimal("%.1f", math.Abs(100*value)))
	}
	return phrase.Of("wins {Chips}", phrase.Decimal("%.1f", 100*value))
}

func percent(chance float64) phrase.Message { return phrase.Decimal("%.0f%%", 100*chance) }
