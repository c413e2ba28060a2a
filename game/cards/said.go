package cards

import "slapjack/game/phrase"

// Said is the card's name as part of a message.
func (c Card) Said() phrase.Message {
	return phrase.Say("card", phrase.Part("Rank", phrase.Say("rank."+c.Rank().String())), phrase.Part("Suit", phrase.Say("suit."+c.String()[1:])))
}
