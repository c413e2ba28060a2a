package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"slapjack/game/phrase"
	"slapjack/store/identity"
)

// Reading is one way to read a table.
type Reading struct {
	Table Table
	// Columns are joined for a name, in this order. There are none where the reader cannot tell.
	Columns []int
	// Names has one for each row of the table, or an empty one for a row that is left out.
	Names []string
	// Ask is what the reader is not sure of, if anything.
	Ask phrase.Message

	// heading is the row of headings, and below the index of the first row after it.
	heading Row
	below   int
}

// Pupils lists the names, first name first.
func (r *Reading) Pupils() []string {
	return slices.DeleteFunc(slices.Clone(r.Names), func(name string) bool { return name == "" })
}

func (r *Reading) ask(question phrase.Message) { r.Ask = r.Ask.Or(question) }

const errNoNames identity.InputError = "There are no names in that. Type one on each line, or choose a file."

// Read finds a table's names. If columns are given, it joins those and does not choose for itself.
func Read(t Table, columns []int) (*Reading, error) {
	r := &Reading{Table: t}
	at, headed := findHeading(t)
	if headed {
		r.heading, r.below = t[at], at+1
	}
	switch {
	case len(t) == r.below:
		return nil, errNoNames
	case len(columns) > 0:
		r.Columns = columns
	case headed:
		r.chooseByHeading()
	case len(t) == 1 && len(t[0].filled()) > 1:
		r.readAcross()
	default:
		r.chooseByContents()
	}
	r.checkAbove()
	r.readNames()
	found := len(r.Pupils())
	switch {
	case found == 0 && r.Ask.IsZero():
		return nil, errNoNames
	case found > MostNames:
		return nil, identity.InputError("That list has {Names} names, and the limit is {Most} at once. Split it.").With(found, MostNames)
	default:
		return r, nil
	}
}

func whichColumns() phrase.Message { return phrase.Of("Which columns have the pupils’ names?") }

func (r *Reading) chooseByHeading() {
	first, firstClear := r.only(firstName)
	last, lastClear := r.only(lastName)
	whole, wholeClear := r.only(wholeName)
	reversed, _ := r.only(lastThenFirst)
	named, _ := r.only(pupil)
	switch {
	case !firstClear || !lastClear || !wholeClear:
	case first != nil && last != nil:
		r.Columns = slices.Concat(first, last, columnsOf(r.heading, secondLastName))
	// Beside one half of a name, a column headed "Name" is the other half, unless it has that half in it.
	case first != nil && whole != nil && !r.contains(whole[0], first[0]):
		r.Columns = slices.Concat(first, whole)
	case last != nil && whole != nil && !r.contains(whole[0], last[0]):
		r.Columns = slices.Concat(whole, last)
	case whole != nil:
		r.Columns = whole
	case reversed != nil:
		r.Columns = reversed
	case named != nil:
		r.Columns = named
	default:
		r.Columns = first
	}
	if r.Columns == nil {
		r.ask(whichColumns())
	}
}

// only returns the column with a heading, if there is one. Of several it takes the first that is filled in
// furthest, unless two are headed alike, as a pupil's and a parent's may be.
func (r *Reading) only(h heading) (column []int, sure bool) {
	columns := columnsOf(r.heading, h)
	if len(columns) < 2 {
		return columns, true
	}
	filled := func(column int) int {
		return len(slices.DeleteFunc(slices.Clone(r.Table), func(row Row) bool { return row.cell(column) == "" }))
	}
	fullest := slices.MaxFunc(columns, func(a, b int) int { return filled(a) - filled(b) })
	return []int{fullest}, !strings.EqualFold(r.heading.cell(columns[0]), r.heading.cell(columns[1]))
}

// contains tells whether most cells of a column have those of another in them.
func (r *Reading) contains(column, part int) bool {
	rows := r.Table[r.below:]
	having := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool {
		return row.cell(part) == "" || !strings.Contains(row.cell(column), row.cell(part))
	})
	return 2*len(having) > len(rows)
}

// chooseByContents takes the one column that is not numbers, classes or e-mail addresses.
func (r *Reading) chooseByContents() {
	rows := slices.DeleteFunc(slices.Clone(r.Table), isTitle)
	wordy := wordyColumns(rows)
	switch {
	case rows.Width() <= 1:
		r.Columns = []int{0}
	// Words above a column of numbers are headings that the reader does not know.
	case len(wordy) == 1 && slices.Equal(wordyColumns(rows[:1]), wordy):
		r.Columns = wordy
	default:
		r.ask(whichColumns())
	}
}

