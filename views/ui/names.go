package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/store"
	"slapjack/views/locale"
)

// SeatName is what a seat of a finished game is called.
func SeatName(g store.Game, seat game.Seat) string {
	s := g.Seats[seat-1]
	if level, bot := s.Bot(); bot {
		return table.NthBotName(level, len(slices.DeleteFunc(slices.Clone(g.Seats[:seat]), func(o store.Seat) bool { return o.ID != s.ID })))
	}
	return PlayerName(s.Player, cmp.Or(s.Alias, table.GuestName(cmp.Or(game.Seat(s.Number), seat))))
}

// PlayerName is what a player, a bot or someone who is gone is called.
func PlayerName(p store.Player, nameless string) string {
	if level, bot := p.Bot(); bot {
		return table.BotName(level)
	}
	if p.Deleted {
		return table.DeletedName
	}
	return cmp.Or(p.Name, nameless)
}

// ListedName is PlayerName for a list, in which those without a name must be told apart.
func ListedName(p store.Player) string {
	if p.Deleted {
		return fmt.Sprintf("%s (#%d)", table.DeletedName, p.ID)
	}
	return PlayerName(p, fmt.Sprint("Guest #", p.ID))
}

// Rivals names everyone but one seat of a finished game, as plain text.
func Rivals(g store.Game, me game.Seat) string {
	var names []string
	for i := range g.Seats {
		if seat := game.Seat(i + 1); seat != me {
			names = append(names, SeatName(g, seat))
		}
	}
	return strings.Join(names, ", ")
}

// Reason says how a finished game ended, as plain English for files.
func Reason(g store.Game) string {
	return locale.English.Say(g.Why).Fill(func(s game.Seat) string { return SeatName(g, s) })
}

// StandingName is what a line of an evening's standings is called.
func StandingName(s game.Standing) string { return cmp.Or(s.Name, "Someone who has gone") }
