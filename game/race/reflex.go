package race

import (
	"time"

	"slapjack/game"
)

// Sight is how easy the reason to slap a card is to see.
type Sight int

// The sights, from no reason at all to the hardest one.
const (
	Nothing Sight = iota
	Obvious       // the top card alone
	Pair          // the top two cards
	Subtle        // the top three cards
)

type reflexes struct {
	fastest, slowest int // milliseconds
	miss, blunder    float64
}

var reflexesByLevel = map[game.Level]reflexes{
	game.Easy:   {fastest: 700, slowest: 1400, miss: 0.25, blunder: 0.04},
	game.Medium: {fastest: 350, slowest: 650, miss: 0.10, blunder: 0.02},
	game.Hard:   {fastest: 240, slowest: 420, miss: 0.03, blunder: 0.005},
}

// React decides whether a bot slaps a card, and after how long.
func React(me game.Mind, sight Sight) (time.Duration, bool) {
	r := reflexesByLevel[me.Level]
	if sight == Nothing {
		return me.Between(r.fastest, r.slowest), me.Chance(r.blunder)
	}
	// Each sight draws from its own three fifths of the level's range.
	fifth := (r.slowest - r.fastest) / 5
	from := r.fastest + fifth*int(sight-Obvious)
	return me.Between(from, from+3*fifth), !me.Chance(r.miss)
}
