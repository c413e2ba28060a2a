package host

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/plaintext"
	"slapjack/handlers/internal/host/classlist"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/store/identity"
	view "slapjack/views/host"
)

const maxListSize = 512 << 10

func (r *Routes) classForm(c echo.Context) error {
	return r.Site.Page(c, http.StatusOK, view.ClassPage("", phrase.Message{}, r.sheets.of(me(c).ID)))
}

// checkClass shows how a list was read, since a spreadsheet can be meant in more ways than one.
func (r *Routes) checkClass(c echo.Context) error {
	file, err := web.Upload(c, "file")
	if err != nil {
		return err
	}
	text := c.FormValue("names")
	if len(file) > 0 {
		text = plaintext.Decode(file)
	}
	rows, err := classlist.Read(text)
	if err != nil {
		return r.turnDown(c, err)
	}
	return r.makeSheet(c, func(ctx context.Context) (draft view.Sheet, err error) {
		draft.ToCheck, err = r.check(ctx, rows)
		return draft, err
	})
}

func (r *Routes) turnDown(c echo.Context, why error) error {
	return r.Site.Page(c, http.StatusUnprocessableEntity, view.ClassPage(c.FormValue("names"), phrase.Why(why), r.sheets.of(me(c).ID)))
}

// check gives each row its fault, if it has one.
func (r *Routes) check(ctx context.Context, rows []classlist.Row) (lines []view.Line, err error) {
	firstAt := map[string]int{}
	for _, row := range rows {
		line := view.Line{Number: row.Line, Text: web.Clip(row.Name, 200)}
		name, fault := identity.ParseName(row.Name)
		earlier := firstAt[name.Likeness()]
		switch {
		case row.Name == "":
			line.Fault = phrase.Of("This row has no name.")
		case fault != nil:
			line.Fault = phrase.Why(fault)
		case name.Reserved():
			line.Fault = phrase.Why(store.ErrNameReserved)
		case earlier > 0:
			line.Fault = phrase.Of("Line {Line} has the same name. Add an initial.", earlier)
		default:
			line.Text, firstAt[name.Likeness()] = name.String(), row.Line
			if _, err := r.Store.AccountNamed(ctx, name); err == nil {
				line.Fault = phrase.Why(errTaken)
			} else if !errors.Is(err, store.ErrNotFound) {
				return nil, err
			}
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// addClass takes the names as they stand, one a line.
func (r *Routes) addClass(c echo.Context) error {
	rows, err := classlist.ReadPlain(c.FormValue("names"))
	if err != nil {
		return r.turnDown(c, err)
	}
	return r.makeSheet(c, func(ctx context.Context) (sheet view.Sheet, err error) {
		lines, err := r.check(ctx, rows)
		for _, line := range lines {
			if line.Fault.IsZero() {
				line.Fault = r.addAccount(ctx, r.as(c), line.Text, &sheet)
			}
			if !line.Fault.IsZero() {
				sheet.Refused = append(sheet.Refused, line)
			}
		}
		return sheet, err
	})
}

// addAccount returns any failure as a fault, so that the passwords made before it are still shown.
func (r *Routes) addAccount(ctx context.Context, host store.Hosting, typed string, to *view.Sheet) (fault phrase.Message) {
	name, _ := identity.ParseName(typed) // it has been checked
	slip, err := host.AddAccount(ctx, name, identity.NewPassword())
	if _, mistake := web.MistakeIn(err); mistake {
		return phrase.Why(err)
	} else if err != nil {
		r.Site.Log.Error("an account of a class list could not be made", "error", err)
		return phrase.Of("The server could not save this one. Try it again.")
	}
	to.Slips = append(to.Slips, slip)
	return phrase.Message{}
}
