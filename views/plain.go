package views

import (
	"context"
	"io"
	"strconv"

	"github.com/a-h/templ"
)

// templ passes every text, and every number in an attribute, through fmt. What each move
// draws goes around that.

// words is escaped text: @words(s) writes what { s } does.
type words string

func (s words) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, templ.EscapeString(s))
	return err
}

func digits[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }
