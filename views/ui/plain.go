package ui

import (
	"context"
	"io"
	"strconv"

	"github.com/a-h/templ"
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
