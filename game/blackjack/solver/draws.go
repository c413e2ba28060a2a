package solver

import (
	"sort"
	"sync"

	"slapjack/game/cards"
)

// draw is a set of cards, in no order, that adds up to 21 or less with aces as 1.
// There are only about 3,000, so player and dealer both walk one graph of them.
type draw struct {
	cards counts
	size  int
	total Total
	// next is the draw with one more card of a value, or 0 if that is over 21.
	next [cards.Ten + 1]uint16
}

// allDraws lists the draws from the lowest total up. Number 0 has no cards.
var allDraws = sync.OnceValue(linkDraws)

func linkDraws() []draw {
	var byPips [22][]draw
	var grow func(d draw, least cards.Rank)
	grow = func(d draw, least cards.Rank) {
		byPips[d.total.pips] = append(byPips[d.total.pips], d)
		for v := least; v <= cards.Ten && !d.total.With(v).Bust(); v++ {
			more := draw{cards: d.cards, size: d.size + 1, total: d.total.With(v)}
			more.cards[v]++
			grow(more, v)
		}
	}
	grow(draw{}, cards.Ace)

	var draws []draw
	numbers := map[counts]uint16{}
	for _, level := range byPips {
		for _, d := range level {
			number := uint16(len(draws))
			numbers[d.cards] = number
			draws = append(draws, d)
			for v, n := range d.cards {
				if n > 0 {
					fewer := d.cards
					fewer[v]--
					draws[numbers[fewer]].next[v] = number
				}
			}
		}
	}
	return draws
}

// drawsAfter lists the draws that do not bust a hand that starts with a total.
func drawsAfter(start Total) []draw {
	draws := allDraws()
	return draws[:sort.Search(len(draws), func(i int) bool { return start.plus(draws[i].total).Bust() })]
}

func (t Total) plus(more Total) Total { return Total{t.pips + more.pips, t.ace || more.ace} }