// readAcross takes a single line for a list in itself.
func (r *Reading) readAcross() {
	line, cells := r.Table[0].Line, r.Table[0].filled()
	if slices.ContainsFunc(cells, figure.MatchString) {
		r.chooseByContents()
		return
	}
	if slices.ContainsFunc(cells, func(cell string) bool { return !strings.Contains(cell, " ") }) {
		r.ask(phrase.Of("Is this one pupil, or several? For one, tick the columns of the name. For several, put each on a line of its own."))
		return
	}
	r.Table, r.Columns = nil, []int{0}
	for _, cell := range cells {
		r.Table = append(r.Table, Row{line, []string{cell}})
	}
}

// checkAbove asks about a row above the headings that may be a pupil. One that an empty line sets apart is a title.
func (r *Reading) checkAbove() {
	if r.below < 2 {
		return
	}
	above := r.Table[:r.below-1]
	last := above[len(above)-1]
	if !onlyTitles(above, len(r.heading.filled())) && last.Line+1 == r.heading.Line && !isHeading(r.Table, len(above)-1) {
		r.ask(leftOut(last))
	}
}

func leftOut(row Row) phrase.Message {
	return phrase.Of("Line {Number} is left out. Is it a pupil?", row.Line)
}

var (
	// notAPupil has the rows that gradebooks add.
	notAPupil = regexp.MustCompile(`(?i)^(points possible|test student|(class |overall )?average|totals?|summe?|gesamt|durchschnitt|promedio|end of report)(:.*| \d+)?$`)
	grownUp   = regexp.MustCompile(`(?i)teacher|parent|guardian|admin|staff|aide|lehr|profesor|docente`) //nolint:misspell // Spanish
)

func (r *Reading) readNames() {
	r.Names = make([]string, len(r.Table))
	roles, begun := columnsOf(r.heading, role), false
	for i := r.below; i < len(r.Table) && r.Columns != nil; i++ {
		row := r.Table[i]
		name := r.nameIn(row)
		switch {
		case slices.EqualFunc(row.Cells, r.heading.Cells, strings.EqualFold), notAPupil.MatchString(name), notAPupil.MatchString(row.Cells[0]):
		case !begun && (isTitle(row) || name == ""): // a second line of titles or headings
		case isTitle(row), strong(row), !strings.ContainsFunc(name, isSign), roles != nil && grownUp.MatchString(row.cell(roles[0])):
			r.ask(leftOut(row))
		default:
			r.Names[i], begun = name, true
			r.checkRow(row)
		}
	}
}

func isSign(letter rune) bool { return unicode.IsLetter(letter) || unicode.Is(unicode.So, letter) }

// checkRow asks about a pupil whose name may have been read wrongly.
func (r *Reading) checkRow(row Row) {
	cell := row.cell(r.Columns[0])
	switch {
	case cell == "":
		r.ask(phrase.Of("Is line {Number} one pupil’s name?", row.Line))
	case len(r.Columns) > 1:
	case headingOf(r.heading, r.Columns[0]) == lastThenFirst && !strings.Contains(cell, ","):
		r.ask(phrase.Of("These names seem to have the last name first. Turn them round below, so that pupils are called by their first."))
	case len(row.Cells) == 1 && (strings.Count(cell, ",") > 1 || strings.ContainsAny(cell, ";|@")), headingOf(row, r.Columns[0]) == pupil:
		r.ask(phrase.Of("Is line {Number} one pupil’s name?", row.Line))
	}
}

var suffix = regexp.MustCompile(`(?i)^(jr|sr|ii|iii|iv)\.?$`)

// nameIn turns "Voss, Ida" round.
func (r *Reading) nameIn(row Row) string {
	var parts []string
	for _, column := range r.Columns {
		parts = append(parts, unnumbered(row.cell(column)))
	}
	last, first, _ := strings.Cut(parts[0], ",")
	first = strings.TrimSpace(first)
	if len(parts) == 1 && first != "" && !strings.Contains(first, ",") && !suffix.MatchString(first) {
		parts = []string{first, last}
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
