package memory

import (
	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// deckChoice changes only what the cards show: each rank stands for one picture.
var deckChoice = game.Choice{
	Name: "deck", Label: "Deck", Default: "cards",
	Values:   []game.Value{{Name: "cards", Label: "Playing cards"}, {Name: "pictures", Label: "Pictures"}},
	Suggests: map[string]map[string]string{"pictures": {boardSize.Name: "12"}},
}

// HasPictures tells whether a game is played with the picture deck.
func HasPictures(o game.Options) bool { return deckChoice.In(o) == "pictures" }

// Said is a card's name in the game's deck.
func Said(o game.Options, c cards.Card) phrase.Message {
	if HasPictures(o) {
		return phrase.Say("picture." + c.Rank().String())
	}
	return c.Said()
}
