package sheet

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"slapjack/store/identity"
)

const errNotAList identity.InputError = "That is not a list. In the spreadsheet, choose Save as or Download, and then .xlsx or CSV."

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// mailAddress follows a name in a list of recipients.
	mailAddress = regexp.MustCompile(` ?<[^<>\s]+@[^<>\s]+>[;,]?`)
	// aside is a comment, a code fence, the rule under a Markdown heading, or Excel's note of the separator.
	aside = regexp.MustCompile(`(?i)^("?sep=.?"?|#\s.*|\x60{3}\w*|[-|:= ]{3,})$`)
)

// Split makes a table of text. Its separator is the one that gives it headings, or else the one that most rows have.
func Split(text string) (Table, error) {
	text = mailAddress.ReplaceAllString(lineEnds.Replace(text), "\n")
	if strings.ContainsRune(text, 0) {
		return nil, errNotAList
	}
	if strings.Count(text, "\n") > MostRows {
		return nil, tooManyRows()
	}
	lines := strings.Split(text, "\n")
	// No list has this separator, so each line is one cell.
	best, bestFit := splitAt(lines, '\x1f'), 0
	for _, separator := range "\t;|," {
		t := splitAt(lines, separator)
		fit := fitOf(t)
		if fit > bestFit {
			best, bestFit = t, fit
		}
	}
	return best, nil
}

// fitOf is 0 for a table whose separator is only in a few names, such as "Voss, Ida".
func fitOf(t Table) int {
	at, found := findHeading(t)
	if found && len(t[at].Cells) > 1 {
		return MostRows + len(t[at].Cells)
	}
	wide := len(slices.DeleteFunc(slices.Clone(t), func(r Row) bool { return len(r.Cells) < 2 }))
	if found && strong(t[at]) && !slices.ContainsFunc(t[at:], func(r Row) bool { return len(r.Cells) > 2 }) || 2*wide <= len(t) {
		return 0
	}
	return wide
}

func splitAt(lines []string, separator rune) (t Table) {
	for at := 0; at < len(lines); {
		cells, taken := firstRecord(lines[at:], separator)
		if !aside.MatchString(strings.TrimSpace(lines[at])) {
			t = t.with(at+1, cells)
		}
		at += taken
	}
	return t
}

// mostLinesInARow bounds the search for the end of a quoted cell.
const mostLinesInARow = 10

// firstRecord takes quotes that do not pair up as part of the text, so that they swallow no other row.
func firstRecord(lines []string, separator rune) (cells []string, taken int) {
	if strings.Contains(lines[0], `"`) {
		for taken = 1; taken <= min(len(lines), mostLinesInARow); taken++ {
			reader := csv.NewReader(strings.NewReader(strings.Trim(strings.Join(lines[:taken], "\n"), " ")))
			reader.Comma = separator
			reader.TrimLeadingSpace = separator != '\t'
			cells, err := reader.Read()
			if err == nil {
				return cells, taken
			}
		}
	}
	return strings.SplitN(lines[0], string(separator), MostColumns+1), 1
}
