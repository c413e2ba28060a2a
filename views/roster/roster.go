// Package roster is the page that shows how a class list was read. It is not for use outside this module.
package roster

import (
	_ "embed"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/public"
)

//go:embed roster.css
var css []byte

var styles = public.Styles("roster", css)

// Path is the route that a list is posted to.
const Path = "/roster"

// Encodings is what a file that is not Unicode can be read as, by the names that browsers use.
var Encodings = []game.Value{
	{Name: "windows-1252", Label: "Western European (Windows)"},
	{Name: "macintosh", Label: "Western European (Mac)"},
	{Name: "windows-1250", Label: "Central European (Windows)"},
	{Name: "iso-8859-2", Label: "Central European (ISO)"},
	{Name: "windows-1257", Label: "Baltic"},
	{Name: "windows-1254", Label: "Turkish"},
	{Name: "windows-1253", Label: "Greek"},
	{Name: "windows-1251", Label: "Cyrillic"},
	{Name: "windows-1256", Label: "Arabic"},
	{Name: "windows-1255", Label: "Hebrew"},
	{Name: "gbk", Label: "Chinese (simplified)"},
	{Name: "big5", Label: "Chinese (traditional)"},
	{Name: "shift_jis", Label: "Japanese"},
	{Name: "euc-kr", Label: "Korean"},
}

// Roster is a list as it was read.
type Roster struct {
	// Group is the public id of the class that the pupils are for. Without one, ClassName is a new class's.
	Group, ClassName string
	// File is the list, for the form to send back with other choices.
	File string
	// Encoding is empty for a file that is Unicode, and Sheet for one that is no workbook.
	Encoding, Sheet string
	Sheets          []string

	Rows  []Row
	Width int
	// Columns are those of a name, in its order.
	Columns []int
	Names   []string
	Ask     phrase.Message

	// Fault is why the list could not be read, and Pasted what was typed.
	Fault  phrase.Message
	Pasted string
}

// Row is a line of the list. Its Name is empty if it is left out.
type Row struct {
	Line  int
	Cells []string
	Name  string
}
