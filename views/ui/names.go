package ui

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/locale"
)

// Called shows what someone is called, isolated so that a name written right to left cannot reorder
// what is around it.
func Called(name phrase.Message) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		_, err := io.WriteString(w, isolated(ctx, name))
		return err
	})
}

// Name is Called for a name that someone has chosen.
func Name(name string) templ.Component { return Called(phrase.Literal(name)) }

// Names lists some names, with "and" before the last.
func Names(names ...phrase.Message) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		var parts []phrase.Message
		for _, name := range names {
			parts = append(parts, phrase.Literal(isolated(ctx, name)))
		}
		_, err := io.WriteString(w, Word(ctx, phrase.List(parts...)))
		return err
	})
}

func isolated(ctx context.Context, name phrase.Message) string {
	return "<bdi>" + templ.EscapeString(Word(ctx, name)) + "</bdi>"
}

// SeatName is what a seat of a finished game is called.
func SeatName(g store.Game, seat game.Seat) phrase.Message {
	s := g.Seats[seat-1]
	level, bot := s.Bot()
	if bot {
		alike := slices.DeleteFunc(slices.Clone(g.Seats[:seat]), func(other store.Seat) bool { return other.ID != s.ID })
		return game.BotName(level, len(alike))
	}
	return s.Called().Or(phrase.Literal(s.Alias)).Or(game.Nameless(cmp.Or(s.Number, int(seat))))
}

// ListedName is what a player is called away from any table.
func ListedName(p store.Player) phrase.Message {
	return p.Called().Or(game.Nameless(p.Number))
}

// Rivals names everyone but one seat of a finished game, as plain English for files.
func Rivals(g store.Game, me game.Seat) string {
	var names []string
	for i := range g.Seats {
		seat := game.Seat(i + 1)
		if seat != me {
			names = append(names, SeatName(g, seat).String())
		}
	}
	return strings.Join(names, ", ")
}

// Reason says how a finished game ended, as plain English for files.
func Reason(g store.Game) string {
	return locale.English.Say(g.Why).Fill(func(s game.Seat) string { return SeatName(g, s).String() })
}
