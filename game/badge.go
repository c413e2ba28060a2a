package game

import "slices"

// Emblems lists the marks that players are known by.
var Emblems = []string{"star", "heart", "bolt", "crown", "fish", "tree", "gem", "cat", "rocket", "boat", "house", "flag"}

// Colour counts from 1 to Colours. There is one for each seat of the largest table.
type Colour int

// Colours is how many there are.
const Colours = MostSeats

// Badge is the emblem and colour that, with a name, make a player's face. Either may be unset.
type Badge struct {
	Emblem string `json:"emblem,omitempty"`
	Colour Colour `json:"colour,omitempty"`
}

var colours = []Colour{1, 2, 3, 4, 5, 6, 7, 8}

// Filled gives a badge, for what it lacks, whatever some others have least of. Among equals it
// takes the first from a starting point, so that players who have never met tend to differ.
func (b Badge) Filled(others []Badge, start int) Badge {
	var emblems []string
	var taken []Colour
	for _, other := range others {
		emblems = append(emblems, other.Emblem)
		taken = append(taken, other.Colour)
	}
	if b.Emblem == "" {
		b.Emblem = rarest(Emblems, emblems, start)
	}
	if b.Colour == 0 {
		b.Colour = rarest(colours, taken, start)
	}
	return b
}

func rarest[T comparable](all, used []T, start int) T {
	uses := map[T]int{}
	for _, value := range used {
		uses[value]++
	}
	start %= len(all)
	return slices.MinFunc(slices.Concat(all[start:], all[:start]), func(a, b T) int { return uses[a] - uses[b] })
}

// Dress gives each seat of a table a badge that no other has. A seat gets its player's own unless an
// earlier seat has that, and otherwise keeps what it wears, if it can.
func Dress(own, worn []Badge) []Badge {
	dressed := make([]Badge, len(own))
	for _, wishes := range [][]Badge{own, worn} {
		for i, wish := range wishes {
			if dressed[i].Emblem == "" && !slices.ContainsFunc(dressed, func(b Badge) bool { return b.Emblem == wish.Emblem }) {
				dressed[i].Emblem = wish.Emblem
			}
			if dressed[i].Colour == 0 && !slices.ContainsFunc(dressed, func(b Badge) bool { return b.Colour == wish.Colour }) {
				dressed[i].Colour = wish.Colour
			}
		}
	}
	for i, b := range dressed {
		dressed[i] = b.Filled(dressed, i)
	}
	return dressed
}
