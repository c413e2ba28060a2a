package blackjack

import (
	"slapjack/game"
	"slapjack/game/cards"
)

// HiLo is what a card adds to the running count.
func HiLo(r cards.Rank) int {
	switch {
	case r == cards.Ace || r >= cards.Ten:
		return -1
	case r <= 6:
		return 1
	default:
		return 0
	}
}

// Count is the Hi-Lo count of the cards shown since the shuffle.
type Count struct {
	Running int
	Unseen  int
}

// DecksLeft is the unseen cards, in decks.
func (c Count) DecksLeft() float64 { return float64(c.Unseen) / cards.DeckSize }

// True is the running count for each deck left.
func (c Count) True() float64 { return float64(c.Running) / c.DecksLeft() }

// See counts one more card.
func (c *Count) See(card cards.Card) {
	c.Running += HiLo(card.Rank())
	c.Unseen--
}

// shoe never runs out in a round. One deck has at least 27 cards left, worth at least 105,
// and two hands and the dealer's hold at most 86.
type shoe struct {
	shuffler *cards.Shuffler
	cards    []cards.Card
	dealt    int
	count    Count
}

func newShoe(decks int, seed game.Seed) *shoe {
	s := &shoe{shuffler: cards.NewShuffler(seed), cards: cards.Decks(decks)}
	s.shuffle()
	return s
}

func (s *shoe) shuffle() {
	s.shuffler.Shuffle(s.cards)
	s.dealt, s.count = 0, Count{Unseen: len(s.cards)}
}

func (s *shoe) spent() bool {
	if len(s.cards) == cards.DeckSize {
		return s.dealt >= cards.DeckSize/2
	}
	return s.dealt >= len(s.cards)*3/4
}

func (s *shoe) faceDown() cards.Card {
	s.dealt++
	return s.cards[s.dealt-1]
}

func (s *shoe) faceUp() cards.Card {
	c := s.faceDown()
	s.count.See(c)
	return c
}
