package solver

import (
	"slices"

	"slapjack/game/cards"
)

// The dealer has no choices, so the chance of ending on a total is a sum over the sets of
// cards that make it. Every order of one set is equally likely, so a set's chance is
//
//	orders × picks / (size × (size-1) × ...)
//
// where orders counts those in which the dealer does not stop early, and picks is the number
// of ways to take the set's cards from the shoe. Only picks and the divisor depend on the
// shoe. Sets have much in common, so picks is a product of two shared parts, one for the cards
// below firstHigh and one for the rest.
const firstHigh = 4

// maxParts is a power of two above the number of parts for any up-card.
const maxParts = 512

// mostDrawn is more cards than a dealer can draw.
const mostDrawn = 14

// part is an earlier part with one more card of a value, of which it has some already.
type part struct {
	earlier uint16
	value   cards.Rank
	had     uint8
}

type finalSet struct {
	orders    float64
	low, high uint16
}

// setsOfSize is the sets with one number of cards that make one total.
type setsOfSize struct {
	size int
	sets []finalSet
}

// dealer gives the chances of the dealer's totals for one up-card. It is not for concurrent use.
type dealer struct {
	parts  []part
	totals [5][]setsOfSize // 17 to 21, without a natural
	picks  [maxParts]float64
}

func newDealer(r Rules, up cards.Rank) *dealer {
	d := &dealer{parts: []part{{}}}
	numbers := map[counts]uint16{{}: 0}
	start := Total{}.With(up)
	draws := drawsAfter(start)
	orders := make([]float64, len(allDraws()))
	orders[0] = 1
	for i, drawn := range draws {
		total := start.plus(drawn.total)
		switch natural := drawn.size == 1 && total.Points() == 21; {
		case orders[i] == 0 || natural:
		case r.DealerDraws(total):
			for _, next := range drawn.next {
				if next != 0 {
					orders[next] += orders[i]
				}
			}
		default:
			low, high := drawn.cards, drawn.cards
			clear(low[firstHigh:])
			clear(high[:firstHigh])
			d.add(total.Points(), drawn.size, finalSet{orders[i], d.part(low, numbers), d.part(high, numbers)})
		}
	}
	return d
}

func (d *dealer) add(points, size int, set finalSet) {
	groups := &d.totals[points-17]
	i := slices.IndexFunc(*groups, func(g setsOfSize) bool { return g.size == size })
	if i < 0 {
		i, *groups = len(*groups), append(*groups, setsOfSize{size: size})
	}
	(*groups)[i].sets = append((*groups)[i].sets, set)
}

// part returns the number of the part with some cards, adding it if it is new.
func (d *dealer) part(held counts, numbers map[counts]uint16) uint16 {
	if n, ok := numbers[held]; ok {
		return n
	}
	value := slices.IndexFunc(held[:], func(n uint8) bool { return n > 0 })
	fewer := held
	fewer[value]--
	p := part{d.part(fewer, numbers), cards.Rank(value), fewer[value]}
	numbers[held] = uint16(len(d.parts))
	d.parts = append(d.parts, p)
	return numbers[held]
}

// chances returns the chance of each total from 17 to 21, leaving out those below least.
func (d *dealer) chances(s *shoe, least int) (chances [5]float64) {
	picks := &d.picks
	picks[0] = 1
	for i, p := range d.parts[1:] {
		picks[i+1] = picks[p.earlier%maxParts] * float64(int(s.left[p.value])-int(p.had))
	}
	var deals [mostDrawn]float64
	deals[0] = 1
	for n := 1; n < mostDrawn; n++ {
		deals[n] = deals[n-1] * float64(s.size-n+1)
	}
	for i := max(0, least-17); i < len(chances); i++ {
		for _, group := range d.totals[i] {
			sum := 0.0
			for _, set := range group.sets {
				// The remainders change nothing, and spare the hottest loop its bounds checks.
				sum += set.orders * picks[set.low%maxParts] * picks[set.high%maxParts]
			}
			chances[i] += sum / deals[group.size]
		}
	}
	return chances
}
