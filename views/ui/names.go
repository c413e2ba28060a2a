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
type Called phrase.Message

// Render implements templ.Component.
func (name Called) Render(ctx context.Context, w io.Writer) error {
	return writeBetween(w, "<bdi>", Word(ctx, phrase.Message(name)), "</bdi>")
}

// writeBetween escapes text, and puts markup around it. It is for the smallest things that
// every move draws, since it costs a fraction of a template.
func writeBetween(w io.Writer, before, text, after string) error {
	for _, html := range [...]string{before, templ.EscapeString(text), after} {
		if _, err := io.WriteString(w, html); err != nil {
			return err
		}
	}
	return nil
}

// Sentence writes a Text with its names and the reader's keys.
func Sentence(text game.Text, name func(game.Seat) phrase.Message) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) (err error) {
		for p := range text.Pieces() {
			switch {
			case p.Seat != game.Nobody:
				err = Called(name(p.Seat)).Render(ctx, w)
			case p.Key != "":
				err = Key(p.Key).Render(ctx, w)
			default:
				_, err = io.WriteString(w, templ.EscapeString(p.Words))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// Name is Called for a name that someone has chosen.
func Name(name string) templ.Component { return Called(phrase.Literal(name)) }

// Names lists some names, with "and" before the last.
func Names(names ...phrase.Message) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		var parts []phrase.Message
		for _, name := range names {
			var html strings.Builder
			if err := Called(name).Render(ctx, &html); err != nil {
				return err
			}
			parts = append(parts, phrase.Literal(html.String()))
		}
		_, err := io.WriteString(w, Word(ctx, phrase.List(parts...)))
		return err
	})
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
