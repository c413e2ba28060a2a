package slapjack

import (
	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Combo is the reason that a slap is good.
type Combo uint8

// The combos.
const (
	NoCombo Combo = iota
	Jack
	Double
	Sandwich
	Marriage
	Ends
	Tens
	Run
)

// ranks has the top three of a pile and its first card. Where there is no such card, it has 0.
type ranks struct{ top, second, third, bottom cards.Rank }

type pattern struct {
	game.Value
	// depths has the cards that make it, counted from 1 at the top of the pile.
	depths []int
	holds  func(ranks) bool
}

var patterns = [...]pattern{
	Jack:     {game.Value{Name: "jack", Label: "Jack"}, []int{1}, func(r ranks) bool { return r.top == cards.Jack }},
	Double:   {game.Value{Name: "double", Label: "Double"}, []int{1, 2}, func(r ranks) bool { return r.top == r.second }},
	Sandwich: {game.Value{Name: "sandwich", Label: "Sandwich"}, []int{1, 3}, func(r ranks) bool { return r.top == r.third }},
	Marriage: {game.Value{Name: "marriage", Label: "Marriage"}, []int{1, 2}, func(r ranks) bool { return r.top+r.second == cards.King+cards.Queen }},
	Ends:     {game.Value{Name: "ends", Label: "Ends"}, []int{1}, func(r ranks) bool { return r.second != 0 && r.top == r.bottom }},
	Tens:     {game.Value{Name: "tens", Label: "Tens"}, []int{1, 2}, func(r ranks) bool { return r.second != 0 && r.top+r.second == 10 }},
	Run:      {game.Value{Name: "run", Label: "Run"}, []int{1, 2, 3}, isRun},
}

func isRun(r ranks) bool {
	low, high := min(r.top, r.third), max(r.top, r.third)
	aceHigh := r.second == cards.King && low == cards.Ace && high == cards.Queen
	return aceHigh || low != 0 && r.second == low+1 && high == low+2
}

// Label is the combo's name.
func (c Combo) Label() string { return patterns[c].Label }

func (c Combo) slappedBy(seat game.Seat) phrase.Message {
	return phrase.Say("slapjack.slapped."+patterns[c].Name, game.Who(seat))
}

// comboOn is the first of some combos that a pile makes.
func comboOn(pile []laidCard, among []Combo) Combo {
	at := func(depth int) cards.Rank {
		if depth > len(pile) {
			return 0
		}
		return pile[len(pile)-depth].face.Rank()
	}
	r := ranks{at(1), at(2), at(3), at(len(pile))}
	for _, c := range among {
		if patterns[c].holds(r) {
			return c
		}
	}
	return NoCombo
}
