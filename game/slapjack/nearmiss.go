package slapjack

import (
	"slices"

	"slapjack/game/cards"
)

// nearMisses says what is easily taken for each combo. A pile can be near several, so the rarer come first.
var nearMisses = []struct {
	combo Combo
	holds func(ranks) bool
}{
	{Marriage, func(r ranks) bool {
		return min(r.top, r.second) >= cards.Jack || r.top+r.third == cards.King+cards.Queen
	}},
	{Run, func(r ranks) bool {
		roundTheCorner := r.second == cards.Ace && min(r.top, r.third) == 2 && max(r.top, r.third) == cards.King
		return roundTheCorner || apart(r.second, r.third, 1) && (apart(r.top, r.second, 2) || apart(r.top, r.third, 1) && r.top != r.second)
	}},
	{Tens, func(r ranks) bool { return r.second != 0 && (r.top+r.second == 9 || r.top+r.second == 11) }},
	{Sandwich, func(r ranks) bool { return r.top == r.fourth || apart(r.top, r.third, 1) }},
	{Double, func(r ranks) bool { return apart(r.top, r.second, 1) }},
	{Ends, func(r ranks) bool { return apart(r.top, r.bottom, 1) }},
	{Jack, func(r ranks) bool { return r.top > cards.Jack }},
}

func apart(a, b, by cards.Rank) bool { return a != 0 && b != 0 && max(a, b)-min(a, b) == by }

// NearMiss is the one of some combos that a pile which makes none of them looks most like, or NoCombo.
func NearMiss(pile []cards.Card, among []Combo) Combo {
	return ranksOf(pile, cards.Card.Rank).nearMiss(among)
}

func (r ranks) nearMiss(among []Combo) Combo {
	for _, near := range nearMisses {
		if slices.Contains(among, near.combo) && near.holds(r) {
			return near.combo
		}
	}
	return NoCombo
}

// mistakenFor is the combo that a bad slap is put down to: one that showed but did not count, or a near miss.
func (s *state) mistakenFor(card laidCard) Combo {
	r := ranksOf(s.pile[:len(s.pile)-(s.laid-card.Number)], laidCard.rank)
	c := r.combo(s.house.Slaps)
	if c != NoCombo {
		return c
	}
	return r.nearMiss(s.house.Slaps)
}
