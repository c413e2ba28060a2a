package slapjack

import (
	"cmp"
	"fmt"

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

// ranks has the top four of a pile and its first card. Where there is no such card, it has 0.
type ranks struct{ top, second, third, fourth, bottom cards.Rank }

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

// Combos lists every combo, in the order in which a pile is judged.
func Combos() []Combo { return []Combo{Jack, Double, Sandwich, Marriage, Ends, Tens, Run} }

// Name is the combo's word in forms and in what is stored. NoCombo is "other".
func (c Combo) Name() string { return cmp.Or(patterns[c].Name, "other") }

// MarshalText writes the combo's Name.
func (c Combo) MarshalText() ([]byte, error) { return []byte(c.Name()), nil }

// UnmarshalText reads a combo's Name.
func (c *Combo) UnmarshalText(name []byte) error {
	for combo := range Combo(len(patterns)) {
		if combo.Name() == string(name) {
			*c = combo
			return nil
		}
	}
	return fmt.Errorf("no slap is called %q", name)
}

// Example is a pile that makes the combo, as cards.List reads it.
func (c Combo) Example() string { return examples[c] }

var examples = [len(patterns)]string{
	Jack: "JS", Double: "9C 9H", Sandwich: "QH 3S QC", Marriage: "KD QS", Ends: "5C 9D 2S 5H", Tens: "7D 3C", Run: "4S 5H 6C",
}

// ComboOn is the first of some combos that a pile makes. The pile's last card is its top.
func ComboOn(pile []cards.Card, among []Combo) Combo {
	return ranksOf(pile, cards.Card.Rank).combo(among)
}

func comboOn(pile []laidCard, among []Combo) Combo { return ranksOf(pile, laidCard.rank).combo(among) }

func (c laidCard) rank() cards.Rank { return c.face.Rank() }

func ranksOf[C any](pile []C, rank func(C) cards.Rank) ranks {
	at := func(depth int) cards.Rank {
		if depth > len(pile) {
			return 0
		}
		return rank(pile[len(pile)-depth])
	}
	return ranks{at(1), at(2), at(3), at(4), at(max(1, len(pile)))}
}

func (r ranks) combo(among []Combo) Combo {
	for _, c := range among {
		if patterns[c].holds(r) {
			return c
		}
	}
	return NoCombo
}
