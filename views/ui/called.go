package ui

import (
	"context"
	"strconv"
	"strings"

	"slapjack/game/phrase"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/locale"
)

// standIns has the names that the site gives, without their digits. They are English where
// programs read them, and no player can take one.
var standIns = map[string]phrase.Message{
	"Player ": "Player {Number}", "Guest #": "Guest #{Number}", "Free seat": "Free seat", "Someone who has gone": "Someone who has gone",
	"Easy bot": "Easy bot", "Medium bot": "Medium bot", "Hard bot": "Hard bot",
	"Easy bot ": "Easy bot {Number}", "Medium bot ": "Medium bot {Number}", "Hard bot ": "Hard bot {Number}",
	table.DeletedName: "a deleted player", table.DeletedName + " (#": "a deleted player (#{Number})", store.PrivateName: "a private player",
}

// Called is a name as the reader sees it: a player's own as it is, and one that the site gave in the reader's language.
func Called(ctx context.Context, name string) string {
	if Reader(ctx).Speaks() == locale.English {
		return name
	}
	stem := strings.TrimRight(name, "0123456789)")
	standIn, given := standIns[stem]
	number := strings.TrimSuffix(name[len(stem):], ")")
	if _, err := strconv.Atoi(number); given && (err == nil) == strings.Contains(string(standIn), "{") {
		return T(ctx, standIn, number)
	}
	return name
}
