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

// mostDrawn is the most cards that a dealer can draw.
const mostDrawn = 12

// table is indexed by a byte, which spares the hottest loops their bounds checks. No up-card
// has more than 169 parts of one kind.
type table [256]float64

// part is an earlier part with one more card of a value, of which it has some already.
type part struct {
	earlier uint8
	value   cards.Rank
	had     float64
}

// parts works out the picks of some sets of cards. Number 0 has no cards.
type parts struct {
	list  []part
	picks table
	// of is the cards that the picks were last worked out for.
	of counts
}

type finalSet struct {
	orders          float64
	low, high, size uint8
}

// dealer gives the chances of the dealer's totals for one up-card. It is not for concurrent use.
type dealer struct {
	low, high parts
	totals    [5][]finalSet // 17 to 21, without a natural
	// oneDeal is the chance of one run of particular cards, by its length.
	oneDeal table
}

func newDealer(r Rules, up cards.Rank) *dealer {
	d := &dealer{}
	numbers := map[counts]uint8{{}: 0}
	start := Total{}.With(up)
	draws := drawsAfter(start)
	orders := make([]float64, len(allDraws()))
	orders[0] = 1
	for i, drawn := range draws {
		total := start.plus(drawn.total)
		natural := drawn.size == 1 && total.Points() == 21
		switch {
		case orders[i] == 0 || natural:
		case r.DealerDraws(total):
			for _, next := range drawn.next {
				if next != 0 {
					orders[next] += orders[i]
				}
			}
		default:
			low, high := drawn.cards.halves()
			sets := &d.totals[total.Points()-17]
			*sets = append(*sets, finalSet{orders[i], d.low.number(low, numbers), d.high.number(high, numbers), uint8(drawn.size)})
		}
	}
	return d
}

func (c counts) halves() (low, high counts) {
	copy(low[:firstHigh], c[:firstHigh])
	copy(high[firstHigh:], c[firstHigh:])
	return low, high
}

// number finds the part with some cards, adding it if it is new.
func (p *parts) number(held counts, numbers map[counts]uint8) uint8 {
	if n, ok := numbers[held]; ok {
		return n
	}
	value := slices.IndexFunc(held[:], func(n uint8) bool { return n > 0 })
	fewer := held
	fewer[value]--
	earlier := p.number(fewer, numbers)
	p.list = append(p.list, part{earlier, cards.Rank(value), float64(fewer[value])})
	numbers[held] = uint8(len(p.list))
	return numbers[held]
}

// pickFrom brings the picks up to date. One hand's shoe often differs from the last in only one half.
func (p *parts) pickFrom(left counts) {
	if left == p.of && p.picks[0] == 1 {
		return
	}
	p.of, p.picks[0] = left, 1
	var have [len(left)]float64
	for v, n := range left {
		have[v] = float64(n)
	}
	for i, part := range p.list {
		p.picks[i+1] = p.picks[part.earlier] * (have[part.value] - part.had)
	}
}

// chances returns the chance of each total from 17 to 21, leaving out those below least.
func (d *dealer) chances(s *shoe, least int) (chances [5]float64) {
	low, high := s.left.halves()
	d.low.pickFrom(low)
	d.high.pickFrom(high)
	deals := 1.0
	for n := range mostDrawn {
		deals *= float64(s.size - n)
		d.oneDeal[n+1] = 1 / deals
	}
	for i := max(0, least-17); i < len(chances); i++ {
		sum := 0.0
		for _, set := range d.totals[i] {
			sum += set.orders * d.oneDeal[set.size] * (d.low.picks[set.low] * d.high.picks[set.high])
		}
		chances[i] = sum
	}
	return chances
}
