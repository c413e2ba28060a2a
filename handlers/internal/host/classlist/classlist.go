// Package classlist finds the names in a list that was pasted, or saved by a spreadsheet.
package classlist

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"slapjack/store/identity"
)

// MostNames is the longest list.
const MostNames = 200

// mostLines leaves room for the empty rows that spreadsheets save.
const mostLines = 5000

// Row is a name as it was written, and its line, from 1. Name is empty in a row that has only other things.
type Row struct {
	Line int
	Name string
}

const errNotText identity.InputError = "That is not a text file. In the spreadsheet, choose Save as or Download, and then CSV."

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// mailAddress follows a name in a list of recipients.
var mailAddress = regexp.MustCompile(` ?<[^<>\s]+@[^<>\s]+>[;,]?`)

// Read takes a table with a heading for the names, and otherwise what looks like a name on each line.
func Read(text string) ([]Row, error) {
	text = lineEnds.Replace(text)
	if strings.ContainsRune(text, 0) {
		return nil, errNotText
	}
	if strings.Count(text, "\n") > mostLines {
		return nil, identity.InputError("That has over {Lines} lines, and the limit is {Most} names at once. Split it.").With(mostLines, MostNames)
	}
	text = mailAddress.ReplaceAllString(text, "\n")
	var most, table []record
	for _, separator := range "\t;,|" {
		records := split(text, separator)
		for i, r := range records[:min(len(records), mostTitleRows)] {
			// A title such as "Students" gives way to a heading below it.
			if nameColumns(r.cells) != nil && (table == nil || r.width() > table[0].width() || table[0].width() == 1 && r.line > table[0].line) {
				table = records[i:]
			}
		}
		if most == nil || cells(records) > cells(most) {
			most = records
		}
	}
	if table != nil {
		return counted(underHeading(table[0], table[1:]))
	}
	return counted(unheaded(most))
}

// ReadPlain takes each line that is not blank for a name.
func ReadPlain(text string) ([]Row, error) {
	var rows []Row
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if line != "" {
			rows = append(rows, Row{i + 1, line})
		}
	}
	return counted(rows)
}

func counted(rows []Row) ([]Row, error) {
	switch {
	case len(rows) == 0:
		return nil, identity.InputError("There are no names in that. Type one on each line, or choose a CSV file.")
	case len(rows) > MostNames:
		return nil, identity.InputError("That list has {Names} names, and the limit is {Most} at once. Split it.").With(len(rows), MostNames)
	default:
		return rows, nil
	}
}

type record struct {
	line  int
	cells []string
}

// width counts the cells that are not empty.
func (r record) width() int {
	return len(slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" }))
}

var aside = regexp.MustCompile(`(?i)^(sep=.?|#\s.*|\x60{3}\w*)$`)

// split leaves out empty rows, comments, code fences and Excel's note of the separator.
func split(text string, separator rune) (records []record) {
	lines := strings.Split(text, "\n")
	for at := 0; at < len(lines); {
		cells, taken := firstRecord(lines[at:], separator)
		for i, cell := range cells {
			cells[i] = strings.Trim(strings.Join(strings.Fields(cell), " "), ",; ")
		}
		if strings.Join(cells, "") != "" && !aside.MatchString(cells[0]) {
			records = append(records, record{at + 1, cells})
		}
		at += taken
	}
	return records
}

// mostLinesInARow bounds the search for the end of a quoted cell.
const mostLinesInARow = 10

// firstRecord takes quotes that do not pair up as part of the text, so that they swallow no other row.
func firstRecord(lines []string, separator rune) (cells []string, taken int) {
	if strings.Contains(lines[0], `"`) {
		for taken = 1; taken <= min(len(lines), mostLinesInARow); taken++ {
			reader := csv.NewReader(strings.NewReader(strings.Join(lines[:taken], "\n")))
			reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
			if cells, err := reader.Read(); err == nil {
				return cells, taken
			}
		}
	}
	return strings.Split(lines[0], string(separator)), 1
}

func cells(records []record) (n int) {
	for _, r := range records {
		n += len(r.cells)
	}
	return n
}

// The headings of columns, without their spaces and punctuation.
var (
	firstName = regexp.MustCompile(`^(student|pupil|legal|preferred)*(first|firstname|givenname|forename|vorname|prénom|nombre)$`)
	lastName  = regexp.MustCompile(`^(student|pupil|legal|preferred)*(last|lastname|lastinitial|surname|familyname|nachname|familienname|nom|(primer)?apellidos?)$`)
	wholeName = regexp.MustCompile(`^((students?|pupils?|players?|full|display)?names?|students?|pupils?|players?|schüler(in|innen)?|alumn[oa]s?|nombrecompleto)$`)
	nickname  = regexp.MustCompile(`^(username|nickname|benutzername|usuario)$`)
)

// nameColumns returns those to join for a name, if the cells are headings. One that ends in a
// colon labels what is beside it.
func nameColumns(headings []string) []int {
	find := func(heading *regexp.Regexp) int {
		return slices.IndexFunc(headings, func(cell string) bool {
			letters := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
			return heading.MatchString(strings.Join(letters, "")) && (!strings.HasSuffix(cell, ":") || len(headings) == 1)
		})
	}
	first := find(firstName)
	last := find(lastName)
	whole := find(wholeName)
	// Beside a first name, a bare "Name" is the last one.
	if first >= 0 && last < 0 && whole >= 0 && strings.EqualFold(headings[whole], "name") {
		last = whole
	}
	for _, columns := range [][]int{{first, last}, {whole}, {first}, {find(nickname)}, {last}} {
		if !slices.Contains(columns, -1) {
			return columns
		}
	}
	return nil
}

// mostTitleRows is how far down a heading is looked for.
const mostTitleRows = 10

func underHeading(heading record, records []record) (rows []Row) {
	columns := nameColumns(heading.cells)
	for _, r := range records {
		var parts []string
		for _, column := range columns {
			if column < len(r.cells) {
				parts = append(parts, r.cells[column])
			}
		}
		if !slices.Equal(r.cells, heading.cells) {
			rows = append(rows, Row{r.line, strings.TrimSpace(strings.Join(parts, " "))})
		}
	}
	return rows
}

var (
	numbering = regexp.MustCompile(`^(\d+[.)]|[-*•])\s+`)
	notAName  = regexp.MustCompile(`[\d@]`)
)

// unheaded joins the cells of each row, less numbers, classes and e-mail addresses where it has
// anything else. A lone row of three or more is a list in itself.
func unheaded(records []record) (rows []Row) {
	if len(records) == 1 && len(records[0].cells) >= 3 {
		for _, cell := range slices.DeleteFunc(records[0].cells, func(cell string) bool { return cell == "" }) {
			rows = append(rows, Row{records[0].line, cell})
		}
		return rows
	}
	for _, r := range records {
		r.cells[0] = numbering.ReplaceAllString(r.cells[0], "")
		parts := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" || notAName.MatchString(cell) })
		if len(parts) == 0 {
			parts = r.cells
		}
		rows = append(rows, Row{r.line, strings.TrimSpace(strings.Join(parts, " "))})
	}
	return rows
}
