// Package cards has playing cards, decks and the seeded shuffle.
package cards

import (
	"fmt"
	"strings"
)

// Rank runs from Ace (1) to King (13); a number card's rank is its number.
type Rank uint8

// The ranks that have names.
const (
	Ace   Rank = 1
	Ten   Rank = 10
	Jack  Rank = 11
	Queen Rank = 12
	King  Rank = 13
)

// Suit is one of the four suits.
type Suit uint8

// The suits.
const (
	Spades Suit = iota
	Hearts
	Diamonds
	Clubs
)

// Card is a rank and a suit. The zero Card is no card, or one that is face down.
type Card uint8

// DeckSize is the number of cards in one deck.
const DeckSize = 52

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "SHDC"
)

var (
	rankNames = [...]string{"Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"}
	suitNames = [...]string{"spades", "hearts", "diamonds", "clubs"}

	codes, names = spellAll()
)

func spellAll() (codes, names [DeckSize + 1]string) {
	codes[0], names[0] = "??", "face-down card"
	for _, c := range Decks(1) {
		codes[c] = c.Rank().String() + string(suitLetters[c.Suit()])
		names[c] = c.Rank().Name() + " of " + suitNames[c.Suit()]
	}
	return codes, names
}

// New returns the card of a rank and suit.
func New(r Rank, s Suit) Card { return Card(uint8(s)*13 + uint8(r)) }

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank((c-1)%13 + 1) }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit((c - 1) / 13) }

// String writes rank then suit: "TD".
func (c Card) String() string { return codes[c] }

// Name is the card as it is spoken: "10 of diamonds".
func (c Card) Name() string { return names[c] }

// String is the rank's letter: "T".
func (r Rank) String() string { return rankLetters[r-1 : r] }

// Name is the rank as it is spoken: "10", "Jack".
func (r Rank) Name() string { return rankNames[r-1] }

// Parse reads a card as String writes it.
func Parse(code string) (Card, error) {
	for c := Card(1); c <= DeckSize; c++ {
		if strings.EqualFold(code, codes[c]) {
			return c, nil
		}
	}
	return 0, fmt.Errorf("%q is not a card", code)
}

// List reads cards separated by spaces. It is for cards written in the source, and panics
// on a mistake.
func List(codes string) []Card {
	var list []Card
	for code := range strings.FieldsSeq(codes) {
		c, err := Parse(code)
		if err != nil {
			panic(err)
		}
		list = append(list, c)
	}
	return list
}

// Decks returns n decks, in order.
func Decks(n int) []Card {
	all := make([]Card, 0, n*DeckSize)
	for range n {
		for c := Card(1); c <= DeckSize; c++ {
			all = append(all, c)
		}
	}
	return all
}
