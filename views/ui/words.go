package ui

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/a-h/templ"

	"slapjack/game"
	"slapjack/game/phrase"
)

// T is a sentence in the reader's language, with values as for phrase.Of.
func T(ctx context.Context, sentence phrase.Key, values ...any) string {
	return Reader(ctx).Speaks().Fill(sentence, values...)
}

// Word is a message in the reader's language.
func Word(ctx context.Context, m phrase.Message) string { return Reader(ctx).Speaks().Word(m) }

// Label is T for a field that holds English in a string.
func Label[S ~string](ctx context.Context, english S) string { return T(ctx, phrase.Key(english)) }

// Say words a message of the rules, for Sentence.
func Say(ctx context.Context, m phrase.Message) game.Text { return Reader(ctx).Speaks().Say(m) }

// Prose is T for a constant sentence with markup in it. A value may be a component, and any other is escaped.
func Prose(sentence phrase.Key, values ...any) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		markup := make([]any, len(values))
		for i, v := range values {
			switch v := v.(type) {
			case int:
				markup[i] = v
			case templ.Component:
				var html strings.Builder
				if err := v.Render(ctx, &html); err != nil {
					return err
				}
				markup[i] = html.String()
			default:
				markup[i] = templ.EscapeString(T(ctx, "{Value}", v))
			}
		}
		_, err := io.WriteString(w, T(ctx, sentence, markup...))
		return err
	})
}

var months = [...]phrase.Key{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"}

// Date is a day of the calendar.
func Date(t time.Time) phrase.Message {
	return phrase.Of("{Day} {Month} {Year} ## a date", t.Day(), months[t.Month()-1], t.Year())
}
