package web

import (
	"path"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/game/table"
)

var wrongCodes = Limit{What: "wrong table and room codes from one address", Burst: 120, PerMinute: 60}

// TryCode is for a code of a place where the browser does not belong. An address that has tried too
// many wrong ones is refused right ones too, or guessing would still pay.
func (s *Site) TryCode(c echo.Context, right bool) error {
	if right {
		return s.Limits.Check(c, wrongCodes, Address(c))
	}
	return s.Limits.Take(c, wrongCodes, Address(c))
}

var linked = regexp.MustCompile(`(?i)/[tr]/([a-z0-9]+)`)

// CodeIn reads the typed code of a table or a room, or any text with a link to one in it.
func CodeIn(typed string) table.Code {
	link := linked.FindStringSubmatch(typed)
	if link != nil {
		return table.ParseCode(link[1])
	}
	return table.ParseCode(strings.Trim(path.Base(typed), Trailing+`(“‘«`))
}
