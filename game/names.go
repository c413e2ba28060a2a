package game

import "slapjack/game/phrase"

// What the site calls those who have no name to show.
var (
	FreeSeatName = phrase.Of("Free seat")
	DeletedName  = phrase.Of("a deleted player")
	PrivateName  = phrase.Of("a private player")
	goneName     = phrase.Of("Someone who has gone")
)

// Nameless is what a player without a name is called.
func Nameless(number int) phrase.Message { return phrase.Of("Player {Number}", number) }

var botNames = map[Level]struct{ first, other phrase.Key }{
	Easy:   {"Easy bot", "Easy bot {Number}"},
	Medium: {"Medium bot", "Medium bot {Number}"},
	Hard:   {"Hard bot", "Hard bot {Number}"},
}

// BotName is what a table's nth bot of a level is called, counting from 1.
func BotName(level Level, nth int) phrase.Message {
	if nth == 1 {
		return phrase.Of(botNames[level].first)
	}
	return phrase.Of(botNames[level].other, nth)
}

// Called is what a line of the standings is called.
func (s Standing) Called() phrase.Message {
	if s.Private {
		return PrivateName
	}
	return phrase.Literal(s.Name).Or(goneName)
}
