package lucky7

import (
	"slices"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Combination is one row of the scoring table.
type Combination struct {
	Name   string
	Points int
}

// The combinations. A card scores every one that holds.
var (
	ThreeSevens = Combination{"Three sevens", 77}
	Seven       = Combination{"Lucky seven", 7}
	Pair        = Combination{"Pair", 3}
	Twins       = Combination{"Twins", 5}
	Sandwich    = Combination{"Sandwich", 4}
	MakesSeven  = Combination{"Makes seven", 5}
	HighThree   = Combination{"High three", 5}
)

// Penalty is what a slap on a card without a combination costs.
const Penalty = 2

// depths has the cards that make each combination, counted from 1 at the top of the pile.
var depths = map[Combination][]int{
	Seven: {1}, Pair: {1, 2}, Twins: {1, 2}, MakesSeven: {1, 2}, Sandwich: {1, 3}, HighThree: {1, 2, 3}, ThreeSevens: {1, 2, 3},
}

// combinations lists what the top of a pile makes. The pile is oldest first, and not empty.
func combinations(pile []cards.Card) []Combination {
	n := len(pile)
	top := pile[n-1]
	sameRank := func(depth int) bool { return n > depth && pile[n-1-depth].Rank() == top.Rank() }

	var made []Combination
	add := func(c Combination, holds bool) {
		if holds {
			made = append(made, c)
		}
	}
	add(ThreeSevens, top.Rank() == 7 && sameRank(1) && sameRank(2))
	add(Seven, top.Rank() == 7)
	add(Pair, sameRank(1))
	add(Twins, n > 1 && pile[n-2] == top)
	add(Sandwich, sameRank(2))
	add(MakesSeven, n > 1 && makeSeven(pile[n-2].Rank(), top.Rank()))
	add(HighThree, n > 2 && !slices.ContainsFunc(pile[n-3:], isLow))
	return made
}

// makeSeven tells whether two number cards add up to seven, or differ by it.
func makeSeven(a, b cards.Rank) bool {
	low, high := min(a, b), max(a, b)
	return low > cards.Ace && high <= cards.Ten && (low+high == 7 || high-low == 7)
}

func isLow(c cards.Card) bool { return c.Rank() > cards.Ace && c.Rank() < cards.Ten }

// Award is a judged slap. One without combinations is a bad slap.
type Award struct {
	// Serial counts a game's awards from 1.
	Serial int
	Seat   game.Seat
	// Card is the number of the card slapped, and Face is the card.
	Card         int
	Face         cards.Card
	Combinations []Combination
	Jackpot      bool
}

// Depths lists the cards that scored, counted from 1 at the top of a pile of some size.
func (a Award) Depths(laid int) (all []int) {
	for _, c := range a.Combinations {
		for _, depth := range depths[c] {
			all = append(all, depth+laid-a.Card)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Good tells whether the slap scored.
func (a Award) Good() bool { return len(a.Combinations) > 0 }

// Sum is the points before the jackpot doubles them.
func (a Award) Sum() (points int) {
	for _, c := range a.Combinations {
		points += c.Points
	}
	return points
}

// Points is what the slap did to the player's score.
func (a Award) Points() int {
	switch {
	case !a.Good():
		return -Penalty
	case a.Jackpot:
		return 2 * a.Sum()
	default:
		return a.Sum()
	}
}

// Working shows how the points add up: "Sandwich 4 + Makes seven 5 = 9".
func (a Award) Working() phrase.Message {
	if !a.Good() {
		return phrase.Say("lucky7.bad-slap", phrase.Number("Points", Penalty))
	}
	working := a.Combinations[0].Term()
	for _, c := range a.Combinations[1:] {
		working = phrase.Say("lucky7.plus", phrase.Part("Terms", working), phrase.Part("Term", c.Term()))
	}
	if len(a.Combinations) > 1 {
		working = phrase.Say("lucky7.sum", phrase.Part("Terms", working), phrase.Number("Points", a.Sum()))
	}
	if a.Jackpot {
		working = phrase.Say("lucky7.doubled", phrase.Part("Sum", working), phrase.Number("Points", a.Points()))
	}
	return working
}

// Term is the combination with its points: "Sandwich 4".
func (c Combination) Term() phrase.Message {
	return phrase.Say("lucky7.term", phrase.Part("Combination", c.Said()), phrase.Number("Points", c.Points))
}

// Said is the combination's name.
func (c Combination) Said() phrase.Message { return phrase.Say("lucky7.combination." + c.Name) }
