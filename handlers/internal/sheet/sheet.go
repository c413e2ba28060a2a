// Package sheet finds the pupils' names in a list that was pasted, or saved by a spreadsheet. Where it
// is not sure, it asks.
package sheet

import (
	"slices"
	"strings"

	"slapjack/store/identity"
)

// Limits on a list. Rows and columns leave room for the empty ones that spreadsheets save.
const (
	MostNames   = 200
	MostRows    = 5000
	MostColumns = 200
)

// Row is a line of a list that has something in it. Line counts from 1.
type Row struct {
	Line  int
	Cells []string
}

func (r Row) cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// filled lists the cells that are not empty.
func (r Row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" })
}

// Table is a list's rows, in order.
type Table []Row

// Width is the number of columns.
func (t Table) Width() (n int) {
	for _, r := range t {
		n = max(n, len(r.Cells))
	}
	return n
}

// with adds a row, tidied, unless it is empty.
func (t Table) with(line int, cells []string) Table {
	cells = cells[:min(len(cells), MostColumns)]
	for i, cell := range cells {
		cells[i] = strings.Trim(strings.Join(strings.Fields(invisible.Replace(cell)), " "), ",; ")
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return t
	}
	return append(t, Row{line, cells})
}

// invisible has what comes along when a list is copied from a page or a document.
var invisible = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u00ad", "", "\x1a", "")

func tooManyRows() error {
	return identity.InputError("That has over {Lines} lines, and the limit is {Most} names at once. Split it.").With(MostRows, MostNames)
}
