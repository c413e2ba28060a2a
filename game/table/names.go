package table

import (
	"strconv"

	"slapjack/game"
)

// DeletedName is what a player is called after deleting their account.
const DeletedName = "a deleted player"

// GuestName is what a player without a name is called.
func GuestName(seat game.Seat) string { return "Player " + strconv.Itoa(int(seat)) }

// BotName is what a bot is called.
func BotName(level game.Level) string {
	for _, v := range game.BotLevel.Values {
		if v.Name == string(level) {
			return v.Label + " bot"
		}
	}
	return "Bot"
}

// NthBotName tells apart a table's bots of one level.
func NthBotName(level game.Level, n int) string {
	if n == 1 {
		return BotName(level)
	}
	return BotName(level) + " " + strconv.Itoa(n)
}
