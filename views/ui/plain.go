package ui

import (
	"context"
	"io"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"slapjack/game/phrase"
)

// templ passes every text, and every number in an attribute, through fmt. What each move
// draws goes around that.

// Words is escaped text: @Words(s) writes what { s } does.
type Words string

// Render implements templ.Component.
func (s Words) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, templ.EscapeString(s))
	return err
}

// Digits writes a number for an attribute.
func Digits[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// Counted is a sentence about one number that each move draws. It keeps its wordings for small numbers.
type Counted struct {
	Sentence phrase.Key
	// worded has a *[keptCounts]string for each *locale.Language.
	worded sync.Map
}

const keptCounts = 128

// Of is T(ctx, c.Sentence, n).
func (c *Counted) Of(ctx context.Context, n int) string {
	l := Reader(ctx).Speaks()
	if n < 0 || n >= keptCounts {
		return l.Fill(c.Sentence, n)
	}
	kept, known := c.worded.Load(l)
	if !known {
		var all [keptCounts]string
		for i := range all {
			all[i] = l.Fill(c.Sentence, i)
		}
		kept, _ = c.worded.LoadOrStore(l, &all)
	}
	return kept.(*[keptCounts]string)[n]
}

// Markup is text from a catalogue, which is written as it is.
type Markup string

// Render implements templ.Component.
func (s Markup) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, string(s))
	return err
}
