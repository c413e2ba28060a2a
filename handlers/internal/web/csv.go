package web

import (
	"cmp"
	"encoding/csv"
	"io"
	"strings"

	"github.com/labstack/echo/v4"
)

// DownloadCSV streams a file that spreadsheets open as it is.
func (s *Site) DownloadCSV(c echo.Context, name string, columns []string, rows func(*csv.Writer) error) error {
	return s.Download(c, name, "text/csv; charset=utf-8", func(out io.Writer) error {
		// Without a byte-order mark, Excel reads the file in the system's old code page.
		if _, err := io.WriteString(out, "\uFEFF"); err != nil {
			return err
		}
		w := csv.NewWriter(out)
		w.UseCRLF = true
		err := w.Write(columns)
		if err == nil {
			err = rows(w)
		}
		w.Flush()
		return cmp.Or(err, w.Error())
	})
}

// AsText keeps a spreadsheet from running a cell as a formula.
func AsText(cell string) string {
	if cell != "" && strings.ContainsRune("=+-@", rune(cell[0])) {
		return "'" + cell
	}
	return cell
}
