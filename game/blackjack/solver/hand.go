package solver

import (
	"strings"

	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// Value turns a court card into a ten. An ace is 1.
func Value(r cards.Rank) cards.Rank { return min(r, cards.Ten) }

// Values lists the ten values in the order of a chart's columns.
var Values = []cards.Rank{2, 3, 4, 5, 6, 7, 8, 9, cards.Ten, cards.Ace}

// Total is what some cards add up to.
type Total struct {
	pips int // with every ace as 1
	ace  bool
}

// With is the total after one more card.
func (t Total) With(r cards.Rank) Total {
	return Total{t.pips + int(Value(r)), t.ace || r == cards.Ace}
}

// Soft is true while an ace counts 11.
func (t Total) Soft() bool { return t.ace && t.pips <= 11 }

// Points is the best total that the cards make.
func (t Total) Points() int {
	if t.Soft() {
		return t.pips + 10
	}
	return t.pips
}

// Bust is true over 21.
func (t Total) Bust() bool { return t.pips > 21 }

// Said is String as part of a message.
func (t Total) Said() phrase.Message {
	if t.Soft() {
		return phrase.Say("blackjack.soft", phrase.Number("Points", t.Points()))
	}
	return phrase.Say("blackjack.hard", phrase.Number("Points", t.pips))
}

// Hand is cards without their suits, in the order in which they came.
type Hand []cards.Rank

// HandOf drops the suits of some cards.
func HandOf(held []cards.Card) Hand {
	hand := make(Hand, len(held))
	for i, c := range held {
		hand[i] = c.Rank()
	}
	return hand
}

// Total adds the hand up.
func (h Hand) Total() Total {
	var t Total
	for _, r := range h {
		t = t.With(r)
	}
	return t
}

// Pair is true for two cards of one value.
func (h Hand) Pair() bool { return len(h) == 2 && Value(h[0]) == Value(h[1]) }

// String writes the hand as ParseHand reads it: "T,6".
func (h Hand) String() string {
	letters := make([]string, len(h))
	for i, r := range h {
		letters[i] = r.String()
	}
	return strings.Join(letters, ",")
}

// Spelled is the hand as people write it: "10, 6".
func (h Hand) Spelled() string {
	return strings.NewReplacer("T", "10", ",", ", ").Replace(h.String())
}

// ACard is WithArticle as part of a message.
func ACard(r cards.Rank) phrase.Message { return phrase.Say("blackjack.card." + r.String()) }

// plural names several cards of one value.
func plural(value cards.Rank) phrase.Key {
	return [...]phrase.Key{cards.Ace: "aces", "2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s", "10s"}[value]
}

// counts is a number of cards for each value. Element 0 is unused.
type counts [cards.Ten + 1]uint8

// shoe is the cards still unseen.
type shoe struct {
	left counts
	size int
}

func fullShoe(decks int) shoe {
	s := shoe{size: decks * cards.DeckSize}
	for _, v := range Values {
		s.left[v] = uint8(4 * decks)
	}
	s.left[cards.Ten] *= 4
	return s
}

func (s shoe) without(ranks ...cards.Rank) shoe {
	for _, r := range ranks {
		s.remove(Value(r))
	}
	return s
}

func (s *shoe) remove(v cards.Rank)  { s.left[v]--; s.size-- }
func (s *shoe) putBack(v cards.Rank) { s.left[v]++; s.size++ }

func (s *shoe) chance(v cards.Rank) float64 { return float64(s.left[v]) / float64(s.size) }

// noNatural is the chance that a hole card from this shoe does not give the dealer a natural.
func (s *shoe) noNatural(up cards.Rank) float64 {
	switch up {
	case cards.Ace:
		return 1 - s.chance(cards.Ten)
	case cards.Ten:
		return 1 - s.chance(cards.Ace)
	default:
		return 1
	}
}
