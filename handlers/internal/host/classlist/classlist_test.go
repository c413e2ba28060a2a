package classlist

import (
	"strings"
	"testing"

	"slapjack/game/plaintext"
)

func TestAListIsReadAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	for kind, file := range map[string]string{
		"typed":               "Zoë Ng\n\n  Bo   Li  \n",
		"fenced":              "```csv\nName,\nZoë Ng,\nBo Li,\n```",
		"labels above":        "Name:,Mrs Hill,Class:,7B\nFirst name,Name\nZoë,Ng\nBo,Li\n",
		"Spanish":             "Nombre;Primer apellido;Segundo apellido\nZoë;Ng;Ruiz\nBo;Li;Paz\n",
		"a school's export":   "Legal Surname,Preferred Forename,Gender\nNg,Zoë,F\nLi,Bo,M\n",
		"recipients":          "Zoë Ng <z@example.org>; Bo Li <b@example.org>",
		"numbered":            "1. Zoë Ng\r2) Bo Li",
		"Excel":               "\xef\xbb\xbfsep=;\r\nNo;Student Name;Mark\r\n1;Zoë Ng;1,5\r\n;;\r\n2;Bo Li;2,0\r\n",
		"Excel's code page":   "Name\r\nZo\xeb Ng\r\nBo Li\r\n",
		"UTF-16":              "\xff\xfeZ\x00o\x00\xeb\x00\t\x00N\x00g\x00\r\x00\n\x00B\x00o\x00\t\x00L\x00i\x00",
		"two columns":         "Students,,\n\nLast name,First name,E-mail\nNg,Zoë,z@example.org\n\"Li\", \"Bo\",\n",
		"German":              "Name;Vorname\nNg;Zoë\nLi;Bo\n",
		"a heading each page": "NAME\tform\nZoë Ng\t4B\nNAME\tform\nBo Li\t4B\n",
		"no heading":          "17,Zoë,Ng,4B,z@example.org\n18,Bo,Li,4B,b@example.org\n",
		"on one line":         "Zoë Ng, Bo Li,",
	} {
		rows, err := Read(plaintext.Decode([]byte(file)))
		if err != nil || len(rows) != 2 || rows[0].Name != "Zoë Ng" || rows[1].Name != "Bo Li" {
			t.Errorf("%s: %v, %v", kind, rows, err)
		}
	}
}

func TestAStrayQuoteOrCommaCostsNoName(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"\"Big\" Al\nBo\nCy":    "\"Big\" Al/Bo/Cy",
		"\"Al\nBo\nCy":          "\"Al/Bo/Cy",
		"Name\nNg, Zoë\nLi, Bo": "Ng, Zoë/Li, Bo",
		"R2D2\nAl":              "R2D2/Al",
	} {
		rows, err := Read(file)
		var names []string
		for _, r := range rows {
			names = append(names, r.Name)
		}
		if got := strings.Join(names, "/"); err != nil || got != want {
			t.Errorf("%q gives %q, %v", file, got, err)
		}
	}
}

func TestWhatIsNoListIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{"": "no names", "Name\n": "no names", "PK\x03\x04\x00": "CSV", strings.Repeat("Al\n", MostNames+1): "limit"} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.10q: %v", file, err)
		}
	}
}
