package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// heading is what a cell at the top of a column says that the column has.
type heading int

const (
	unknown heading = iota
	firstName
	lastName
	secondLastName
	wholeName
	// lastThenFirst is a whole name in that order.
	lastThenFirst
	// pupil is a word for the person, which can also be someone's surname.
	pupil
	role
	// other is known, and is no name.
	other
)

const whose = `^(students?|pupils?|players?|childs?|learners?|legal|preferred|schueler|schuler)*`
const ofWhom = `(of(the)?(student|pupil|child)|del?(la)?(alumn[oa]a?|estudiante))?$`

// The headings, in lower case and without spaces, accents or punctuation.
var headings = []struct {
	heading
	*regexp.Regexp
}{
	{firstName, regexp.MustCompile(whose + `(first|f(irst)?names?|givennames?|forenames?|christianname|vornamen?|rufname|prenom|nombres?|primernombre|imie|voornaam|nome)` + ofWhom)},
	{secondLastName, regexp.MustCompile(`^(segundoapellido|apellido2|2oapellido|apellidomaterno)$`)},
	{lastName, regexp.MustCompile(whose + `(last|l(ast)?names?|lastinitial|surnames?|familynames?|nachname|familienname|zuname|langname|longname|nom(defamille)?|(primer|1er)?apellidos?(1|paterno)?|nazwisko|achternaam|cognome|sobrenome)` + ofWhom)},
	{lastThenFirst, regexp.MustCompile(whose + `(sortablename|(name)?(last(name)?|surname)(first(name)?|forename)|(nach)?name(und)?vorname|apellidosy?nombres?|nazwiskoi?imie|nom(et)?prenom)` + ofWhom)},
	{wholeName, regexp.MustCompile(whose + `((full|display)?names?|first(name)?(and)?last(name)?|nombres?y?apellidos?|nombrecompleto|vor(name)?(und)?nachname|imiei?nazwisko|nomcomplet|namen|naam)` + ofWhom)},
	{pupil, regexp.MustCompile(`^(students?|pupils?|players?|learners?|child(ren)?|schue?ler(in|innen)?|alumn[oa]s?(as?)?|alumnado|estudiantes?|eleves?|uczen|kind(er)?)$`)},
	{role, regexp.MustCompile(`^(role|rolle|rol|usertype)$`)},
	{other, regexp.MustCompile(`^(no?|nr|num(ber|mer|ero)?|lp|\w*id|\w*mail\w*|correo\w*|user(name)?|usuario|benutzername|login|passwor[dt]|contrasena|class|klasse|clase|curso|grupo|group|section|form|grade\w*|year\w*|marks?|not[ae]s?|sexo?|gender|geschlecht|age|edad|alter|dob|\w*birth\w*|geburts\w*|fecha\w*|observaciones)$`)},
}

// remark is what a heading adds in brackets, such as "[Required]".
var remark = regexp.MustCompile(`\[[^\]]*\]|\([^)]*\)`)

// headingOf takes a cell that ends in a colon for a label of what is beside it, unless it is alone.
func headingOf(r Row, column int) heading {
	cell := r.cell(column)
	if len(cell) > 100 || strings.HasSuffix(cell, ":") && len(r.filled()) > 1 {
		return unknown
	}
	plain := strings.Map(func(letter rune) rune {
		if letter > unicode.MaxASCII && !unicode.IsLetter(letter) || letter <= unicode.MaxASCII && !unicode.IsLetter(letter) && !unicode.IsDigit(letter) {
			return -1
		}
		return unicode.ToLower(letter)
	}, norm.NFKD.String(remark.ReplaceAllString(cell, "")))
	for _, h := range headings {
		if h.MatchString(plain) {
			return h.heading
		}
	}
	return unknown
}

// columnsOf lists those of a row that have some headings.
func columnsOf(r Row, wanted ...heading) (columns []int) {
	for column := range r.Cells {
		if slices.Contains(wanted, headingOf(r, column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// strong is true of a row with a heading that is nobody's name.
func strong(r Row) bool { return len(columnsOf(r, firstName, lastName, wholeName, lastThenFirst)) > 0 }

// mostTitleRows is how far down the headings are looked for.
const mostTitleRows = 15

// findHeading returns the row of headings. One with a name's heading alone, such as "Students", gives way to the next.
func findHeading(t Table) (at int, found bool) {
	for i, r := range t[:min(len(t), mostTitleRows)] {
		if !isHeading(t, i) || found && (len(t[at].filled()) > 1 || !onlyTitles(t[at+1:i], len(r.filled()))) {
			continue
		}
		at, found = i, true
	}
	return at, found
}

// isHeading needs more of a word such as "Schüler", which may be a surname: no name above it, and none beside it.
func isHeading(t Table, at int) bool {
	r := t[at]
	if strong(r) {
		return true
	}
	named := columnsOf(r, pupil)
	if len(named) == 0 || !onlyTitles(t[:at], len(r.filled())) {
		return false
	}
	return len(r.filled()) == 1 || len(columnsOf(r, other, role)) > 0 || slices.Equal(wordyColumns(t[at+1:]), named)
}

// onlyTitles tells whether some rows are all plainly not part of a table of a width.
func onlyTitles(rows Table, width int) bool {
	return !slices.ContainsFunc(rows, func(r Row) bool { return len(r.filled()) >= width && !isTitle(r) })
}

var title = regexp.MustCompile(`(?i)^(class|klasse|clase|grade|year|period|curso|grupo|group|form|room|page|seite|página)\b.*\d` +
	`|\b(roster|register|klassenliste|namensliste|schülerliste|(class|student|pupil) list|list of|lista de|listado|export(ed)?|report|generated|printed|confidential)\b` +
	`|['’]s class\b|:( |$)|\d{4}[-/]\d`)

// isTitle is true of a row that is about the list, and is no part of it.
func isTitle(r Row) bool {
	filled := r.filled()
	return title.MatchString(filled[0]) && (len(filled) == 1 || strings.Contains(filled[0], ":"))
}

var (
	numbering = regexp.MustCompile(`^(\d+\s?[.)\-–]+\s*|\d+\s+|[-*•·▪◦]\s*)(\pL|")`)
	figure    = regexp.MustCompile(`[\d@]`)
)

// unnumbered takes the number or the bullet from the front of a line.
func unnumbered(cell string) string { return numbering.ReplaceAllString(cell, "$2") }

// wordyColumns lists those in which most cells could be names: they have a letter, and no digit or @.
func wordyColumns(t Table) (columns []int) {
	for column := range t.Width() {
		wordy, filled := 0, 0
		for _, r := range t {
			cell := unnumbered(r.cell(column))
			if cell != "" {
				filled++
			}
			if strings.ContainsFunc(cell, unicode.IsLetter) && !figure.MatchString(cell) {
				wordy++
			}
		}
		if 2*wordy > filled {
			columns = append(columns, column)
		}
	}
	return columns
}
