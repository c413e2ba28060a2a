// Package roster reads a class list from a file or from pasted text, and shows how it was read. It makes nobody.
package roster

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/handlers/internal/sheet"
	"slapjack/handlers/internal/web"
	view "slapjack/views/roster"
	"slapjack/views/ui"
)

// mostBytes is the size of a file. The page sends it back as text, which is a third larger.
const mostBytes = 1 << 20

// Routes is what the feature needs.
type Routes struct{ Site *web.Site }

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET(view.Path, r.Site.LeadsTo(ui.GroupsPath))
	g.POST(view.Path, r.read)
	r.Site.AllowUpload(view.Path, 3*mostBytes/2)
}

type answer struct {
	Names []string `json:"names"`
	Ask   string   `json:"ask"`
}

func (r *Routes) read(c echo.Context) error {
	accounts, err := r.Site.Accounts(c)
	if err != nil {
		return err
	}
	if len(accounts) == 0 {
		return r.Site.SendToSignIn(c, phrase.Of("That is for an organiser, who needs to sign in."))
	}
	file, err := fileIn(c)
	if err != nil {
		return err
	}
	if err := r.Site.Heavy(c); err != nil {
		return err
	}
	shown := view.Roster{Group: web.Clip(c.FormValue("group"), 100), ClassName: web.Clip(c.FormValue("name"), 300)}
	err = show(c, file, &shown)
	status, mistake := web.MistakeIn(err)
	switch {
	case mistake:
		shown.Fault = phrase.Why(err)
		shown.Pasted = web.Clip(c.FormValue("names"), web.MaxBody)
		return &web.Problem{Status: status, Detail: shown.Fault, Page: view.Page(shown)}
	case err != nil:
		return err
	case web.WantsJSON(c):
		return c.JSON(http.StatusOK, answer{Names: append([]string{}, shown.Names...), Ask: shown.Ask.String()})
	default:
		shown.File = base64.RawURLEncoding.EncodeToString(file)
		return r.Site.Page(c, http.StatusOK, view.Page(shown))
	}
}

// fileIn takes an upload, or else pasted text, or else the file that the page has sent back.
func fileIn(c echo.Context) ([]byte, error) {
	file, err := web.Upload(c, "file")
	if len(file) == 0 {
		file = []byte(c.FormValue("names"))
	}
	if len(file) == 0 {
		file, _ = base64.RawURLEncoding.DecodeString(c.FormValue("kept")) // what is left has no names in it
	}
	if len(file) > mostBytes {
		return nil, web.Refuse(http.StatusRequestEntityTooLarge, "That is too large", phrase.Of("This request may be at most {Most} KB.", mostBytes>>10))
	}
	return file, err
}

// show fills in how a file reads, with the form's choices.
func show(c echo.Context, file []byte, shown *view.Roster) error {
	table, err := tableIn(c, file, shown)
	if err != nil {
		return err
	}
	reading, err := sheet.Read(table, tickedColumns(c, shown.Sheet, table.Width()))
	if err != nil {
		return err
	}
	shown.Names, shown.Columns, shown.Width = reading.Pupils(), reading.Columns, reading.Table.Width()
	shown.Ask = phrase.Join(shown.Ask, reading.Ask)
	for i, row := range reading.Table {
		shown.Rows = append(shown.Rows, view.Row{Line: row.Line, Cells: row.Cells, Name: reading.Names[i]})
	}
	return nil
}

func tableIn(c echo.Context, file []byte, shown *view.Roster) (sheet.Table, error) {
	if sheet.IsWorkbook(file) {
		return sheetIn(c, file, shown)
	}
	name := "utf-8"
	if !isUnicode(file) {
		encoding := chosenEncoding(web.Word(c, "encoding"))
		name = encoding.Name
		shown.Encoding = name
		if web.Word(c, "encoding") != name {
			shown.Ask = phrase.Of("This file does not say how its letters are written, and was read as {Encoding}. Do the names look right?", phrase.Key(encoding.Label))
		}
	}
	text, err := decode(file, name)
	if err != nil {
		return nil, err
	}
	return sheet.Split(text)
}

func sheetIn(c echo.Context, file []byte, shown *view.Roster) (sheet.Table, error) {
	pages, err := sheet.Workbook(file)
	if err != nil {
		return nil, err
	}
	for _, p := range pages {
		shown.Sheets = append(shown.Sheets, p.Name)
	}
	chosen := slices.Index(shown.Sheets, c.FormValue("sheet"))
	page := pages[max(0, chosen)]
	shown.Sheet = page.Name
	if chosen < 0 && len(pages) > 1 {
		shown.Ask = phrase.Of("This workbook has {Sheets} sheets, and only “{Name}” was read. Is that the class?", len(pages), page.Name)
	}
	return page.Table, nil
}

// tickedColumns reads the page's ticks, unless they were made on another sheet. Columns count from 1 there.
func tickedColumns(c echo.Context, sheetName string, width int) (columns []int) {
	if c.FormValue("ticked-on") != sheetName {
		return nil
	}
	for column := range width {
		if slices.Contains(c.Request().Form["column"], strconv.Itoa(column+1)) {
			columns = append(columns, column)
		}
	}
	last := len(columns) - 1
	if last > 0 && web.Word(c, "order") == "last" {
		return slices.Concat(columns[last:], columns[:last])
	}
	return columns
}
