package race

import (
	"strings"

	"slapjack/game"
	"slapjack/game/phrase"
)

// Timing is Times in English. Unless empty, it starts with a space.
//
// Deprecated: Use Times.
func (f Finish) Timing() game.Text {
	return game.Text(strings.TrimSuffix(" "+phrase.English.Word(f.Times()), " "))
}
