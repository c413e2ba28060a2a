package group

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/xuri/excelize/v2"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	view "slapjack/views/group"
)

// column is called by its field in a CSV file, which programs read, and by its label in a workbook, which people do.
type column struct {
	field string
	label phrase.Key
}

var (
	nameColumns   = []column{{"name", "Name"}, {"full_name", "Full name"}}
	figureColumns = []column{
		{"games", "Games"}, {"wins", "Wins"}, {"median_slap_ms", "Median slap, ms"},
		{"good_slaps", "Good slaps"}, {"bad_slaps", "Bad slaps"}, {"missed_slaps", "Missed slaps"},
	}
)

// cell is a string, an int, or nil for no value. A spreadsheet treats each in its own way.
type cell = any

type worksheet struct {
	name    phrase.Key
	columns []column
	rows    [][]cell
}

func figureCells(f store.Figures) []cell {
	return []cell{f.Games, f.Wins, millisCell(f.Median, f.Median > 0), f.Good, f.Bad, f.Missed}
}

func millisCell(d time.Duration, known bool) cell {
	if !known {
		return nil
	}
	return int(d.Milliseconds())
}

// membersSheet has a row for each member.
func membersSheet(r view.Report) worksheet {
	s := worksheet{name: "Report", columns: slices.Concat(nameColumns, figureColumns, []column{{"lessons", "Times present"}, {"trend_ms", "Trend, ms"}})}
	for _, row := range r.Rows {
		s.rows = append(s.rows, slices.Concat(
			[]cell{row.Name, cmp.Or(row.FullName, row.Name)}, figureCells(row.Figures), []cell{len(row.Attended), millisCell(row.Trend())}))
	}
	return s
}

// lessonsSheet has a row for each time that a member was present.
func lessonsSheet(r view.Report, word func(phrase.Message) string) worksheet {
	s := worksheet{name: r.EveningsLabel(), columns: slices.Concat(nameColumns, []column{{"ended", "When"}, {"played", "What was played"}}, figureColumns)}
	for _, row := range r.Rows {
		for _, a := range row.Attended {
			ended := a.Lesson.Ended.In(store.Zone()).Format("2006-01-02 15:04")
			s.rows = append(s.rows, append([]cell{row.Name, cmp.Or(row.FullName, row.Name), ended, word(r.Played(*a.Lesson))}, figureCells(a.Figures)...))
		}
	}
	return s
}

func (r *Routes) reportCSV(c echo.Context, v view.Visit) error {
	report, err := r.reportOf(c, v)
	if err != nil {
		return err
	}
	s := membersSheet(report)
	if web.Word(c, "by") == "lesson" {
		s = lessonsSheet(report, phrase.Message.String)
	}
	var fields []string
	for _, col := range s.columns {
		fields = append(fields, col.field)
	}
	return r.Site.DownloadCSV(c, fileName(report)+".csv", fields, func(w *csv.Writer) error {
		var records [][]string
		for _, row := range s.rows {
			records = append(records, csvRecord(row))
		}
		return w.WriteAll(records)
	})
}

func csvRecord(row []cell) []string {
	record := make([]string, len(row))
	for i, value := range row {
		switch value := value.(type) {
		case string:
			record[i] = web.AsText(value)
		case int:
			record[i] = strconv.Itoa(value)
		}
	}
	return record
}

func fileName(r view.Report) string {
	if r.Single {
		return r.Lessons[0].Ended.In(store.Zone()).Format("slapjack-report-2006-01-02")
	}
	return "slapjack-report"
}

func (r *Routes) reportWorkbook(c echo.Context, v view.Visit) error {
	report, err := r.reportOf(c, v)
	if err != nil {
		return err
	}
	word := web.Language(c).Word
	book := excelize.NewFile()
	defer book.Close()
	blank := book.GetSheetName(0)
	err = errors.Join(addSheet(book, membersSheet(report), word), addSheet(book, lessonsSheet(report, word), word), book.DeleteSheet(blank))
	if err != nil {
		return err
	}
	const workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	return r.Site.Download(c, fileName(report)+".xlsx", workbook, func(out io.Writer) error { return book.Write(out) })
}

// addSheet stores strings as text, so that a name is never taken for a formula.
func addSheet(book *excelize.File, s worksheet, word func(phrase.Message) string) error {
	name := word(phrase.Of(s.name))
	_, sheetErr := book.NewSheet(name)
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	var heading []cell
	for _, col := range s.columns {
		heading = append(heading, word(phrase.Of(col.label)))
	}
	err = errors.Join(sheetErr, err,
		book.SetColWidth(name, "A", "J", 20),
		book.SetRowStyle(name, 1, 1, bold),
		book.SetPanes(name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	for i, row := range append([][]cell{heading}, s.rows...) {
		err = cmp.Or(err, book.SetSheetRow(name, "A"+strconv.Itoa(i+1), &row))
	}
	return err
}
