package cards

import "slapjack/game/phrase"

// Said is the card's name as part of a message.
func (c Card) Said() phrase.Message {
	return phrase.Say("card", phrase.Part("Rank", c.Rank().Said()), phrase.Part("Suit", phrase.Say("suit."+c.String()[1:])))
}

// Said is the rank's name as part of a message.
func (r Rank) Said() phrase.Message { return phrase.Say("rank." + r.String()) }
