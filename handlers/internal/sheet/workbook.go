package sheet

import (
	"archive/zip"
	"bytes"
	"slices"

	"github.com/xuri/excelize/v2"

	"slapjack/store/identity"
)

// MostUnpacked is the size of a workbook once it is unzipped, in bytes.
const MostUnpacked = 8 << 20

const errOldWorkbook identity.InputError = "That workbook is an old .xls, or has a password. Save it as .xlsx or CSV, without one."

// IsWorkbook tells by its first bytes whether a file is a spreadsheet's own, and not text.
func IsWorkbook(file []byte) bool {
	return bytes.HasPrefix(file, []byte("PK\x03\x04")) || isOldWorkbook(file)
}

func isOldWorkbook(file []byte) bool { return bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")) }

// Page is one sheet of a workbook.
type Page struct {
	Name  string
	Table Table
}

// Workbook reads the visible sheets of an .xlsx file that have anything on them.
func Workbook(file []byte) ([]Page, error) {
	if isOldWorkbook(file) {
		return nil, errOldWorkbook
	}
	if err := checkSize(file); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: MostUnpacked, UnzipXMLSizeLimit: MostUnpacked})
	if err != nil {
		return nil, errNotAList
	}
	defer book.Close()
	var pages []Page
	rowsLeft := MostRows
	for _, name := range book.GetSheetList() {
		visible, err := book.GetSheetVisible(name)
		if err != nil || !visible {
			continue
		}
		t, err := readSheet(book, name, &rowsLeft)
		if err != nil {
			return nil, err
		}
		if len(t) > 0 {
			pages = append(pages, Page{name, t})
		}
	}
	if len(pages) == 0 {
		return nil, errNotAList
	}
	return pages, nil
}

// checkSize unpacks nothing, and names the cause, which excelize's own refusal cannot be told by.
func checkSize(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return errNotAList
	}
	var total uint64
	for _, part := range archive.File {
		total += min(part.UncompressedSize64, MostUnpacked+1)
	}
	if total > MostUnpacked {
		return identity.InputError("That workbook unpacks to over {Most} MB, which is the limit. Copy the names to a new one, or paste them.").With(MostUnpacked >> 20)
	}
	return nil
}

// readSheet counts the rows that have cells, empty or not, against what is left for the whole workbook.
func readSheet(book *excelize.File, name string, rowsLeft *int) (t Table, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, nil //nolint:nilerr // a chart has no rows
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return nil, errNotAList
		}
		if len(cells) > 0 {
			*rowsLeft--
		}
		if *rowsLeft < 0 {
			return nil, tooManyRows()
		}
		t = t.with(line, slices.Clone(cells[:min(len(cells), MostColumns)]))
	}
	if rows.Error() != nil {
		return nil, errNotAList
	}
	return t, nil
}
