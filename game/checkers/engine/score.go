package engine

// Score is in hundredths of a man, for the side to move.
type Score int32

const (
	// Man is what one uncrowned piece is worth.
	Man Score = 100
	// Sure is below the score of any forced win that the engine finds, and above every estimate.
	Sure Score = 4000
	// wonEnding is the score of a solved ending that is won. Each ply on the way to it costs one.
	wonEnding Score = 5000
	// won is the score of a win on the spot. Each ply that it takes costs one.
	won      Score = 30_000
	infinite       = won + 1
)

// Decided tells whether the search saw the end of the game, and how many plies away.
func (s Score) Decided() (plies int, ok bool) {
	plies = int(won - max(s, -s))
	return plies, plies <= 2*maxPly
}

func (s Score) decided() bool {
	_, ok := s.Decided()
	return ok
}

// sure tells a forced win or loss from an estimate.
func (s Score) sure() bool { return max(s, -s) >= Sure }
