package cards

import "math/rand/v2"

// Shuffler is a game's source of chance. It takes only raw ChaCha8 output from the
// standard library, whose other methods may change, so stored games replay for good.
type Shuffler struct {
	stream rand.ChaCha8
}

// NewShuffler returns the shuffler that a seed decides.
func NewShuffler(seed [32]byte) *Shuffler {
	s := &Shuffler{}
	s.stream.Seed(seed)
	return s
}

// Below draws a number from 0 to n-1, each equally likely.
func (s *Shuffler) Below(n int) int {
	bound := uint64(n)
	// The lowest 2^64 mod n values are drawn again, or small results would be favoured.
	surplus := -bound % bound
	for {
		v := s.stream.Uint64()
		if v >= surplus {
			return int(v % bound)
		}
	}
}

// Shuffle puts the cards in a random order, by Fisher-Yates.
func (s *Shuffler) Shuffle(cards []Card) {
	for i := len(cards) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		cards[i], cards[j] = cards[j], cards[i]
	}
}
