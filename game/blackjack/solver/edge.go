package solver

import "slapjack/game/cards"

var edges = newCache[Rules, float64](64)

// HouseEdge is what the house expects to keep of each first bet against the best play, dealt
// from a full shoe. It is negative where the player has the advantage.
func (r Rules) HouseEdge() float64 {
	return edges.get(r, func() float64 { return r.edge(fullShoe(r.Decks), r.sheet) })
}

// EdgeAtCount is the house edge with five decks left, at an even Hi-Lo true count, against
// the best play for that shoe. Each two points trade one each of 2 to 6 for four tens and an
// ace. Nothing is cached.
func (r Rules) EdgeAtCount(trueCount int) float64 {
	s, trades := fullShoe(5), trueCount/2
	change := func(v cards.Rank, by int) { s.left[v] = uint8(int(s.left[v]) + by) }
	for v := cards.Rank(2); v <= 6; v++ {
		change(v, -trades)
	}
	change(cards.Ten, 4*trades)
	change(cards.Ace, trades)
	return r.edge(s, func(up cards.Rank) *sheet { return newSheet(r, s, up) })
}

func (r Rules) edge(full shoe, sheetFor func(up cards.Rank) *sheet) float64 {
	gain := 0.0
	for _, up := range Values {
		sh := sheetFor(up)
		for _, hand := range openings() {
			s := Situation{Hand: hand, Up: up}
			unseen := sh.shoe.without(hand...)
			noNatural := unseen.noNatural(up)
			value := noNatural * sh.values(r, s, r.Plays(s)).ranked()[0].Value
			if !s.Natural() {
				value -= 1 - noNatural
			}
			gain += full.chance(up) * sh.shoe.chanceOf(hand) * value
		}
	}
	return -gain
}

// openings lists the 55 hands of two cards, with an ace or else the higher card first.
func openings() []Hand {
	var hands []Hand
	for i, first := range Values {
		for _, second := range Values[:i+1] {
			hands = append(hands, Hand{first, second})
		}
	}
	return hands
}

// chanceOf is the chance of being dealt two cards, in either order.
func (s *shoe) chanceOf(h Hand) float64 {
	rest := s.without(h[0])
	if h.Pair() {
		return s.chance(h[0]) * rest.chance(h[1])
	}
	return 2 * s.chance(h[0]) * rest.chance(h[1])
}
