package ui

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/locale"
)

// standIns has the names that the site gives, without their digits. They are English where
// programs read them, and no player can take one.
var standIns = map[string]*Counted{
	"Player ":                 {Sentence: "Player {Number}"},
	"Guest #":                 {Sentence: "Guest #{Number}"},
	"Free seat":               {Sentence: "Free seat"},
	"Someone who has gone":    {Sentence: "Someone who has gone"},
	"Easy bot":                {Sentence: "Easy bot"},
	"Medium bot":              {Sentence: "Medium bot"},
	"Hard bot":                {Sentence: "Hard bot"},
	"Easy bot ":               {Sentence: "Easy bot {Number}"},
	"Medium bot ":             {Sentence: "Medium bot {Number}"},
	"Hard bot ":               {Sentence: "Hard bot {Number}"},
	table.DeletedName:         {Sentence: "a deleted player"},
	table.DeletedName + " (#": {Sentence: "a deleted player (#{Number})"},
	store.PrivateName:         {Sentence: "a private player"},
}

// Called is a name as the reader sees it: a player's own as it is, and one that the site gave in the reader's language.
func Called(ctx context.Context, name string) string {
	if Reader(ctx).Speaks() == locale.English {
		return name
	}
	digits := strings.IndexAny(name, "0123456789")
	if digits < 0 {
		digits = len(name)
	}
	standIn, given := standIns[name[:digits]]
	if !given {
		return name
	}
	number, err := strconv.Atoi(cmp.Or(strings.TrimSuffix(name[digits:], ")"), "0"))
	if err != nil {
		return name
	}
	return standIn.Of(ctx, number)
}
