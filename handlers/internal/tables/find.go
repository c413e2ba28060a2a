package tables

import (
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/table"
	"slapjack/handlers/internal/web"
	view "slapjack/views/table"
)

var wrongCodes = web.Limit{What: "wrong table codes from one address", Burst: 120, PerMinute: 60}

func noTable(typed string) error {
	const (
		title  = "That table is not here"
		detail = "The code may be mistyped, or the table has closed: one does after 30 minutes without a move. Finished games are in your history."
	)
	return &web.Problem{Status: http.StatusNotFound, Title: title, Detail: detail, Page: view.NotFound(title, detail, web.Clip(typed, 200))}
}

// find finds a table by its code. An address that has tried too many wrong codes finds only
// tables at which it sits, or guessing would still pay.
func (r *Routes) find(c echo.Context, typed string) (*table.Table, error) {
	return r.findBy(c, table.ParseCode(typed), typed)
}

func (r *Routes) findBy(c echo.Context, code table.Code, typed string) (*table.Table, error) {
	t, found := r.Lobby.Find(code)
	if found && r.Lobby.Sits(web.Browser(c), t) {
		return t, nil
	}
	if found {
		return t, r.Site.Limits.Check(c, wrongCodes, web.Address(c))
	}
	if err := r.Site.Limits.Take(c, wrongCodes, web.Address(c)); err != nil {
		return nil, err
	}
	return nil, noTable(typed)
}

var linked = regexp.MustCompile(`(?i)/t/([a-z0-9]+)`)

// byCode takes a typed code, or any text with a table's link in it.
func (r *Routes) byCode(c echo.Context) error {
	typed := c.QueryParam("code")
	code := strings.Trim(path.Base(typed), web.Trailing+`(“‘«`)
	if link := linked.FindStringSubmatch(typed); link != nil {
		code = link[1]
	}
	t, err := r.findBy(c, table.ParseCode(code), typed)
	if err != nil {
		return err
	}
	return r.toTable(c, t)
}
