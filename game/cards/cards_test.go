package cards

import (
	"fmt"
	"slices"
	"testing"
)

func TestEveryCardReadsBack(t *testing.T) {
	for _, c := range Decks(1) {
		if got, err := Parse(c.String()); err != nil || got != c || New(c.Rank(), c.Suit()) != c {
			t.Errorf("%v reads back as %v, %v", c, got, err)
		}
	}
	if c := New(Ten, Diamonds); c.String() != "TD" || c.Name() != "10 of diamonds" {
		t.Errorf("%v is spoken as %q", c, c.Name())
	}
	if _, err := Parse("1S"); err == nil {
		t.Error("1S was read as a card")
	}
}

// Stored games replay only while a seed gives the same order.
func TestShuffleNeverChanges(t *testing.T) {
	deck := Decks(1)
	NewShuffler([32]byte{7}).Shuffle(deck)
	if got := fmt.Sprint(deck[:10]); got != "[9H 6S JH 6D AD 4H JD QS 3H 9C]" {
		t.Error(got)
	}
}

func TestShuffleKeepsTheCards(t *testing.T) {
	shuffler := NewShuffler([32]byte{1})
	for n := range 60 {
		deck := Decks(2)[:n]
		want := slices.Sorted(slices.Values(deck))
		shuffler.Shuffle(deck)
		slices.Sort(deck)
		if !slices.Equal(deck, want) {
			t.Fatalf("%d cards became %v", n, deck)
		}
	}
}

// chiSquared measures how far counts are from all being equal.
func chiSquared[K comparable](counts map[K]int, cells, samples int) float64 {
	expected := float64(samples) / float64(cells)
	sum := float64(cells-len(counts)) * expected
	for _, n := range counts {
		sum += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	return sum
}

func TestShuffleIsUnbiased(t *testing.T) {
	// The limits are about five standard deviations above the means, 23 and 2,652.
	const orderLimit, placeLimit = 60, 3020
	measure := func(shuffle func([]Card)) (orders, places float64) {
		const rounds = 24_000
		orderCounts, placeCounts := map[[4]Card]int{}, map[[2]int]int{}
		for range rounds {
			four, deck := Decks(1)[:4], Decks(1)
			shuffle(four)
			orderCounts[[4]Card(four)]++
			shuffle(deck)
			for place, c := range deck {
				placeCounts[[2]int{place, int(c)}]++
			}
		}
		return chiSquared(orderCounts, 24, rounds), chiSquared(placeCounts, DeckSize*DeckSize, rounds*DeckSize)
	}
	shuffler := NewShuffler([32]byte{2})
	if orders, places := measure(shuffler.Shuffle); orders > orderLimit || places > placeLimit {
		t.Errorf("chi-squared is %.0f over orders and %.0f over places", orders, places)
	}
	classicMistake := func(cards []Card) {
		for i := range cards {
			j := shuffler.Below(len(cards))
			cards[i], cards[j] = cards[j], cards[i]
		}
	}
	if orders, places := measure(classicMistake); orders < orderLimit || places < placeLimit {
		t.Errorf("the test cannot see a biased shuffle: %.0f, %.0f", orders, places)
	}
}
