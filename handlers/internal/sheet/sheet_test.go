package sheet

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// read gives the names with "/" between them, and "?" at the end if the reader asks.
func read(text string) string {
	table, err := Split(text)
	if err != nil {
		return err.Error()
	}
	r, err := Read(table, nil)
	if err != nil {
		return err.Error()
	}
	if !r.Ask.IsZero() {
		return strings.Join(r.Pupils(), "/") + "?"
	}
	return strings.Join(r.Pupils(), "/")
}

func TestAListIsReadAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	for kind, file := range map[string]string{
		"typed":               "Zoë Ng\n\n  Bo   Li  \n",
		"with a title":        "Class 4B\nZoë Ng\nBo Li",
		"titles and heading":  "Owls\n\nNames\n1. Zoë Ng\n2) Bo Li",
		"fenced":              "```csv\nName,\nZoë Ng,\nBo Li,\n```",
		"Markdown":            "| Name | Age |\n|---|---|\n| Zoë Ng | 9 |\n| Bo Li | 8 |",
		"labels above":        "Name:,Mrs Hill,Class:,7B\nFirst name,Name\nZoë,Ng\nBo,Li\n",
		"Spanish, whole":      "Nº;Nombre y apellidos;Sexo;Observaciones\n1;Zoë Ng;M;TDAH\n2;Bo Li;H;",
		"Spanish, plural":     "Nombres,Apellidos\nZoë,Ng\nBo,Li",
		"Spanish, reversed":   "Apellidos y nombre;Curso\nNg, Zoë;4B\nLi, Bo;4B",
		"with passwords":      "First Name [Required],Last Name [Required],Password [Required]\nZoë,Ng,sunflower\nBo,Li,daisy",
		"a gradebook":         "Student,ID,Quiz 1\n,,Manual Posting\n    Points Possible,,10\n\"Ng, Zoë\",11,9\n\"Li, Bo\",12,8\n\"Student, Test\",13,",
		"a school's export":   "Legal Surname,Preferred Forename,Forename,Parent Name\nNg,,Zoë,Al Ng\nLi,Bobo,Bo,Cy Li\n",
		"whole beside a half": "Name,First name\nZoë Ng,Zoë\nBo Li,Bo",
		"name and surname":    "Name,Surname\nZoë,Ng\nBo,Li\nTotal: 2",
		"recipients":          "Zoë Ng <z@example.org>; Bo Li <b@example.org>",
		"Excel":               "sep=;\r\nNo;Student Name;Mark\r\n1;Zoë Ng;1,5\r\n;;\r\n2;Bo Li;2,0\r\n",
		"a title in a column": "Students,,\n\nLast name,First name,E-mail\nNg,Zoë,z@example.org\n\"Li\", \"Bo\",\n",
		"German":              "Name;Vorname\nNg;Zoë\nLi;Bo\n",
		"Polish":              "Lp.;Nazwisko;Imię\n1;Ng;Zoë\n2;Li;Bo\n",
		"a heading each page": "Name\nZoë Ng\nName\nBo Li\n",
		"last name first":     "Name\nNg, Zoë\nLi, Bo",
		"no heading":          "17,Zoë Ng,4B,z@example.org\n18,Bo Li,4B,b@example.org\n",
		"on one line":         "Zoë Ng, Bo Li,",
	} {
		if got := read(file); got != "Zoë Ng/Bo Li" {
			t.Errorf("%s: %s", kind, got)
		}
	}
}

func TestTheReaderAsksRatherThanGuesses(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"Ana;Torres;M;TDAH\nBo;Li;H;":                           "?",
		"Ida;Voss\nMax;Schüler\nMia;Holt":                       "?",
		"Max;Schüler\nMia;Holt":                                 "?",
		"Sorszám;Tanuló\n1;Ida Voss\n2;Mia Holt":                "?",
		"Surname,Class\nVoss,4B":                                "?",
		"First name,Surname,First name\nIda,Voss,Al":            "?",
		"Ida, Ben, Mia":                                         "?",
		"Ida Voss\nName\nMia Holt":                              "Mia Holt?",
		"Ida Voss\nSchüler\nMia Holt":                           "Ida Voss/Schüler/Mia Holt?",
		"Name,Age\nIda,9\n,8\nMia,9":                            "Ida/Mia?",
		"givenName,role\nIda,student\nAl,teacher":               "Ida?",
		"First name,Surname\n,Voss":                             "Voss?",
		"Ida\nClass 4C\nMia":                                    "Ida/Mia?",
		"Vorname;Nachname\nIda;Voss\nMax;Schüler\nMia;Holt":     "Ida Voss/Max Schüler/Mia Holt",
		"Nombre;Primer apellido;Segundo apellido\nInés;Rey;Paz": "Inés Rey Paz",
		"Name\nMaximiliana Wollstonecraft-Featherstone":         "Maximiliana Wollstonecraft-Featherstone",
		"\"Big\" Al\nR2D2\nCy King, Jr.":                        "\"Big\" Al/R2D2/Cy King, Jr.",
		"\"Al\nBo\nCy":                                          "\"Al/Bo/Cy",
	} {
		if got := read(file); got != want {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

func TestWhatIsNoListIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"": "no names", "Name\n": "no names", "\x89PNG\x00": "not a list",
		strings.Repeat("Al\n", MostNames+1): "limit", strings.Repeat("\n", MostRows+1): "limit",
	} {
		if got := read(file); !strings.Contains(got, want) {
			t.Errorf("%.10q: %s", file, got)
		}
	}
}

func TestAWorkbookGivesItsVisibleSheets(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	for _, name := range []string{"Hidden", "4B"} {
		_, err := book.NewSheet(name)
		must(t, err)
		must(t, book.SetSheetRow(name, "B3", &[]any{"No", "Surname", "Forename"}))
		must(t, book.SetSheetRow(name, "B4", &[]any{1, "Voss", "Ida"}))
	}
	must(t, book.SetSheetVisible("Hidden", false))
	file, err := book.WriteToBuffer()
	must(t, err)
	pages, err := Workbook(file.Bytes())
	must(t, err)
	r, err := Read(pages[0].Table, nil)
	must(t, err)
	if len(pages) != 1 || pages[0].Name != "4B" || r.Names[1] != "Ida Voss" || r.Table[1].Line != 4 {
		t.Errorf("%v, read as %v", pages, r.Names)
	}
}

func TestAWorkbookThatUnpacksTooFarIsRefused(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, err := archive.Create("xl/worksheets/sheet1.xml")
	must(t, err)
	_, err = part.Write(make([]byte, MostUnpacked+1))
	must(t, err)
	must(t, archive.Close())
	if _, err := Workbook(file.Bytes()); err == nil || !strings.Contains(err.Error(), "over 8 MB") {
		t.Error(err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
